"""How well each segment teaches each thing that it mentions.

An explanation is where a lecturer first stays on something, often with a definition, in a lecture
that is largely about it. A preview, a recap or an aside has the words but none of that.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lecturesearch.model import Definition
from lecturesearch.tagging.weights import TEACHING
from lecturesearch.terms.arrays import Flags, Floats, Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.signal_phrases import is_defined, is_named
from lecturesearch.text.lexicon import BEST_TEACHING

_PART_OF_LONGER_TERM = 0.4  # what "marginal cost" counts as a mention of "cost"
_STAY = 8  # segments
_FADE = 0.8
_THOROUGH = 5  # segments; past this, staying on something is using it more than teaching it
_ON_A_SLIDE = -3  # a student is after the moment, and the slide only goes with it
_LEAD = 0.1  # by which the definition that is shown outscores every other segment
_DEFINED = 0.8  # the log of what a definition multiplies `emphasis` by


@dataclass(frozen=True)
class Teaching:
    """The signs of teaching for each cell, which is one meaning in one segment that mentions it."""

    meaning: Ints  # rising
    segment: Ints
    count: Ints  # of its mentions
    signs: dict[str, Floats | Flags]
    on_slide: Flags
    is_definition: Flags  # it has the definition that is shown
    # These have an entry for each mention.
    cell: Ints
    defines: Flags

    @classmethod
    def of(
        cls,
        mentions: Candidates,
        meaning: Ints,
        is_key_term: Flags,
        titles: Mapping[str, str],
        definitions: Iterable[tuple[int, int, Definition]],
    ) -> Self:
        """`meaning` numbers the candidates from 0, alike for aliases. `titles` is by lecture id.

        Each of the `definitions` comes after its meaning and its segment.
        """
        corpus = mentions.corpus
        cells, first, cell = np.unique(
            meaning[mentions.candidate] * len(corpus.segments) + corpus.segment[mentions.position],
            return_index=True,
            return_inverse=True,
        )
        candidate, position = mentions.candidate[first], mentions.position[first]
        thing, segment = meaning[candidate], corpus.segment[position]
        # A visit is one meaning in one lecture.
        opens_thing = np.diff(thing, prepend=-1) != 0
        opens_visit = opens_thing | (np.diff(corpus.lecture[position], prepend=-1) != 0)
        visit = np.cumsum(opens_visit) - 1

        whole = ~mentions.inside_longer(is_key_term)
        defines = _defines(mentions, whole)
        presence, defined = _presence(whole, defines, cell)
        in_lecture = np.bincount(visit, presence).astype(float)
        earlier = np.sqrt(sum_before(in_lecture**2, thing[opens_visit]))
        mostly_whole = np.bincount(visit[cell], whole) > np.bincount(visit[cell], ~whole)
        on_topic, in_title = (sign[first] for sign in _lecture_signs(mentions, titles))
        confidence, is_definition = np.zeros(len(cells)), np.zeros(len(cells), dtype=bool)
        for own, number, definition in definitions:
            at = cells.searchsorted(own * len(corpus.segments) + number)
            confidence[at] = max(confidence[at], definition.confidence)
            is_definition[at] |= definition.is_shown
        signs = {
            "said": np.log(presence),
            "stay": np.log(_stay(presence, segment, visit)),
            "in_lecture": np.log(in_lecture / (in_lecture + _THOROUGH))[visit],
            "taught_before": np.log1p(earlier / np.minimum(in_lecture, _THOROUGH))[visit],
            "said_before": np.log1p(sum_before(presence, visit)),
            "definition": defined,
            "quoted": np.sqrt(confidence),
            "on_topic": on_topic,
            "title": in_title * mostly_whole[visit],
            **{name: sign[segment] for name, sign in segment_signs(corpus).items()},
        }
        on_slide = np.array([one.slide is not None for one in corpus.segments])[segment]
        return cls(thing, segment, np.bincount(cell), signs, on_slide, is_definition, cell, defines)

    @cached_property
    def score(self) -> Floats:
        """For each cell, the sum of its signs times their weights. All courses share the scale."""
        score = sum(TEACHING[name] * sign for name, sign in self.signs.items())
        score = score + _ON_A_SLIDE * self.on_slide
        return np.where(self.is_definition, self._highest(score)[self.meaning] + _LEAD, score)

    @cached_property
    def best(self) -> Floats:
        """For each meaning, its highest score."""
        return self._highest(self.score)

    @cached_property
    def level(self) -> Ints:
        """For each cell, exp(score / 2) as a share of its meaning's best, in whole levels."""
        share = np.exp((self.score - self.best[self.meaning]) / 2)
        return 1 + ((BEST_TEACHING - 1) * share).astype(int)

    def _highest(self, score: Floats) -> Floats:
        return np.maximum.reduceat(score, np.flatnonzero(np.diff(self.meaning, prepend=-1)))


