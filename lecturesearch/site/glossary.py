"""Each key term's places in the course, and each lecture's main terms."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from lecturesearch.index.contents import IndexedLecture, TaggedCourse
from lecturesearch.index.ranking import moments
from lecturesearch.model import Mention, Segment, Term
from lecturesearch.text.script import CHINESE
from lecturesearch.text.sentences import sentence_around
from lecturesearch.text.tokens import fold
from lecturesearch.text.wording import where

_MOMENTS = 8
_LONGEST_MOMENT = 3  # segments
_DEFINING = 3  # what a definition is worth, times the weight of its segment


class Place(NamedTuple):
    """Where a segment mentions a key term: at the mention that defines it, or else the first."""

    number: int
    lecture: IndexedLecture
    segment: Segment
    mention: Mention
    weight: int

    @property
    def sentence(self) -> tuple[int, int]:
        """The range of the segment's text to quote for the mention."""
        return sentence_around(self.segment.text, self.mention.start, self.mention.end)

    @property
    def start(self) -> float | None:
        """When the quoted sentence begins, in seconds."""
        return self.segment.time_at(self.sentence[0])

    @property
    def label(self) -> str:
        """The place as a reader sees it, such as "Humidity, at 1:15"."""
        start = self.segment.time_at(self.mention.start)
        return where(self.lecture.title, self.segment.slide, start)


@dataclass
class Entry:
    """A key term in the glossary, with every place where the course mentions it."""

    term: Term
    places: list[Place]  # in teaching order
    given_definition: str  # by the instructor

    @property
    def first_said(self) -> Place:
        """The earliest place in the speech."""
        return self._spoken[0]

    @cached_property
    def mainly_taught(self) -> Place:
        """The place in the speech where the term has the most weight."""
        return max(self._spoken, key=lambda place: place.weight)

    @cached_property
    def defined(self) -> Place:
        """The place where the lecturer comes nearest to defining the term."""
        return max(self._spoken, key=lambda p: p.weight * (_DEFINING if p.mention.defines else 1))

    @property
    def definition(self) -> str:
        """The instructor's definition, or else the lecturer's nearest sentence to one."""
        return self.given_definition or self.defined.segment.text[slice(*self.defined.sentence)]

    @property
    def weights(self) -> dict[int, int]:
        """The term's weight in each segment that has it, by number."""
        return {place.number: place.weight for place in self.places}

    @cached_property
    def _spoken(self) -> list[Place]:
        return [place for place in self.places if place.segment.slide is None]


def initial(term: str) -> str:
    """The heading that a term goes under in an alphabetical list."""
    letter = fold(term)[0].upper()
    if CHINESE.match(letter):  # in code point order, which is by radical and strokes
        return "漢字"
    return letter if letter.isalpha() else "#"


def glossary(course: TaggedCourse) -> list[Entry]:
    """An entry for each key term, best first."""
    places = defaultdict(list)
    for number, segment, weights, mentions, _ in course.segments:
        lecture = course.lecture_of(number)
        telling = {mention.key: mention for mention in reversed(mentions)}
        telling |= {mention.key: mention for mention in reversed(mentions) if mention.defines}
        for key, mention in telling.items():
            places[key].append(Place(number, lecture, segment, mention, weights[key]))
    return [
        Entry(term, places[key], course.definitions.get(key, ""))
        for key, term in course.terms.items()
    ]


def best_moments(entry: Entry, course: TaggedCourse) -> list[tuple[Place, float | None]]:
    """A term's best places as search ranks them, each with the time when its moment ends."""
    at = {place.number: place for place in entry.places}

    def end(opening: int, last: int) -> float | None:
        after, lecture = min(last + 1, opening + _LONGEST_MOMENT), at[opening].lecture
        return course.segments[after].segment.start if after in lecture.spoken else lecture.duration

    best = islice(moments(entry.weights, course), _MOMENTS)
    return [(at[moment.peak], end(moment.peak, moment.last)) for moment in best]


def main_terms(entries: Sequence[Entry]) -> dict[str, list[Term]]:
    """By lecture id, the terms that the lecture does most to teach, best first."""
    weights: dict[str, Counter[Term]] = defaultdict(Counter)
    for entry in entries:
        for place in entry.places:
            weights[place.lecture.id][entry.term] += round(entry.term.score**4 * place.weight**2)
    return {
        lecture: [term for term, _ in terms.most_common()] for lecture, terms in weights.items()
    }
