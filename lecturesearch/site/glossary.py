"""Each key term's places in the course, and each lecture's main terms."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lecturesearch.index.read import Index, IndexedLecture, IndexedSegment
from lecturesearch.model import Mention, Segment, Term
from lecturesearch.text.tokens import fold


class Place(NamedTuple):
    """A term's first mention in one segment."""

    lecture: IndexedLecture
    segment: Segment
    mention: Mention
    weight: int


class Entry(NamedTuple):
    term: Term
    places: list[Place]  # in teaching order

    @property
    def first_said(self) -> Place:
        return self.places[0]

    @property
    def mainly_taught(self) -> Place:
        return max(self.places, key=lambda place: place.weight)

    @property
    def initial(self) -> str:
        letter = fold(self.term.term)[0].upper()
        return letter if letter.isalpha() else "#"


def glossary(index: Index, segments: Sequence[IndexedSegment]) -> list[Entry]:
    """An entry for each key term, best first."""
    places = defaultdict(list)
    for indexed in segments:
        lecture = index.lecture_of(indexed.number)
        first_mentions = {mention.key: mention for mention in reversed(indexed.mentions)}
        for key, mention in first_mentions.items():
            places[key].append(Place(lecture, indexed.segment, mention, indexed.weights[key]))
    return [Entry(term, places[key]) for key, term in index.terms.items()]


def main_terms(entries: Sequence[Entry]) -> dict[str, list[Term]]:
    """By lecture id, the terms that the lecture does most to teach, best first."""
    weights: dict[str, Counter[Term]] = defaultdict(Counter)
    for term, places in entries:
        for place in places:
            weights[place.lecture.id][term] += round(term.score * place.weight**2)
    return {
        lecture: [term for term, _ in terms.most_common()] for lecture, terms in weights.items()
    }
