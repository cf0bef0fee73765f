"""How well each segment teaches each thing that it mentions.

An explanation is where a lecturer first stays on something, often with a definition, in a lecture
that is largely about it. A preview, a recap or an aside has the words but none of that.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lecturesearch.definitions.weights import SHOWN_FROM
from lecturesearch.model import Definition
from lecturesearch.tagging.weights import LECTURE, MOMENT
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
_LEAD = 0.2  # by which a likely definition outscores the rest of its lecture
_DEFINED = 0.8  # the log of what a definition multiplies `emphasis` by


Signs = dict[str, Floats | Flags]


@dataclass(frozen=True)
class Teaching:
    """The signs of teaching. A cell is one meaning in one segment, and a visit in one lecture."""

    # These have an entry for each cell.
    meaning: Ints  # rising
    segment: Ints
    visit: Ints  # rising
    count: Ints  # of its mentions
    on_slide: Flags
    confidence: Floats  # of the likeliest definition there
    moment_signs: Signs
    lecture_signs: Signs  # for each visit
    cell: Ints  # for each mention
    segment_signs: Signs  # for each segment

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
        opens_thing = np.diff(thing, prepend=-1) != 0
        opens_visit = opens_thing | (np.diff(corpus.lecture[position], prepend=-1) != 0)
        visit = np.cumsum(opens_visit) - 1

        whole = ~mentions.inside_longer(is_key_term)
        presence, defined = _presence(whole, _defines(mentions, whole), cell)
        in_lecture = np.bincount(visit, presence).astype(float)
        earlier = np.sqrt(sum_before(in_lecture**2, thing[opens_visit]))
        mostly_whole = np.bincount(visit[cell], whole) > np.bincount(visit[cell], ~whole)
        on_topic, in_title = (sign[first] for sign in _topic_signs(mentions, titles))
        confidence = np.zeros(len(cells))
        for own, number, definition in definitions:
            at = cells.searchsorted(own * len(corpus.segments) + number)
            confidence[at] = max(confidence[at], definition.confidence)
        stay = np.log(_stay(presence, segment, visit))
        of_segments = _segment_signs(corpus)
        moment_signs = {
            "said": np.log(presence),
            "stay": stay,
            "said_before": np.log1p(sum_before(presence, visit)),
            "cued": defined,
            "defined": np.sqrt(confidence),
            **{name: sign[segment] for name, sign in of_segments.items()},
        }
        lecture_signs = {
            "stay": _highest(stay, visit),
            "in_lecture": np.log(in_lecture / (in_lecture + _THOROUGH)),
            "cued": _highest(defined, visit),
            "taught_before": np.log1p(earlier / np.minimum(in_lecture, _THOROUGH)),
            "on_topic": _highest(on_topic, visit),
            "title": _highest(in_title, visit) * mostly_whole,
            "defined": _highest(np.sqrt(confidence), visit),
        }
        on_slide = np.array([one.slide is not None for one in corpus.segments])[segment]
        count = np.bincount(cell)
        return cls(
            thing,
            segment,
            visit,
            count,
            on_slide,
            confidence,
            moment_signs,
            lecture_signs,
            cell,
            of_segments,
        )

    @cached_property
    def score(self) -> Floats:
        """For each cell, its visit's score, less how far it falls short of the visit's best cell.

        A likely definition is its visit's best. All courses share the scale.
        """
        visit = self.visit
        moment = _weighed(self.moment_signs, MOMENT) + _ON_A_SLIDE * self.on_slide
        is_definition = self.confidence >= _highest(self.confidence, visit).clip(SHOWN_FROM)[visit]
        moment = np.where(is_definition, _highest(moment, visit)[visit] + _LEAD, moment)
        only_slides = ~_highest(~self.on_slide, visit)
        lecture = _weighed(self.lecture_signs, LECTURE) + _ON_A_SLIDE * only_slides
        return (lecture - _highest(moment, visit))[visit] + moment

    @cached_property
    def best(self) -> Floats:
        """For each meaning, its highest score."""
        return _highest(self.score, self.meaning)

    @cached_property
    def level(self) -> Ints:
        """For each cell, exp(score / 2) as a share of its meaning's best, in whole levels."""
        share = np.exp((self.score - self.best[self.meaning]) / 2)
        return 1 + ((BEST_TEACHING - 1) * share).astype(int)

    @cached_property
    def best_segment(self) -> Ints:
        """For each meaning, the segment that teaches it best."""
        best = np.flatnonzero(self.level == BEST_TEACHING)
        return self.segment[best[np.diff(self.meaning[best], prepend=-1) > 0]]


def _weighed(signs: Signs, weights: Mapping[str, float]) -> Floats:
    return np.sum([weights[name] * sign for name, sign in signs.items()], axis=0)


def _highest(values: NDArray[Any], group: Ints) -> NDArray[Any]:
    """The highest value of each group. `group` is sorted."""
    return np.maximum.reduceat(values, np.flatnonzero(np.diff(group, prepend=-1)))


def _segment_signs(corpus: Corpus) -> Signs:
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
    first = np.flatnonzero(np.diff(group, prepend=-1))
    return (running - running[first].repeat(np.diff(first, append=len(group)))).clip(0)


def _topic_signs(mentions: Candidates, titles: Mapping[str, str]) -> tuple[Floats, Floats]:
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
