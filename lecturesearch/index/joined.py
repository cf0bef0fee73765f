"""A portal's courses, searched as one. templates/search/store.js mirrors this file.

Each course keeps its own senses of a word: its aliases, and whether it is a key term there.
"""

from bisect import bisect_right
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, zip_longest
from math import isqrt
from typing import NamedTuple

from lecturesearch.addresses import course_url
from lecturesearch.index.contents import Outline
from lecturesearch.index.read import Index
from lecturesearch.model import Lexicon, QueryRules, Sense, TaggedSegment


class Member(NamedTuple):
    id: str
    title: str
    course: Index


class JoinedIndex(Outline):
    def __init__(self, members: Sequence[Member]) -> None:
        super().__init__(
            [
                (f"{name}/{lecture}", f"{heading} › {title}", *rest)
                for name, heading, course in members
                for lecture, title, *rest in course.saved["lectures"]
            ]
        )
        self._members = members
        self._starts = list(accumulate((len(member.course) for member in members), initial=0))
        lexicons = [member.course.lexicon for member in members]
        self.lexicon = joined_lists(list(map(lists_of, lexicons)))._replace(
            lemmas=ChainMap(*(one.lemmas for one in lexicons)),  # type: ignore[arg-type]
            senses=_Senses([one.senses for one in lexicons]),
        )

    def __getitem__(self, number: int) -> TaggedSegment:
        member, within = self._locate(number)
        return member.course[within]._replace(number=number)

    def describe(self, number: int) -> tuple[list[str], str]:
        member, within = self._locate(number)
        terms, url = member.course.describe(within)
        return terms, course_url(member.id) + url

    def weights(self, key: str) -> dict[int, int]:
        """Within a course, a rare word weighs most. Among courses, the one that dwells on it does.

        So a course's best segment gets the fourth root of how many it has, in whole numbers.
        """
        place, _, word = key.partition(" ")
        weights, start = self._members[int(place)].course.weights(word), self._starts[int(place)]
        depth, best = isqrt(isqrt(len(weights) * 10**8)), max(weights.values())
        return {start + at: weight * depth // best for at, weight in weights.items()}

    def occurrences(self, phrase: list[str]) -> Iterator[tuple[int, int]]:
        for member, start in zip(self._members, self._starts, strict=False):
            yield from ((start + at, word) for at, word in member.course.occurrences(phrase))

    def _locate(self, number: int) -> tuple[Member, int]:
        place = bisect_right(self._starts, number) - 1
        return self._members[place], number - self._starts[place]


def lists_of(lexicon: Lexicon) -> Lexicon:
    """What a course adds to the portal's lists. Other phrases are too many for a browser."""
    words = [entry for entry in lexicon.vocabulary if " " not in entry]
    return lexicon._replace(lemmas={}, senses={}, vocabulary=lexicon.key_terms + words)


def joined_lists(lists: Sequence[Lexicon]) -> Lexicon:
    rules = zip(*(one.rules for one in lists), strict=True)
    return Lexicon(
        lemmas={},
        senses={},
        key_terms=_in_turn(one.key_terms for one in lists),
        vocabulary=_in_turn(one.vocabulary for one in lists),
        variants={old: new for one in lists for old, new in one.variants.items()},
        rules=QueryRules._make(
            [*chain(*(one for at, one in enumerate(rule) if one not in rule[:at]))]
            for rule in rules
        ),
    )


def _in_turn(lists: Iterable[list[str]]) -> list[str]:
    """The first of each, then the second of each, and so on, without repeats."""
    return list(filter(None, dict.fromkeys(chain.from_iterable(zip_longest(*lists)))))


class _Senses(Mapping[str, Sense]):
    """Each key to look up is preceded by the place of its course."""

    def __init__(self, courses: Sequence[Mapping[str, Sense]]) -> None:
        self._courses = courses

    def __getitem__(self, key: str) -> Sense:
        own = {place: senses[key] for place, senses in enumerate(self._courses) if key in senses}
        if not own:
            raise KeyError(key)
        return Sense(
            factors={f"{at} {k}": n for at, one in own.items() for k, n in one["factors"].items()},
            marks=[mark for one in own.values() for mark in one["marks"]],
            is_key_term=any(one["is_key_term"] for one in own.values()),
        )

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(chain(*self._courses)))

    def __len__(self) -> int:
        return sum(1 for _ in self)
