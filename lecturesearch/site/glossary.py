"""Each key term's places in the course, and each lecture's main terms."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from lecturesearch.addresses import moment_url
from lecturesearch.index.contents import IndexedLecture, TaggedCourse
from lecturesearch.index.ranking import moments
from lecturesearch.index.searchable import Runs
from lecturesearch.model import Definition, Mention, Segment, Term
from lecturesearch.text.script import CHINESE
from lecturesearch.text.sentences import opening_time, sentence_around, sentence_time
from lecturesearch.text.tokens import fold
from lecturesearch.text.wording import where

_MOMENTS = 8
_LONGEST_MOMENT = 3  # segments


class Place(NamedTuple):
    """Where a segment mentions a key term: in a possible definition, or else first."""

    number: int
    lecture: IndexedLecture
    segment: Segment
    mention: Mention
    weight: int
    definition: Definition | None

    @property
    def start(self) -> float | None:
        """When the definition or the sentence begins, as in a search hit."""
        if self.definition:
            return opening_time(self.segment, self.definition)
        return sentence_time(self.segment, self.mention.start)

    @property
    def label(self) -> str:
        """The place as a reader sees it, such as "Humidity, at 1:15"."""
        return where(self.lecture.title, self.segment.slide, self.start)

    @property
    def url(self) -> str:
        """The address that opens at `start`."""
        return moment_url(self.segment, self.start)

    @property
    def is_definition(self) -> bool:
        """Whether the lecturer is likely to define the term here."""
        return self.definition is not None and self.definition.is_shown

    @property
    def quote(self) -> str:
        """The lecturer's definition, or else the sentence with the mention."""
        if self.definition and self.is_definition:
            return self.definition.text
        text = self.segment.text
        return text[slice(*sentence_around(text, self.mention.start, self.mention.end))]


@dataclass
class Entry:
    """A key term in the glossary, with every place where the course mentions it."""

    term: Term
    places: list[Place]  # in teaching order
    given_definition: str  # by the instructor
    runs: Runs

    @property
    def first_said(self) -> Place:
        """The earliest place in the speech."""
        return self._spoken[0]

    @cached_property
    def mainly_taught(self) -> Place:
        """The place in the speech where the term has the most weight."""
        return max(self._spoken, key=lambda place: (place.is_definition, place.weight))

    @property
    def definition(self) -> str:
        """The instructor's definition, or else the lecturer's; empty if there is neither."""
        place = self.mainly_taught
        return self.given_definition or (place.quote if place.is_definition else "")

    @cached_property
    def moments(self) -> list[tuple[Place, int]]:
        """The best places as search ranks them, each with the last segment of its moment."""
        at = {place.number: place for place in self.places}
        best = islice(moments(self.weights, self.runs), _MOMENTS)
        return [(at[one.peak], min(one.last, one.peak + _LONGEST_MOMENT - 1)) for one in best]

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
    for number, segment, weights, mentions, definitions in course.segments:
        lecture = course.lecture_of(number)
        first = {mention.key: mention for mention in reversed(mentions)}
        defined = {one.key: one for one in reversed(definitions)}
        for key, mention in first.items():
            if definition := defined.get(key):
                own = (one for one in mentions if (one.start, one.key) == (definition.mention, key))
                mention = next(own, mention)
            places[key].append(Place(number, lecture, segment, mention, weights[key], definition))
    return [
        Entry(term, places[key], course.definitions.get(key, ""), course)
        for key, term in course.terms.items()
    ]


def best_moments(entry: Entry, course: TaggedCourse) -> list[tuple[Place, float | None]]:
    """A term's best places, each with the time when its moment ends."""

    def end(lecture: IndexedLecture, after: int) -> float | None:
        return course.segments[after].segment.start if after in lecture.spoken else lecture.duration

    return [(place, end(place.lecture, last + 1)) for place, last in entry.moments]


def linked_anchors(entries: Sequence[Entry]) -> dict[int, set[str]]:
    """By segment number, the anchors that the terms' pages link to, so that pages can have them."""
    anchors = defaultdict(set)
    for entry in entries:
        for place in (entry.first_said, entry.mainly_taught, *(one for one, _ in entry.moments)):
            anchors[place.number].add(place.url.partition("#")[2])
    return anchors


def main_terms(entries: Sequence[Entry]) -> dict[str, list[Term]]:
    """By lecture id, the terms that the lecture does most to teach, best first."""
    weights: dict[str, Counter[Term]] = defaultdict(Counter)
    for entry in entries:
        for place in entry.places:
            weights[place.lecture.id][entry.term] += round(entry.term.score**4 * place.weight**2)
    return {
        lecture: [term for term, _ in terms.most_common()] for lecture, terms in weights.items()
    }
