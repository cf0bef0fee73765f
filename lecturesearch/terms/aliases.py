"""Two names for one thing: an acronym and its words, or "dead weight" and "deadweight"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from lecturesearch.languages.english import SPOKEN_SIGNS
from lecturesearch.terms.arrays import Ints, numbered
from lecturesearch.terms.candidates import Candidates

# Initials match by chance all the time, so the lecturer must once have said both together.
_TOGETHER = 12  # words


def meanings(mentions: Candidates, merged: Mapping[str, str]) -> Ints:
    """A number for each candidate, counted from 0, that it shares with its aliases."""
    names = [closed_up(key) for key in mentions.keys]
    acronym_of = {names[phrase]: acronym for phrase, acronym in acronyms(mentions)}
    names = [acronym_of.get(name, name) for name in names]
    term_of = {
        name: merged[key] for key, name in zip(mentions.keys, names, strict=True) if key in merged
    }
    return numbered([term_of.get(name, name) for name in names])[1]


def closed_up(key: str) -> str:
    """The key as one word: "dead weight" gives "deadweight", and "c plus plus" gives "c++"."""
    letter, _, rest = key.partition(" ")
    if len(letter) == 1 and rest in SPOKEN_SIGNS:
        return letter + SPOKEN_SIGNS[rest]
    return key.replace(" ", "")


def is_acronym(word: str) -> bool:
    """Whether a word opens with two capitals, as "DNA", "NGOs" and "ACE2" do."""
    return word[:1].isupper() and word[1:2].isupper()


def acronyms(mentions: Candidates) -> Iterator[tuple[int, str]]:
    """Each acronym with its phrase: of those that fit, the one said most often beside it."""
    is_capitals = mentions.corpus.is_spelled(is_acronym)
    in_capitals = (mentions.mean(is_capitals[mentions.position]) > 0.5) & (mentions.length == 1)
    number_of = {mentions.keys[i]: i for i in np.flatnonzero(in_capitals).tolist()}
    links = mentions.corpus.language.grammar.links
    fits: dict[str, Counter[int]] = defaultdict(Counter)
    openings = {acronym[0] for acronym in number_of}
    for phrase in np.flatnonzero(mentions.length > 1).tolist():
        words = mentions.keys[phrase].split()
        if words[0][0] not in openings:
            continue
        main_words = [word for word in words if word not in links]
        for initials in {_initials(words), _initials(main_words)} & number_of.keys() - set(words):
            together = _together(
                _positions(mentions, phrase), _positions(mentions, number_of[initials])
            )
            if together and len(main_words) > 1 and min(map(len, main_words)) > 1:
                fits[initials][phrase] = together
    return ((fits[acronym].most_common(1)[0][0], acronym) for acronym in sorted(fits))


def _initials(words: list[str]) -> str:
    return "".join([word[0] for word in words])


def _positions(mentions: Candidates, thing: int) -> Ints:
    first = mentions.first_mention[thing]
    return mentions.position[first : first + mentions.frequency[thing]]


def _together(these: Ints, those: Ints) -> int:
    after = np.searchsorted(those, these)
    nearest = those.take(np.stack([after - 1, after]), mode="clip")
    return int(np.sum(np.abs(nearest - these).min(axis=0) <= _TOGETHER))
