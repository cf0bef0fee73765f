"""Rank the moments that answer a query. templates/search/ranking.js mirrors this file.

How present a word is in a segment, and how well the segment teaches it, were settled when the index
was written. Here the presences are only added up, and neighbouring segments merged.
"""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from lecturesearch.index.query import Query
from lecturesearch.index.searchable import Runs, Searchable
from lecturesearch.text.lexicon import Posting

FADE = 0.75  # how much of a segment's presence reaches the next
OWN_SHARE = 0.3  # of a fit; the rest comes from the segments around
LEAST_SHARE = 0.5  # of the best fit, for a segment to be a hit at all
GOOD_FIT = 0.35  # the score from which a hit may well be an answer
LEAST_UNSAID = 0.5  # the fit that a hit needs if it has none of the words
LEAST_TOGETHER = 0.2  # of the segments with two words; fewer have them side by side by chance
LONGEST_GAP = 1  # a moment runs on over so many segments with no match
REACH = 4  # and so many segments to either side of its best


class Moment(NamedTuple):
    """A run of segments that answers a query. `peak` is the one that answers best."""

    peak: int
    first: int
    last: int
    score: float
    said: range | None = None  # the places of the query's very words in that segment


class Ranking(NamedTuple):
    """The moments that answer a query, best first, and the loose words that none of them has."""

    moments: list[Moment]
    missing: list[str]


def rank(query: Query, index: Searchable, allowed: Container[int]) -> Ranking:
    """Rank the `allowed` segments.

    A segment scores its fit, which is under 1; see `_fits`. One that has the whole query scores 1
    more, and if that is a word or a known phrase, how well it teaches it in place of its fit.
    """
    postings = {part: index.postings(part.key) for part in query.parts}
    said = {
        part: {one.segment for one in own if one.teaching and one.segment in allowed}
        for part, own in postings.items()
    }
    having = {
        at: set().union(*(where for part, where in said.items() if part.start <= at < part.end))
        for at in query.content
    }
    missing = [query.content[at] for at, where in having.items() if not where]
    fits = _fits(query, [postings[part] for part in query.parts], index)
    if query.phrases:
        return Ranking(_exact(query, fits, list(having.values()), index, allowed), missing)

    if found := set().union(*said.values()):
        least = LEAST_SHARE * max(fits[at] for at in found)
        scores = {at: fits[at] for at in found if fits[at] >= least}
    else:  # what is only near in meaning is never a good fit
        near = (at for at, fit in enumerate(fits) if fit >= LEAST_UNSAID and at in allowed)
        scores = {at: GOOD_FIT * fits[at] for at in near}
    with_all = set.intersection(*having.values()) if having else set()
    spoken: dict[int, range] = {}
    # Finding words in a row is slow, so it is tried only where they may well be.
    for wording in query.wordings if query.is_literal or (with_all and not query.whole) else []:
        for at, word in index.occurrences(wording):
            spoken.setdefault(at, range(word, word + len(wording)))
    whole = {at: 1 + fits[at] for at in spoken if at in allowed}
    for part in query.whole:
        whole |= {at: 1 + teaching for at, _, teaching in postings[part] if at in said[part]}
    is_pair = len(query.loose) == len(having) == 2 and not query.is_literal
    if not is_pair or len(whole) >= LEAST_TOGETHER * len(with_all):
        scores |= whole
    best = [one._replace(said=spoken.get(one.peak)) for one in moments(scores, index)]
    return Ranking(best, [] if whole else missing)


def fit(here: float, around: float) -> float:
    """From 0 to 1, how well a word fits a segment, given its presence there and around it."""
    return OWN_SHARE * here / (here + 1) + (1 - OWN_SHARE) * around / (around + 1)


def moments(scores: Mapping[int, float], index: Runs) -> Iterator[Moment]:
    """Merge scored segments into moments, best first. Each takes in the matches near its peak."""
    left = set(scores)
    for peak in sorted(scores, key=lambda at: (-scores[at], at)):
        if peak in left:
            first, last = (_extend(peak, step, left, index.run_of(peak)) for step in (-1, +1))
            left.difference_update(range(first, last + 1))
            yield Moment(peak, first, last, scores[peak])


def _extend(peak: int, step: int, left: set[int], run: range) -> int:
    edge = peak
    for at in range(peak + step, peak + step * (REACH + 1), step):
        if at not in run or abs(at - edge) > LONGEST_GAP + 1:
            break
        if at in left:
            edge = at
    return edge


def _fits(query: Query, postings: list[list[Posting]], index: Searchable) -> list[float]:
    """For each segment, the mean `fit` of the query's parts, by their weights.

    Around a segment are the presences in its lecture, which fade with distance.
    """
    fades = [0.0] * (len(index) + 1)  # between each segment and the one before
    for lecture in index.lectures:
        fades[lecture.first + 1 : lecture.spoken.stop] = [FADE] * (len(lecture.spoken) - 1)
    fits = [0.0] * len(index)
    for part, own in zip(query.parts, postings, strict=True):
        here, after = [0.0] * len(index), [0.0] * (len(index) + 1)
        for segment, presence, _ in own:
            here[segment] = presence
        for at in reversed(range(len(index))):
            after[at] = fades[at] * (here[at] + after[at + 1])
        before, share = 0.0, part.weight / query.weight
        for at, presence in enumerate(here):
            before = fades[at] * before + presence
            around = before + after[at + 1]
            fits[at] += share * fit(presence, around)
    return fits


def _exact(
    query: Query,
    fits: list[float],
    having: list[set[int]],
    index: Searchable,
    allowed: Container[int],
) -> list[Moment]:
    """A moment for each time the first phrase was said with the rest of the query close by."""
    phrase, *others = query.phrases
    found = [(at, word) for at, word in index.occurrences(phrase) if at in allowed]
    for other in others:
        said = {at for at, _ in index.occurrences(other)}
        near = {at + step for at in said for step in (-1, 0, 1) if at + step in index.run_of(at)}
        found = [(at, word) for at, word in found if at in near]
    counts = {at: sum(at in where for where in having) for at, _ in found}
    most = max(counts.values(), default=0)
    hits = (Moment(at, at, at, 1 + fits[at], range(word, word + len(phrase))) for at, word in found)
    return sorted((one for one in hits if counts[one.peak] == most), key=lambda one: -one.score)
