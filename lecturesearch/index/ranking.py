"""Rank the moments that answer a query. templates/search/ranking.js mirrors this file.

How well a segment teaches a word was settled when the index was written. Here the weights are only
added up, and neighbouring segments merged.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from lecturesearch.index.query import Query, QueryPart, close_up, parts
from lecturesearch.index.searchable import Runs, Searchable

PHRASE_FACTOR = 8  # a phrase said whole counts for more than its words said apart
VERBATIM_BONUS = 100_000
SHORT_QUESTION = 3  # words, without its frame
LONGEST_GAP = 1  # a moment runs on over so many segments with no match
REACH = 6  # and so many segments to either side of its best
OPENING_PERCENT = 90  # it opens earlier than its best while the score stays this high


class Moment(NamedTuple):
    """A run of segments that answers a query. `opening` is where the explanation starts."""

    opening: int
    first: int
    last: int
    word: int | None = None  # where an exact phrase starts in the opening segment
    length: int = 0  # of that phrase


def rank(query: Query, index: Searchable, allowed: Container[int]) -> list[Moment]:
    """The moments among the `allowed` segments that answer a query, best first.

    Only the segments that answer the most words count. Each scores the sum, over the query's parts,
    of its highest factor * weight, times `PHRASE_FACTOR` for a phrase.
    """
    wanted = parts(query.loose, index.lexicon)
    phrases = query.phrases
    if not wanted and not phrases:  # nothing but the commonest words
        phrases = [query.verbatim]
    scores, coverage = _score(wanted, index, is_question=query.is_question)
    if phrases:
        return _exact(phrases, index, allowed, scores, coverage)

    # Words that are neither a known phrase nor a short question may be a line remembered.
    longest = SHORT_QUESTION if query.is_question else 0
    if len(query.loose) > max(longest, *(len(part.places) for part in wanted)):
        fullest = max(coverage.values(), default=0)
        for at in {at for at, _ in index.occurrences(query.verbatim)}:
            scores[at] += VERBATIM_BONUS
            coverage[at] = fullest
    most = max((coverage[at] for at in scores if at in allowed), default=0)
    best = {at: score for at, score in scores.items() if at in allowed and coverage[at] == most}
    return list(moments(best, index))


def moments(scores: dict[int, int], index: Runs) -> Iterator[Moment]:
    """Merge scored segments into moments, best first. Each takes in the matches near its peak."""
    left = set(scores)
    for peak in sorted(scores, key=lambda at: (-scores[at], at)):
        if peak in left:
            first, last = (_extend(peak, step, left, index.run_of(peak)) for step in (-1, +1))
            left.difference_update(range(first, last + 1))
            opening = peak
            while (
                opening > first
                and 100 * scores.get(opening - 1, 0) >= OPENING_PERCENT * scores[peak]
            ):
                opening -= 1
            yield Moment(opening, first, last)


def _extend(peak: int, step: int, left: set[int], run: range) -> int:
    edge = peak
    for at in range(peak + step, peak + step * (REACH + 1), step):
        if at not in run or abs(at - edge) > LONGEST_GAP + 1:
            break
        if at in left:
            edge = at
    return edge


def _score(
    wanted: list[QueryPart], index: Searchable, *, is_question: bool = False
) -> tuple[Counter[int], Counter[int]]:
    """For each segment, its summed weight and how many of the words that count it answers.

    In a question that names key terms only they count, since the answer may use other words.
    """
    scores: Counter[int] = Counter()
    answered: dict[int, set[int]] = defaultdict(set)
    counted = {place for part in wanted if not part.is_phrase for place in part.places}
    named = {place for part in wanted if part.sense["is_key_term"] for place in part.places}
    if is_question and named:
        counted &= named
    for part in wanted:
        best: dict[int, int] = {}
        for key, factor in part.sense["factors"].items():
            for at, weight in index.weights(key).items():
                best[at] = max(best.get(at, 0), factor * weight)
        for at, weight in best.items():
            scores[at] += weight * (PHRASE_FACTOR if part.is_phrase else 1)
            answered[at] |= part.places & counted
    return scores, Counter({at: len(places) for at, places in answered.items()})


def _exact(
    phrases: list[list[str]],
    index: Searchable,
    allowed: Container[int],
    scores: Counter[int],
    coverage: Counter[int],
) -> list[Moment]:
    """A moment for each time the first phrase was said with the rest of the query close by."""
    phrase, *others = phrases
    found = [(at, word) for at, word in index.occurrences(phrase) if at in allowed]
    for other in others:
        said = {at for at, _ in index.occurrences(other)}
        near = {at + step for at in said for step in (-1, 0, 1) if at + step in index.run_of(at)}
        found = [(at, word) for at, word in found if at in near]
    scores = scores + _score(parts(close_up(phrase, index.lexicon), index.lexicon), index)[0]
    most = max((coverage[at] for at, _ in found), default=0)
    found.sort(key=lambda place: (-scores[place[0]], place))
    return [Moment(at, at, at, word, len(phrase)) for at, word in found if coverage[at] == most]
