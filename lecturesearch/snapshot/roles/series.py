"""Where a file's name puts it in a numbered series."""

import re
from functools import lru_cache
from typing import NamedTuple

from lecturesearch.ingest.names import lecture_id
from lecturesearch.snapshot.roles.marks import marks

_NUMBER = re.compile(r"(\D*)(\d+(?:[._-]\d+(?![^\W\d_]{2}))*(?:[a-z](?![a-z]))?)")
_DATE = re.compile(r"\d{4}")
_SYNONYMS = re.compile(r"\b(?:lecture|lec|l)$")


class SeriesPlace(NamedTuple):
    """`Week 2/Lecture 03` has the numbers "2" and "3", and the pattern of `04 hail`."""

    pattern: str | None  # what stands before its own number; `None` if it has none
    numbers: tuple[str, ...]  # of its folders, and its own
    is_own: bool  # it is counted by its own name, and not by a date or its folder's number


@lru_cache(maxsize=1 << 14)
def place(file: str) -> SeriesPlace:
    """The place that a file's path claims."""
    *folders, name = lecture_id(file).casefold().split("/")
    if marks(file).is_copy and not marks(file).name.isdecimal():
        name = re.sub(r"\(\d+\)$|\S*conflict.*", "", name)
    found = [numbered for part in (*folders, name) if (numbered := _NUMBER.match(part))]
    if not found:
        return SeriesPlace(None, (), is_own=False)
    words = _SYNONYMS.sub("", " ".join(re.findall(r"[^\W_]+", found[-1][1])))
    is_dated, is_named = _DATE.match(found[-1][2]) is not None, found[-1].string is name
    numbers = (re.sub(r"[_-]", ".", re.sub(r"(?<!\d)0+(?=\d)", "", one[2])) for one in found)
    pattern = words + ("@" if is_dated else "#") + ("" if is_named else "/")
    return SeriesPlace(pattern, tuple(numbers), is_own=is_named and not is_dated)


def are_numbered_apart(one: str, other: str) -> bool:
    """Whether two files have different places in one series."""
    a, b = place(one), place(other)
    is_one_series = a.pattern == b.pattern and len(a.numbers) == len(b.numbers)
    is_set_aside = marks(one).set_aside != marks(other).set_aside
    return is_one_series and a.numbers != b.numbers and not is_set_aside
