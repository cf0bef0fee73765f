"""Term quality, and the time and memory of cold `terms` and `build`, beside the peers'."""

import json
import tempfile
from statistics import mean, median

from labelled import labelled
from shared import LECTURESEARCH, Shared, build_with_memory, print_table, run

ROUNDS = 3


def quality(shared, course, command):
    terms = json.loads(run(*command, course / "lectures", "--top", "1000", "--json").output)
    return shared.score(course, [row["term"] for row in terms])


def qualities(shared, course):
    with tempfile.TemporaryDirectory() as state:
        commands = [[LECTURESEARCH, "terms", "--state", state], [*shared.peers, "terms"]]
        return [quality(shared, course, command) for command in commands]


def cold_runs(shared, course):
    """Ours and the peers' take turns, so that a slow spell of the machine hits both."""
    lectures = course / "lectures"
    with tempfile.TemporaryDirectory() as scratch:
        build = [
            LECTURESEARCH,
            "build",
            lectures,
            "--state",
            f"{scratch}/b",
            "--out",
            f"{scratch}/c",
        ]
        return [
            run(LECTURESEARCH, "terms", lectures, "--state", f"{scratch}/a"),
            run(*shared.peers, "terms", lectures),
            run(*build),
            run(*shared.peers, "build", lectures, "--state", f"{scratch}/d"),
            run(*build),
        ]


def peak_memory(course):
    """In a run of its own, since sampling it takes time from the build."""
    with tempfile.TemporaryDirectory() as scratch:
        places = ["--state", f"{scratch}/a", "--out", f"{scratch}/b"]
        return build_with_memory(course / "lectures", *places)[2]


def print_qualities(shared, courses):
    scores = {course.name: qualities(shared, course) for course in courses}
    scores["mean"] = [
        [mean(values) for values in zip(*column, strict=True)]
        for column in zip(*scores.values(), strict=True)
    ]
    print_table(
        ["F / P@50", "lecturesearch", "YAKE"],
        [[name, *(f"{f:.1f} / {p:.0f}" for f, p in row)] for name, row in scores.items()],
    )


def main():
    shared = Shared(__doc__)
    for courses in labelled(shared):
        print_qualities(shared, courses)

    rows = []
    for course in shared.courses:
        runs = list(zip(*(cold_runs(shared, course) for _ in range(ROUNDS)), strict=True))
        seconds = [median(one.seconds for one in same) for same in runs]
        rows.append([course.name, *seconds, peak_memory(course)])
    _, *columns, megabytes = zip(*rows, strict=True)
    totals = [sum(column) for column in columns]
    print_table(
        ["Seconds", "terms", "YAKE", "build", "Peers' build", "Idle build", "Peak MB"],
        [*rows, ["all", *totals, max(megabytes)]],
    )
    print(f"terms: {totals[1] / totals[0]:.1f}x as fast; build: {totals[3] / totals[2]:.1f}x")


if __name__ == "__main__":
    main()
