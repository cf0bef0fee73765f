"""How well each segment teaches each thing that it mentions.

An explanation is where a lecturer first stays on something, often with a definition, in a lecture
that is largely about it. A preview, a recap or an aside has the words but none of that.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lecturesearch.terms.arrays import Flags, Floats, Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.signal_phrases import is_defined, is_named

# Each is a power of its measure, or for a yes-or-no sign the log of the factor it brings.
WEIGHTS = {
    "stay": 0.7,  # how long the lecturer now stays on it
    "in_lecture": 0.6,  # how much of the lecture has it
    "taught_before": -1.6,  # how much earlier lectures did
    "said_before": -0.2,  # and this lecture, up to here
    "definition": 0.8,
    "on_topic": 0.3,  # how much the lecture uses its words, in any form
    "title": 1.3,
    "signpost": -0.3,  # "last time", "next week"
    "slide": -3.0,  # a student is after the moment, and the slide only goes with it
}
_PART_OF_LONGER_TERM = 0.4  # what "marginal cost" counts as a mention of "cost"
_STAY = 8  # segments
_FADE = 0.8
_THOROUGH = 5  # segments; past this, staying on something is using it more than teaching it


class Teaching(NamedTuple):
    """How well segments teach the things that they mention."""

    share: Floats  # for each mention, how well its segment teaches it; 1 in the best
    defines: Flags  # for each mention
    best: Floats  # for each meaning, on a scale that all courses share


def teaching(
    mentions: Candidates, *, meaning: Ints, is_key_term: Flags, titles: Mapping[str, str]
) -> Teaching:
    """Score how well each mention's segment teaches it: exp(sum of `WEIGHTS` times the signs).

    `meaning` numbers the candidates from 0, alike for aliases. `titles` is by lecture id.
    """
    corpus = mentions.corpus
    # A cell is one meaning in one segment, and a visit is one meaning in one lecture.
    _, first, cell = np.unique(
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
    defines = _defines(mentions, whole)
    presence, defined = _presence(whole, defines, cell)
    in_lecture = np.bincount(visit, presence).astype(float)
    earlier = np.sqrt(_before(in_lecture**2, thing[opens_visit]))
    mostly_whole = np.bincount(visit[cell], whole) > np.bincount(visit[cell], ~whole)
    on_topic, in_title = (sign[first] for sign in _lecture_signs(mentions, titles))

    signs = {
        "slide": np.array([s.slide is not None for s in corpus.segments])[segment],
        "stay": np.log(_stay(presence, segment, visit)),
        "in_lecture": np.log(in_lecture / (in_lecture + _THOROUGH))[visit],
        "taught_before": np.log1p(earlier / np.minimum(in_lecture, _THOROUGH))[visit],
        "said_before": np.log1p(_before(presence, visit)),
        "definition": defined,
        "on_topic": on_topic,
        "title": in_title * mostly_whole[visit],
        "signpost": np.array([corpus.language.is_signpost(s.text) for s in corpus.segments])[
            segment
        ],
    }
    score = np.sum([WEIGHTS[name] * sign for name, sign in signs.items()], axis=0)
    best = np.maximum.reduceat(score, np.flatnonzero(opens_thing))
    return Teaching(np.exp(score - best[thing])[cell], defines, np.exp(best))


def emphasis(key_terms: Candidates) -> Floats:
    """The weight of each key term in a text that belongs to no course.

    It is 2n / (n + 1) for n mentions, times exp(`WEIGHTS["definition"]`) if one defines it.
    """
    whole = ~key_terms.inside_longer(np.ones(len(key_terms), dtype=bool))
    presence, defined = _presence(whole, _defines(key_terms, whole), key_terms.candidate)
    return presence * np.exp(WEIGHTS["definition"] * defined)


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


def _before(values: Floats, group: Ints) -> Floats:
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
