"""A portal's courses, searched as one. templates/search/store.js mirrors this file.

Each course keeps its own senses of a word: its aliases, and whether it is a key term there.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, zip_longest
from typing import NamedTuple, TypeVar

from lecturesearch.addresses import course_url
from lecturesearch.index.contents import Outline, end_to_end
from lecturesearch.index.read import Index
from lecturesearch.model import TaggedSegment
from lecturesearch.text.lexicon import Lexicon, QueryRules, Sense

_Value = TypeVar("_Value")


class Member(NamedTuple):
    """One course of a portal, with its open index."""

    id: str
    title: str
    course: Index


class JoinedIndex(Outline):
    """The indexes of a portal's courses as one, with their segments numbered end to end."""

    def __init__(self, members: Sequence[Member]) -> None:
        lectures = (
            lecture._replace(id=f"{name}/{lecture.id}", title=f"{title} › {lecture.title}")
            for name, title, course in members
            for lecture in course.lectures
        )
        super().__init__(end_to_end(lectures))
        self._members = members
        self._starts = list(accumulate((len(member.course) for member in members), initial=0))
        lexicons = [member.course.lexicon for member in members]
        self.lexicon = joined_lexicon(list(map(portal_lexicon, lexicons)))._replace(
            lemmas=_Lemmas(lexicons), senses=_Senses(lexicons)
        )

    def __getitem__(self, number: int) -> TaggedSegment:
        member, within = self._locate(number)
        return member.course[within]._replace(number=number)

    def describe(self, tagged: TaggedSegment) -> tuple[list[str], str]:
        """A segment's key terms, and its address in the portal."""
        member, _ = self._locate(tagged.number)
        terms, url = member.course.describe(tagged)
        return terms, course_url(member.id) + url

    def weights(self, key: str) -> dict[int, int]:
        """The weight of a key in each segment, on a scale that all the courses share.

        A key is a course's place, a space, and that course's own key. Each weight becomes weight *
        depth / best weight, so the course's best segment gets the key's depth.
        """
        place, _, word = key.partition(" ")
        course, start = self._members[int(place)].course, self._starts[int(place)]
        weights = course.weights(word)
        depth, best = course.depths[word], max(weights.values())
        return {start + at: weight * depth // best for at, weight in weights.items()}

    def occurrences(self, phrase: list[str]) -> Iterator[tuple[int, int]]:
        """The segment, and the word within it, at which each run of these folded words starts."""
        for member, start in zip(self._members, self._starts, strict=False):
            yield from ((start + at, word) for at, word in member.course.occurrences(phrase))

    def _locate(self, number: int) -> tuple[Member, int]:
        place = bisect_right(self._starts, number) - 1
        return self._members[place], number - self._starts[place]


def portal_lexicon(lexicon: Lexicon) -> Lexicon:
    """What a course adds to its portal's lexicon: its key terms and single words.

    Its other phrases are too many for a browser to load.
    """
    words = [entry for entry in lexicon.vocabulary if " " not in entry]
    return lexicon._replace(lemmas={}, senses={}, vocabulary=lexicon.key_terms + words)


def joined_lexicon(lexicons: Sequence[Lexicon]) -> Lexicon:
    """The word lists and query rules of several courses as one, with no lemmas or senses."""
    rules = zip(*(one.rules for one in lexicons), strict=True)
    return Lexicon(
        lemmas={},
        senses={},
        key_terms=_in_turn(one.key_terms for one in lexicons),
        vocabulary=_in_turn(one.vocabulary for one in lexicons),
        variants={old: new for one in lexicons for old, new in one.variants.items()},
        rules=QueryRules._make(
            [*chain(*(one for at, one in enumerate(rule) if one not in rule[:at]))]
            for rule in rules
        ),
    )


def _in_turn(lists: Iterable[list[str]]) -> list[str]:
    """The first of each, then the second of each, and so on, without repeats."""
    return list(filter(None, dict.fromkeys(chain.from_iterable(zip_longest(*lists)))))


def _lemmas_of(word: str, lexicons: Sequence[Lexicon]) -> set[str]:
    return {one.lemmas[word] for one in lexicons if word in one.lemmas}


class _Union(Mapping[str, _Value]):
    """A table of all the courses, whose entries are joined as they are looked up."""

    def __init__(self, lexicons: Sequence[Lexicon]) -> None:
        self._lexicons = lexicons

    def __iter__(self) -> Iterator[str]:
        keys = chain(*(chain(one.lemmas, one.senses) for one in self._lexicons))
        return filter(self.__contains__, dict.fromkeys(keys))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Lemmas(_Union[str]):
    """All the courses' lemmas. A word that they disagree on, such as "hypotheses", is its own."""

    def __getitem__(self, word: str) -> str:
        if not (lemmas := _lemmas_of(word, self._lexicons)):
            raise KeyError(word)
        return lemmas.pop() if len(lemmas) == 1 else word


class _Senses(_Union[Sense]):
    """All the courses' senses, with each key prefixed by its course's place.

    A word whose lemma they disagree on has the senses of all its lemmas.
    """

    def __getitem__(self, key: str) -> Sense:
        lemmas = _lemmas_of(key, self._lexicons)
        own = [
            (place, one.senses[lemma])
            for lemma in (lemmas if len(lemmas) > 1 else [key])
            for place, one in enumerate(self._lexicons)
            if lemma in one.senses
        ]
        if not own:
            raise KeyError(key)
        factors = [(n, f"{at} {other}") for at, one in own for other, n in one["factors"].items()]
        return Sense(
            factors={other: factor for factor, other in sorted(factors)},
            marks=[mark for _, one in own for mark in one["marks"]],
            is_key_term=any(one["is_key_term"] for _, one in own),
        )
