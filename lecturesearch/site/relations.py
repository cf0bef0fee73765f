"""How key terms bear on one another: which are said together, and which come first."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.model import Term
from lecturesearch.site.breadth import ubiquitous_terms, vague_terms
from lecturesearch.site.glossary import Entry
from lecturesearch.text.tokens import is_within

_RELATED, _FOUNDATIONS = 8, 5
_LEAD_UP, _EXPLANATION = 1, 4  # segments before, and from, where a term is mainly taught
_IN_OVERVIEW = 28


class Relations(NamedTuple):
    """The other key terms that a term's page links to."""

    builds_on: list[Term]  # taught earlier, and used in its explanation
    related: list[Term]


def relations(entries: Sequence[Entry], course: TaggedCourse) -> dict[str, Relations]:
    """Each key term's relations, by key.

    Another term ranks by the segments that the two share * its score / sqrt(its own segments).
    A vague term is no other's relation.
    """
    segments, vague = course.segments, vague_terms(course, ubiquitous_terms(course))
    by_key = {entry.term.key: entry for entry in entries}
    taught_at = {key: entry.mainly_taught.number for key, entry in by_key.items()}
    rarity = {key: len(entry.places) ** -0.5 * entry.term.score for key, entry in by_key.items()}

    def of(key: str, entry: Entry) -> Relations:
        together = Counter(chain.from_iterable(segments[p.number].weights for p in entry.places))
        telling = together.keys() - vague - {key}
        ranked = sorted(telling, key=lambda other: (-together[other] * rarity[other], other))
        spoken = entry.mainly_taught.lecture.spoken
        at = taught_at[key] - spoken.start
        explanation = spoken[max(0, at - _LEAD_UP) : at + _EXPLANATION]
        used = {other for number in explanation for other in segments[number].weights}
        earlier = [other for other in ranked if other in used and taught_at[other] < taught_at[key]]
        builds_on = _distinct(earlier, _FOUNDATIONS)
        others = [other for other in ranked[: 3 * _RELATED] if other not in builds_on]
        related = [other for other in others if together[other] > 1 or len(entry.places) < 4]
        return Relations(
            *([by_key[k].term for k in keys] for keys in (builds_on, related[:_RELATED]))
        )

    return {key: of(key, entry) for key, entry in by_key.items()}


def _distinct(keys: Sequence[str], most: int) -> list[str]:
    """The first `most` keys, skipping any that is part of an earlier one or contains one."""
    chosen: list[str] = []
    for key in keys:
        if not any(is_within(key, other) or is_within(other, key) for other in chosen):
            chosen.append(key)
    return chosen[:most]


def overview(entries: Sequence[Entry]) -> list[Entry]:
    """The best term of each stretch of the course, in the order that they are taught."""
    recurring = [entry for entry in entries if len(entry.places) > 2] or list(entries)
    in_order = sorted(recurring, key=lambda entry: entry.mainly_taught.number)
    count = min(_IN_OVERVIEW, len(in_order))
    stretches = (
        in_order[i * len(in_order) // count : (i + 1) * len(in_order) // count]
        for i in range(count)
    )
    return [max(stretch, key=lambda entry: entry.term.score) for stretch in stretches]
