"""Name each chapter of a lecture by the key terms that it teaches."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.model import Mention
from lecturesearch.site.breadth import ubiquitous_terms, vague_terms
from lecturesearch.text.script import has_chinese
from lecturesearch.text.tokens import is_within

_FEWEST = 3  # mentions; what is only announced or recalled has fewer, or all in one segment
_NEARLY = 1.0  # how far a second term's score may be below the first's, and below its own best
_LONGEST = 48  # characters, for a title of two terms


class Passage(NamedTuple):
    """A segment, or the part of one that lies in a chapter."""

    number: int  # of the segment in the course
    mentions: list[Mention]


class Namer:
    """Scores a course's key terms as names for its chapters, with a weight for each sign."""

    def __init__(self, course: TaggedCourse, weights: Mapping[str, float]) -> None:
        self._course, self._weights = course, weights
        self._rank = {key: at / len(course.terms) for at, key in enumerate(course.terms)}
        self._spread = Counter(chain.from_iterable(one.weights for one in course.segments))
        self._ubiquitous = ubiquitous_terms(course)
        self._vague = vague_terms(course, self._ubiquitous)
        self._heaviest: dict[str, int] = defaultdict(int)
        for one in course.segments:
            for key, weight in one.weights.items():
                self._heaviest[key] = max(self._heaviest[key], weight)

    def signs(self, chapter: Sequence[Passage], *, is_first: bool) -> dict[str, dict[str, float]]:
        """The signs of each key term that a chapter dwells on, by key."""
        places: dict[str, list[int]] = defaultdict(list)
        opening: set[str] = set()
        for at, (number, mentions) in enumerate(chapter):
            covered = 0
            for mention in mentions:
                if mention.end > covered:  # "cost" does not count within "marginal cost"
                    places[mention.key].append(number)
                    covered = mention.end
            # A lecture opens with its agenda, but a later chapter with its own topic.
            if at < 2 and not is_first:
                opening.update(places)
        return {
            key: {
                "segments": math.log(len(own)),
                "share_of_course": math.log(len(own) / self._spread[key]),
                "taught": max(self._course.segments[n].weights[key] for n in own)
                / self._heaviest[key],
                "rank": self._rank[key],
                "is_phrase": " " in key,
                "opens": key in opening,
            }
            for key, numbers in places.items()
            if len(numbers) >= _FEWEST and len(own := set(numbers)) > 1 and key not in self._vague
        }

    def titles(self, chapters: Sequence[Sequence[Passage]]) -> list[str]:
        """A title of one or two terms for each of a lecture's chapters; "" if it teaches none.

        A term leads only the title of the chapter that has the best claim to it.
        """
        scores = [
            {
                key: sum(self._weights[name] * value for name, value in signs.items())
                for key, signs in self.signs(chapter, is_first=not at).items()
            }
            for at, chapter in enumerate(chapters)
        ]
        claims = sorted((-s, at, key) for at, own in enumerate(scores) for key, s in own.items())
        names: list[list[str]] = [[] for _ in chapters]
        best, leading = {key: -score for score, _, key in reversed(claims)}, set()
        for _, at, key in claims:
            if not names[at] and key not in leading:
                names[at].append(key)
                leading.add(key)
        for _, at, key in claims:
            if len(names[at]) == 1:
                (first,) = names[at]
                is_near = scores[at][key] >= max(scores[at][first], best[key]) - _NEARLY
                if is_near and self._goes_with(key, first) and [key, first] not in names:
                    names[at].append(key)
        return [self._title(keys) for keys in names]

    def _goes_with(self, key: str, first: str) -> bool:
        is_new = not (key in self._ubiquitous or is_within(key, first) or is_within(first, key))
        return is_new and len(self._title([first, key])) <= _LONGEST

    def _title(self, keys: list[str]) -> str:
        terms = [self._course.terms[key].term for key in keys]
        title = ("、" if all(map(has_chinese, terms)) else ", ").join(terms)
        word = title.partition(" ")[0].strip(",")
        return title[0].upper() + title[1:] if word.islower() and len(word) > 1 else title  # "pH"
