"""On each real course in Chromium: the heaviest pages' weight, and accessibility."""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from shared import Shared, print_table

from lecturesearch import Course
from lecturesearch.addresses import lecture_url, term_url
from lecturesearch.live.server import serving

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.helpers import violations


def built(lectures, scratch):
    """Every lecture is given an address, since a page with a player is the heavier."""
    folder = Path(shutil.copytree(lectures, Path(scratch, "course"), copy_function=shutil.copyfile))
    folder.chmod(0o700)
    ids = [json.dumps(lecture.id) for lecture in Course(folder).status().lectures]
    media = "".join(f'{lecture} = "https://youtu.be/XXXXXXXXXXX"\n' for lecture in ids)
    (folder / "lecturesearch.toml").write_text(f"[media]\n{media}")
    Course(folder).build()
    return Course(folder)


def measures(browser, course):
    longest = max(course.status().lectures, key=lambda lecture: lecture.words)
    commonest = max(course.terms(), key=lambda term: term.mentions)
    names = [lecture_url(longest.id), term_url(commonest.key), "index.html"]
    site, weights, faults = course.folder / "site", [], 0
    with serving(site, 0) as address:
        for name in [*names, "terms.html", f"search.html?q={commonest.term}", "404.html"]:
            for scheme, width in [("light", 1280), ("dark", 360)]:
                viewport = {"width": width, "height": 800}
                with browser.new_page(color_scheme=scheme, viewport=viewport) as page:
                    asked = []
                    page.on("request", lambda request, asked=asked: asked.append(request.url))
                    page.goto(address + name, wait_until="networkidle")
                    faults += len(found := violations(page))
                    faults += page.evaluate("document.documentElement.scrollWidth") > width
                    print(*found, sep="\n", end="\n" * bool(found), file=sys.stderr)
            files = (site / urlsplit(url).path[1:] for url in asked)
            weights.append(sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000)
    return [*weights[: len(names)], faults]


def main():
    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for course in Shared(__doc__).courses:
            with tempfile.TemporaryDirectory() as scratch:
                rows.append([course.name, *measures(browser, built(course / "lectures", scratch))])
    print_table(["kB, gzipped", "Longest lecture", "Commonest term", "Home", "Faults"], rows)


if __name__ == "__main__":
    main()
