"""Two names for one thing: an acronym and its words, or "dead weight" and "deadweight"."""

from collections.abc import Iterator

import numpy as np

from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text import english

# Initials match by chance all the time, so the lecturer must once have said both together.
_TOGETHER = 12  # words


def aliases(mentions: Candidates) -> Iterator[tuple[str, str]]:
    """Pairs of a phrase's key and a word's key."""
    corpus = mentions.corpus
    number = {key: i for i, key in enumerate(mentions.keys)}
    in_capitals = mentions.mean(
        corpus.is_spelled(lambda word: word[:2].isupper())[mentions.position]
    )
    for phrase, key in enumerate(mentions.keys):
        words = key.split()
        if len(words) == 1:
            continue
        closed = "".join(words)
        if closed in number or len(closed) == len(words):
            yield key, closed
            continue
        main_words = [word for word in words if word not in english.LINKS]
        for initials in sorted({_initials(words), _initials(main_words)}):
            acronym = number.get(initials)
            if (
                acronym is None
                or len(initials) < 2
                or in_capitals[acronym] < 0.5
                or initials in words
            ):
                continue
            if _distance(_positions(mentions, phrase), _positions(mentions, acronym)) <= _TOGETHER:
                yield key, initials


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words)


def _positions(mentions: Candidates, thing: int) -> Ints:
    first = mentions.first_mention[thing]
    return mentions.position[first : first + mentions.frequency[thing]]


def _distance(these: Ints, those: Ints) -> int:
    after = np.searchsorted(those, these)
    nearest = those.take(np.stack([after - 1, after]), mode="clip")
    return int(np.abs(nearest - these).min())
