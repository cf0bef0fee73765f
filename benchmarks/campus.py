"""A portal of 35 courses: the build beside single courses', a new lecture, and a cold search."""

import shutil
import tarfile
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

from playwright.sync_api import sync_playwright
from search import OURS_DONE, PAGEFIND_DONE, QUERIES, cold_page
from shared import LECTURESEARCH, Shared, build_with_memory, print_table, run

from lecturesearch import Course, Portal

ROUNDS = 3
TERMS = {"key term": "eigenvalue", "key phrase": "dynamic programming", "typo": "eigenvalu matrx"}


def build_row(name, folder, kind):
    seconds, processor, megabytes = build_with_memory(folder)
    words = sum(lecture.words for lecture in kind(folder).status().lectures)
    return [name, f"{words:,}", seconds, 1e6 * seconds / words, 1e6 * processor / words, megabytes]


def add_lecture(lecture, course, built, number):
    shutil.copyfile(lecture, course / f"90{number}-new{lecture.suffix}")
    return run(LECTURESEARCH, "build", built).seconds


def pagefind_site(shared, campus, scratch):
    """The peers' script reads one flat folder."""
    (flat := scratch / "flat").mkdir()
    for number, path in enumerate(sorted(campus.glob("*/*.*"))):
        if path.suffix in (".srt", ".txt") and path.is_file():
            shutil.copyfile(path, flat / f"{number}-{path.name}")
    seconds = run(*shared.peers, "build", flat, "--state", scratch / "peers").seconds
    print(f"The peers build the same text in {seconds:.0f} s.\n")
    return scratch / "peers/site"


def sweep(folder, kind, browser):
    """Milliseconds on a built folder: each command, then the same as a call, then the page."""
    jobs = {"build": [], "status": [], "terms": [], "search": ["number"]}
    commands = [
        median(run(LECTURESEARCH, job, folder, *query).seconds for _ in range(ROUNDS))
        for job, query in jobs.items()
    ]
    calls = [
        median(repeat(partial(getattr(kind(folder), job), *query), number=1, repeat=ROUNDS))
        for job, query in jobs.items()
    ]
    page = cold_page(browser, folder / "site", "number", OURS_DONE)[1]
    return [
        *(f"{1000 * a:.0f} / {1000 * b:.0f}" for a, b in zip(commands, calls, strict=True)),
        round(page),
    ]


def main():
    shared = Shared(__doc__)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        with tarfile.open(shared.root / "campus.tar.xz") as archive:
            archive.extractall(scratch := Path(name), filter="data")
        campus = scratch / "campus"
        by_size = sorted(campus.iterdir(), key=lambda c: sum(p.stat().st_size for p in c.iterdir()))
        middle, largest = by_size[len(by_size) // 2], by_size[-1]
        alone = [shutil.copytree(course, scratch / course.name) for course in (middle, largest)]
        (single := scratch / "single").mkdir()
        shutil.copy(min(largest.glob("*.srt")), single)
        (campus / "lecturesearch.toml").write_text("portal = true\n")
        print_table(
            ["Clean build", "Words", "Seconds", "µs a word", "Processor µs a word", "Peak MB"],
            [
                build_row("One lecture", single, Course),
                build_row("The median course", alone[0], Course),
                build_row("The campus", campus, Portal),
                build_row("The largest course", alone[1], Course),
            ],
        )

        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        sizes = {
            "One lecture": (single, Course),
            "The largest course": (alone[1], Course),
            "The campus": (campus, Portal),
        }
        print_table(
            ["ms, command / call", "build", "status", "terms", "search", "Cold search page"],
            [[size, *sweep(*built, browser)] for size, built in sizes.items()],
        )
        peers, rows = pagefind_site(shared, campus, scratch), []
        for kind, query in (QUERIES | TERMS).items():
            ours = cold_page(browser, campus / "site", query, OURS_DONE)
            theirs = cold_page(browser, peers, query, PAGEFIND_DONE)
            kilobytes, times = ([round(side[at]) for side in (ours, theirs)] for at in (0, 1))
            rows.append([kind, *kilobytes, ours[0] / theirs[0], *times])
        print_table(["Cold search", "kB", "Pagefind", "Ratio", "ms", "Pagefind"], rows)

        lectures, places = sorted(largest.glob("*.srt")), [(alone[0], alone[0]), (middle, campus)]
        added = [[add_lecture(lectures[n], *place, n) for place in places] for n in range(ROUNDS)]
        print_table(
            ["Seconds", "The median course", "The campus"],
            [["Adding a lecture", *map(median, zip(*added, strict=True))]],
        )


if __name__ == "__main__":
    main()
