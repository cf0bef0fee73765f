"""From the end of a copy into a watched course until a page finds it, and until the refit ends."""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from shared import Shared, print_table

from lecturesearch import Course

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.endurance import watching

DROPS = 5


def drop(lecture, folder, number, page, address, next_line):
    """The lecture gets a word of its own, which a fresh search page must then find."""
    word, search_page = f"zeugma{'abcdefgh'[number]}", folder / "site/search.html"
    text = lecture.read_bytes().replace(b" the ", f" {word} ".encode(), 1)
    before = search_page.stat().st_mtime_ns
    (folder / lecture.name).write_bytes(text)
    copied = time.perf_counter()
    while search_page.stat().st_mtime_ns == before:
        time.sleep(0.005)
    published = time.perf_counter() - copied
    page.goto(f'{address}search.html?q="{word}"', wait_until="commit")
    page.wait_for_selector(f'[data-lecture="{lecture.stem}"]')
    shown = time.perf_counter() - copied
    page.goto("about:blank")
    next_line(f"added {lecture.name}")
    return published, shown, time.perf_counter() - copied


def main():
    shared, rows = Shared(__doc__), []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for course in shared.courses:
            folder = Path(scratch, course.name)
            folder.mkdir()
            by_size = sorted((course / "lectures").iterdir(), key=lambda one: -one.stat().st_size)
            longest = by_size[:DROPS]
            for lecture in by_size[DROPS:]:
                shutil.copyfile(lecture, folder / lecture.name)
            Course(folder).build()
            with watching(folder, "--port", "0", command="serve") as (server, next_line):
                address = server.announcement.split()[1]
                times = [
                    drop(one, folder, n, page, address, next_line) for n, one in enumerate(longest)
                ]
            words = sum(lecture.words for lecture in Course(folder).status().lectures)
            cells = (f"{median(one):.2f} ({max(one):.2f})" for one in zip(*times, strict=True))
            rows.append([course.name, f"{words:,}", *cells])
    print_table(["Seconds (worst)", "Words", "Searchable", "Shown in a new page", "Refitted"], rows)


if __name__ == "__main__":
    main()