def segment_signs(corpus: Corpus) -> dict[str, Floats | Flags]:
    """The signs that a segment explains something, or only points to it, whatever that is."""
    grammar = corpus.language.grammar

    def uses(lemmas: frozenset[str]) -> Floats:
        return np.log1p(np.bincount(corpus.segment, corpus.is_among(lemmas), len(corpus.segments)))

    lectures = [one.lecture for one in corpus.segments]
    return {
        "signpost": np.array([corpus.language.is_signpost(one.text) for one in corpus.segments]),
        "announcing": uses(grammar.plans),
        "naming": uses(grammar.naming_words | grammar.defining_verbs),
        "opening": np.array([a != b for a, b in zip(["", *lectures], lectures, strict=False)]),
    }


def emphasis(key_terms: Candidates) -> Floats:
    """The weight of each key term in a text that belongs to no course.

    It is 2n / (n + 1) for n mentions, times exp(`_DEFINED`) if one defines it.
    """
    whole = ~key_terms.inside_longer(np.ones(len(key_terms), dtype=bool))
    presence, defined = _presence(whole, _defines(key_terms, whole), key_terms.candidate)
    return presence * np.exp(_DEFINED * defined)


def _defines(mentions: Candidates, whole: Flags) -> Flags:
    return whole & (is_named(mentions) | is_defined(mentions))


def _presence(whole: Flags, defines: Flags, group: Ints) -> tuple[Floats, Flags]:
    """For each group of mentions, a count that levels off at 2, and whether one defines."""
    count = np.bincount(group, np.where(whole, 1, _PART_OF_LONGER_TERM))
    return 2 * count / (count + 1), np.bincount(group, defines) > 0


def _stay(presence: Floats, segment: Ints, visit: Ints) -> Floats:
    """Presence here and in the segments that follow, so that it peaks where a stretch begins."""
    stay = presence.copy()
    for step in range(1, _STAY):
        gap = segment[step:] - segment[:-step]
        near = (visit[step:] == visit[:-step]) & (gap < _STAY)
        stay[:-step][near] += presence[step:][near] * _FADE ** gap[near]
    return stay


def sum_before(values: Floats, group: Ints) -> Floats:
    """The sum of the earlier values of the same group. `group` is sorted."""
    running = np.cumsum(values) - values
    return (running - running[np.searchsorted(group, group)]).clip(0)


def _lecture_signs(mentions: Candidates, titles: Mapping[str, str]) -> tuple[Floats, Floats]:
    """For each mention, how much its lecture uses its words, and the share of them in the title.

    Words count in any form: a lecture on conditionals is the place for "condition".
    """
    corpus = mentions.corpus
    language = corpus.language
    stems, stem = corpus.families
    _, first, pair, uses = np.unique(
        corpus.lecture * len(stems) + stem,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    titled = {
        (lecture, language.stem(lemma))
        for lecture, title in titles.items()
        for lemma in set(language.key(title).split()) - language.grammar.stop_words
    }
    pairs = zip(corpus.segment[first].tolist(), stem[first].tolist(), strict=True)
    in_title = np.array([(corpus.segments[at].lecture, stems[i]) in titled for at, i in pairs])
    length = mentions.length[mentions.candidate]
    return (
        mentions.over_mention(np.add, np.log(uses)[pair]) / length,
        mentions.over_mention(np.add, in_title[pair] * 1.0) / length,
    )
