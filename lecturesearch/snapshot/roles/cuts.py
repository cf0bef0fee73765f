"""Leave out of a transcript what someone has cut from another version of it."""

import re
from collections.abc import Iterator, Sequence, Set
from difflib import SequenceMatcher
from itertools import count
from operator import add

from lecturesearch.ingest.fingerprints import WORD
from lecturesearch.model import Cue

_RUN = 3  # words; runs are rarer than words, which keeps the comparison near linear
_EDITED = 0.03  # of its words; a version with more of its own was made apart, not edited
_REWORDED = 3  # words that a passage may lose in being corrected
_PASSAGE = 15  # words; versions that were made apart differ by fewer all along
_PLACEHOLDERS = frozenset(
    "a removed redacted omitted deleted censored bleep name student someone xxx xxxx".split()
)


def cuts(speech: str, other: str) -> list[tuple[int, int]]:
    """The ranges of words in `speech` that `other` lacks, as opposed to words in another way."""
    ours, theirs = _words(speech), _words(other)
    gaps = [] if ours == theirs else list(_gaps(ours, theirs))
    their_own = sum(min(end - start, in_its_place) for start, end, in_its_place in gaps)
    is_edited = their_own <= _EDITED * len(theirs) + _REWORDED
    return [
        (start, end)
        for start, end, in_its_place in gaps
        if end - start - in_its_place
        >= (_PASSAGE if not is_edited else _REWORDED if in_its_place else 1)
    ]


def without(cues: Sequence[Cue], dropped: Set[int]) -> list[Cue]:
    """The cues less the words with these numbers, each with the punctuation that follows it."""
    kept, numbers = [], count()
    for cue in cues:
        lead, *rest = re.split(f"({WORD})", cue.text)
        words = map(add, rest[::2], rest[1::2])
        left = [word for word, at in zip(words, numbers, strict=False) if at not in dropped]
        if left or not rest:
            kept.append(cue._replace(text=(lead + "".join(left)).strip()))
    return kept


def _words(speech: str) -> list[str]:
    return [word.lower() for word in re.findall(WORD, speech)]


def _gaps(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each range of our words that is not theirs, with how many real words stand in its place."""
    i = j = 0
    for a, b, size in SequenceMatcher(None, _runs(ours), _runs(theirs)).get_matching_blocks():
        # A run ends with the word at its own index, so the match began a little earlier.
        back = min(_RUN - 1, a - i, b - j) if size else 0
        start, end, stop = i, min(a - back, len(ours)), min(b - back, len(theirs))
        if end > start:
            yield start, end, 0 if _PLACEHOLDERS.issuperset(theirs[j:stop]) else stop - j
        i, j = a + size, b + size


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    """Padded, so that a single word at either end can match too."""
    padded = [*[""] * (_RUN - 1), *words, *[""] * (_RUN - 1)]
    return list(zip(*(padded[i:] for i in range(_RUN)), strict=False))
