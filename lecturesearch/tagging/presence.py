"""How present each word or phrase is in each segment, which is what answers a question."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
from scipy import sparse

from lecturesearch.tagging.names import Names
from lecturesearch.tagging.postings import Postings
from lecturesearch.tagging.teaching import Teaching, sum_before
from lecturesearch.tagging.weights import PRESENCE
from lecturesearch.terms.arrays import Flags, Floats, Ints
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.lexicon import PRESENCE_UNIT

_RELATIVE = 4  # what a relative's level of teaching is divided by
_ON_A_SLIDE = 0.5


@dataclass(frozen=True)
class Presence:
    """What each segment has of each of a course's `Names`, with an entry for each pair."""

    name: Ints  # rising
    segment: Ints
    teaching: Ints
    amounts: dict[str, Floats]  # which add up
    signs: dict[str, Floats | Flags]  # which multiply
    on_slide: Flags

    @classmethod
    def of(
        cls,
        names: Names,
        taught: Teaching,
        near: sparse.coo_array,
        corpus: Corpus,
        titles: Mapping[str, str],
    ) -> Self:
        """Gather what is said of each name with its `nearness`. `titles` is by lecture id."""
        size = len(corpus.segments)
        name, cell, is_same = _cells(names, taught)
        said = name * size + taught.segment[cell]
        places = np.concatenate([said, near.row.astype(int) * size + near.col])
        place, entry = _merged(places)
        of_cell, of_near = entry[: len(said)], entry[len(said) :]

        def total(values: Ints) -> Floats:
            return np.bincount(of_cell, values, len(place)).astype(np.float32)

        amounts = {
            "said": total(taught.count[cell] * is_same),
            "relative": total(taught.count[cell] * ~is_same),
            "near": np.bincount(of_near, near.data, len(place)).astype(np.float32),
        }
        level, teaching = taught.level[cell], np.zeros(len(place), dtype=int)
        np.maximum.at(teaching, of_cell, np.where(is_same, level, 1 + level // _RELATIVE))
        name = place // size
        segment = place - name * size
        number = {lecture: at for at, lecture in enumerate(titles)}
        lecture = np.array([number[one.lecture] for one in corpus.segments])
        count = amounts["said"] + amounts["relative"]
        signs = {
            "title": _in_titles(names, corpus, titles)[name, lecture[segment]],
            "earlier": sum_before(count, name) / np.maximum(np.bincount(name, count), 1)[name],
            **{
                name: sign.astype(np.float32)[segment]
                for name, sign in taught.segment_signs.items()
            },
        }
        on_slide = np.array([one.slide is not None for one in corpus.segments])[segment]
        return cls(name, segment, teaching, amounts, signs, on_slide)

    def values(self, weights: Mapping[str, float]) -> Floats:
        """The presences: (sum of exp(weight) * amount) * exp(sum of weight * sign)."""
        amount = sum(math.exp(weights[name]) * one for name, one in self.amounts.items())
        factor = np.exp(sum(weights[name] * sign for name, sign in self.signs.items()))
        return amount * factor * np.where(self.on_slide, _ON_A_SLIDE, 1)

    def postings(self) -> Postings:
        """The postings under the fitted weights. The faintest are left out, unless said."""
        root = np.rint(PRESENCE_UNIT * np.sqrt(self.values(PRESENCE))).astype(int)
        kept = (root > 0) | (self.teaching > 0)
        return Postings(
            *(column[kept] for column in (self.name, self.segment, root.clip(1), self.teaching))
        )


def _cells(names: Names, taught: Teaching) -> tuple[Ints, Ints, Flags]:
    """Each pair of a name and a cell that it finds, and whether that is the same or a relative."""
    links = [(at, *pair) for at, own in enumerate(names.finds) for pair in sorted(own.items())]
    name, meaning, is_same = np.array(links, dtype=int).reshape(-1, 3).T
    sizes = np.bincount(taught.meaning)
    size = sizes[meaning]
    shift = (np.cumsum(sizes) - sizes)[meaning] - (np.cumsum(size) - size)
    return name.repeat(size), np.arange(size.sum()) + shift.repeat(size), is_same.repeat(size) > 0


def _merged(places: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with the inverse, but quick on long sorted runs."""
    order = np.argsort(places, kind="stable")
    opens = np.diff(places[order], prepend=-1) > 0
    entry = np.empty_like(order)
    entry[order] = np.cumsum(opens) - 1
    return places[order][opens], entry


def _in_titles(names: Names, corpus: Corpus, titles: Mapping[str, str]) -> Floats:
    """A table of names by lectures: whether the lecture's title has the name, in any form.

    That counts the less, the more titles have it, as "part" does in "Strings, part 2".
    """
    language, place = corpus.language, {key: at for at, key in enumerate(names.keys)}
    table = np.zeros((len(place), len(titles)), dtype=bool)
    for lecture, title in enumerate(titles.values()):
        lemmas = language.key(title).split()
        for start, stop in combinations(range(len(lemmas) + 1), 2):
            key = " ".join(lemmas[start:stop])
            key = names.lemmas.get(key, key)
            forms = (key, *names.relatives.get(key, ()))
            table[[place[form] for form in forms if form in place], lecture] = True
    others = (table.sum(axis=1, keepdims=True) - 1) / len(titles)
    return (table * (1 - others) ** 2).astype(np.float32)
