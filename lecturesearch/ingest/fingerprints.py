"""Tell how much two texts share, from a small sample of each one's runs of words.

The sample is a bottom-k sketch (Broder 1997): the runs with the smallest checksums, so that two
texts sample the same ones. Hidden lectures are remembered by these, so the recipe must not change.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import combinations, product
from typing import NamedTuple
from zlib import crc32

from lecturesearch.text.script import HAN, has_chinese

Fingerprint = list[int]  # sorted

WORD = rf"[{HAN}]|[^\W_{HAN}]+"
_ASCII_GAPS = bytes(c if chr(c).isalnum() else 32 for c in range(256))  # as `WORD`, but quicker
_RUN, _CHINESE_RUN = 4, 6  # words; characters
_SAMPLE = 256
_MOST_HOLDERS = 12  # a run that more texts have is a notice or a habit, and tells nothing
_FEWEST_TO_JUDGE = 8


class Overlap(NamedTuple):
    """The share of each text's runs that the other has too."""

    of_shorter: float
    of_longer: float


def fingerprint(text: str) -> Fingerprint:
    """A sample of the text's runs of words, whatever their case and punctuation."""
    if text.isascii():
        words = text.lower().encode().translate(_ASCII_GAPS).split()
    else:
        words = [word.encode() for word in re.findall(WORD, text.lower())]
    length = min(len(words), _CHINESE_RUN if has_chinese(text) else _RUN)
    return fingerprint_of(map(b" ".join, zip(*(words[i:] for i in range(length)), strict=False)))


def fingerprint_of(parts: Iterable[bytes]) -> Fingerprint:
    """A sample of any set of byte strings: their smallest checksums."""
    checksums = set(map(crc32, parts))
    ceiling = 2**32 * 2 * _SAMPLE // max(1, len(checksums))  # spares sorting them all
    return sorted(filter(ceiling.__gt__, checksums))[:_SAMPLE]


def overlap(one: Fingerprint, other: Fingerprint, ignore: Set[int] = frozenset()) -> Overlap:
    """Estimate how much two texts share, leaving out the checksums in `ignore`.

    It is exact for short texts, and within a few hundredths for long ones of like length.
    """
    reach = min((full[-1] for full in (one, other) if len(full) == _SAMPLE), default=2**32)
    fewer, more = sorted(
        (set(sample[: bisect_right(sample, reach)]) - ignore for sample in (one, other)), key=len
    )
    if not fewer or len(fewer) < min(_FEWEST_TO_JUDGE, len(one), len(other)):
        return Overlap(0, 0)
    return Overlap(len(fewer & more) / len(fewer), len(fewer & more) / len(more))


def overlapping(fingerprints: Mapping[str, Fingerprint]) -> Iterator[tuple[str, str, Overlap]]:
    """The pairs of names whose texts have something in common, without trying every pair."""
    equal, holders = defaultdict(list), defaultdict(list)
    for name, sample in fingerprints.items():
        equal[tuple(sample)].append(name)
    samples, names = list(map(list, equal)), list(equal.values())
    for number, sample in enumerate(samples):
        yield from ((*pair, Overlap(1, 1)) for pair in combinations(names[number], 2))
        for checksum in sample:
            holders[checksum].append(number)
    common = {checksum for checksum, found in holders.items() if len(found) > _MOST_HOLDERS}
    telling = (found for found in holders.values() if 1 < len(found) <= _MOST_HOLDERS)
    for (a, b), count in Counter(p for found in telling for p in combinations(found, 2)).items():
        if count >= min(_FEWEST_TO_JUDGE, len(samples[a]), len(samples[b])) / 2:
            shared = overlap(samples[a], samples[b], common)
            yield from ((*pair, shared) for pair in product(names[a], names[b]))
