"""A whole build of recordings without captions: on one core, on all, and on a local cluster."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from distributed import LocalCluster
from shared import LECTURESEARCH, Shared, print_table, run
from speech import bare_mp3, sound_of

from lecturesearch.runner.pool import cores
from lecturesearch.speech.decode import RATE

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.helpers import contents

RECORDINGS = 4
HOURS = 100_000


def main():
    lecture = sound_of(next(Shared(__doc__).root.glob("audio/*/*.mp3")))
    seconds, rows, sites = RECORDINGS * len(lecture) / RATE, [], []
    cluster = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "course")).mkdir()
        for number in range(RECORDINGS):  # each begins a little later, or it would be a copy
            samples = np.concatenate([np.zeros(number * RATE, np.float32), lecture])
            (folder / f"{'abcd'[number] * 5}.mp3").write_bytes(bare_mp3(samples))

        def build(where, used, *before, options=()):
            places = ["--state", f"{name}/{where}/state", "--out", f"{name}/{where}/site"]
            speed = (
                seconds / run(*before, LECTURESEARCH, "build", folder, *places, *options).seconds
            )
            sites.append(contents(Path(name, where, "site")))
            rows.append([where, speed, speed / used, f"{round(HOURS * used / speed, -2):,.0f}"])

        build("One core", 1, "taskset", "-c", str(min(os.sched_getaffinity(0))))
        build("All cores", cores())
        with LocalCluster(n_workers=cores(), **cluster) as started:
            build("Dask", cores(), options=["--scheduler", started.scheduler_address])
    print_table(["Where", "× real time", "For each core", f"Core hours for {HOURS:,}"], rows)
    print("The sites are", "the same." if all(site == sites[0] for site in sites) else "DIFFERENT.")


if __name__ == "__main__":
    main()
