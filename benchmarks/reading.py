"""For each form of transcript: reading's share of a cold build, and how it grows with length."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from shared import LECTURESEARCH, Shared, print_table, run

from lecturesearch import Course
from lecturesearch.ingest.transcripts import read_cues

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.forms import FORMS

ROUNDS = 3
HOUR = 3_600_000
# Reading counts from before the first file to after the last, imports included.
TIMED_READING = """
import sys, time, lecturesearch, lecturesearch.runner.pool
lecturesearch.runner.pool.collect_seldom()  # as the command does
seen = []
note = lambda *_: seen.append(time.perf_counter())
lecturesearch.Course(sys.argv[1], state=sys.argv[2], progress=note).status()
print(seen[-1] - seen[0])
"""


def timed_words(lecture):
    """Its cues as lines of words, each word taking an equal share of its cue."""
    lines = []
    for start, end, text in lecture.cues:
        words = text.split()
        step = max(1, int(100 * (end - start) / len(words))) * 10
        first = max(int(100 * start) * 10, lines[-1][-1][1] if lines else 0)
        lines.append([(first + i * step, first + (i + 1) * step, w) for i, w in enumerate(words)])
    return lines


def lasting(hours, lectures):
    lines = []
    for lecture in lectures:
        offset = lines[-1][-1][1] if lines else 0
        lines += [[(a + offset, b + offset, word) for a, b, word in line] for line in lecture]
    return [line for line in lines if line[-1][1] < hours * HOUR]


def cold_build(form, lectures):
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "course")).mkdir()
        for number, lines in enumerate(lectures):
            (folder / f"{number}{form.suffix}").write_bytes(form.bytes(lines))
        reading = [
            float(run(sys.executable, "-c", TIMED_READING, folder, f"{scratch}/r{i}").output)
            for i in range(ROUNDS)
        ]
        builds = [
            run(
                LECTURESEARCH,
                "build",
                folder,
                "--state",
                f"{scratch}/a{i}",
                "--out",
                f"{scratch}/b{i}",
            )
            for i in range(ROUNDS)
        ]
    return median(reading), median(build.seconds for build in builds)


def seconds_to_read(form, lines):
    data, times = form.bytes(lines), []
    for _ in range(2 * ROUNDS):
        started = time.process_time()
        read_cues(data, form.suffix.lower())
        times.append(time.process_time() - started)
    return min(times)


def main():
    courses = [course / "lectures" for course in Shared(__doc__).courses]
    longest = max(courses, key=lambda folder: sum(f.stat().st_size for f in folder.iterdir()))
    with tempfile.TemporaryDirectory() as state:
        read = Course(longest, state=state).lectures()
    lectures = [timed_words(one) for one in read if one.cues[0].start is not None]
    print(f"{longest.parent.name}: {sum(len(line) for one in lectures for line in one):,} words\n")
    rows = []
    for name, form in FORMS.items():
        reading, build = cold_build(form, lectures)
        one, ten = (seconds_to_read(form, lasting(hours, lectures)) for hours in (1, 10))
        rows.append([name, reading, build, f"{reading / build:.1%}", 1000 * one, ten / one])
    print_table(["Form", "Reading, s", "Build, s", "Share", "1 h, ms", "10 h over 1 h"], rows)


if __name__ == "__main__":
    main()
