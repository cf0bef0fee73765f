"""What the benchmarks have in common: the reference courses, and how to run and score things."""

import argparse
import importlib
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

LECTURESEARCH = Path(sys.executable).with_name("lecturesearch")


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float


class Shared:
    """The folder with `courses/NAME/{lectures,gold.txt}` and `tools/{peers,score_terms}.py`."""

    def __init__(self, description):
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("shared", type=Path, help="the folder of reference courses and tools")
        self.root = root = parser.parse_args().shared.resolve()
        self.courses = sorted(path.parent for path in root.glob("courses/*/gold.txt"))
        if not self.courses:
            parser.error(f"{root} has no courses/NAME/gold.txt")
        self.peers = [sys.executable, root / "tools/peers.py"]
        self.scorer = self.tool("score_terms")

    def tool(self, name):
        """One of the folder's scripts, as a module. Nothing is written beside it."""
        sys.path.append(str(self.root / "tools"))
        sys.dont_write_bytecode = True
        module = importlib.import_module(name)
        sys.dont_write_bytecode = False
        return module

    def gold(self, course):
        return (course / "gold.txt").read_text(encoding="utf-8").splitlines()

    def score(self, course, terms):
        """F and the precision of the top 50, in percent."""
        scores = self.scorer.score(terms, self.gold(course))
        return scores["F"], scores["P@50"]


def run(*command):
    """Time a whole process, and note its peak memory."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Run(output, time.perf_counter() - started, usage.ru_maxrss / 1024)


def build_with_memory(*arguments):
    """Seconds, processor seconds and the peak of resident megabytes, over all its processes."""
    started, peak, used = time.perf_counter(), 0, {}
    with psutil.Popen([LECTURESEARCH, "build", *arguments], stderr=subprocess.DEVNULL) as build:
        while build.poll() is None:
            with suppress(psutil.Error):
                processes = [build, *build.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in processes))
                used |= {one.pid: sum(one.cpu_times()[:2]) for one in processes}
            time.sleep(0.05)
    assert build.returncode == 0
    return time.perf_counter() - started, sum(used.values()), round(peak / 2**20)


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        cells = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |")
    print()
