"""A semester in minutes: kills, file operations and updates, each against a clean build.

The trials are in tests/support/endurance.py, and the tests run short versions of them.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from shared import Shared, print_table

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.endurance import kills, memory, operations

KILLS, OPERATIONS, UPDATES = 100, 200, 500


def main():
    shared = Shared(__doc__)
    lectures = sorted((shared.courses[0] / "lectures").iterdir())[:6]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, name) for name in ("kills", "operations", "memory")]
        for folder in folders:
            folder.mkdir()
            for lecture in lectures:
                shutil.copyfile(lecture, folder / lecture.name)
        for outcomes in (kills(folders[0], KILLS), operations(folders[1], OPERATIONS)):
            print_table(list(outcomes), [outcomes.values()])
        samples = memory(folders[2], UPDATES)
    starts = range(0, UPDATES, 100)
    print_table(
        ["Updates", *(f"{start + 1}–{start + 100}" for start in starts)],
        [
            [name, *(round(median(column[start : start + 100])) for start in starts)]
            for name, column in zip(["MB", "Open files"], zip(*samples, strict=True), strict=True)
        ],
    )


if __name__ == "__main__":
    main()
