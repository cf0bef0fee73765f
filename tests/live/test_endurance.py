"""Short versions of the trials that benchmarks/endurance.py runs at length."""

from statistics import median

import pytest

from tests.support.endurance import kills, memory, operations
from tests.support.helpers import srt, write

pytestmark = pytest.mark.slow


def test_after_each_kill_the_site_is_whole_and_the_next_build_equals_a_clean_one(sample_folder):
    assert kills(sample_folder, 6) == {"kills": 6, "site still whole": 6, "equal": 6}


def test_a_watcher_settles_to_a_clean_build_whatever_is_done_to_the_folder(sample_folder):
    outcomes = operations(sample_folder, 14)
    assert outcomes["equal"] == outcomes["checks"] > 3


def test_a_watcher_keeps_neither_memory_nor_files(folder):
    write(folder, {"a.srt": srt("Rain falls."), "b.srt": srt("Snow drifts.")})
    megabytes, files = zip(*memory(folder, 20), strict=True)
    assert median(megabytes[-5:]) - median(megabytes[5:10]) < 3
    assert min(files[-10:]) <= max(files[:10])  # one more is open while it looks at the folder
