"""A portal's courses, searched as one. templates/search/store.js mirrors this file.

Each course keeps its own sense of a word, with its lemma and its aliases.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple, TypeVar

from lecturesearch.addresses import course_url
from lecturesearch.index.contents import Outline, end_to_end
from lecturesearch.index.read import Index
from lecturesearch.model import TaggedSegment
from lecturesearch.text.lexicon import Lexicon, Posting, QueryRules, Sense

_TOP_RANKS = 200  # about so many of a list count alike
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
        self._lexicons = lexicons = [member.course.lexicon for member in members]
        self.lexicon = joined_lexicon(list(map(portal_lexicon, lexicons)))._replace(
            lemmas=_Lemmas(lexicons), senses=_Senses(lexicons)
        )

    def __getitem__(self, number: int) -> TaggedSegment:
        member, within = self._locate(number)
        return member.course[within]._replace(number=number)

    def describe(self, tagged: TaggedSegment) -> tuple[list[str], str]:
        """A segment's key terms, and the address of its course's site in the portal."""
        member, _ = self._locate(tagged.number)
        return member.course.describe(tagged)[0], course_url(member.id)

    def postings(self, key: str) -> list[Posting]:
        """What each segment has of a key. Each course's teaching counts by its depth."""
        own = list(_senses_of(key, self._lexicons))
        best = max(1, *(sense.depth for _, sense in own))
        return [
            one for at, sense in own for one in sense.postings(self._starts[at], sense.depth / best)
        ]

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
        key_terms=_pooled(one.key_terms for one in lexicons),
        vocabulary=_pooled(one.vocabulary for one in lexicons),
        stop_words=sorted(set.intersection(*(set(one.stop_words) for one in lexicons))),
        languages=tuple(sorted({code for one in lexicons for code in one.languages})),
        variants={old: new for one in lexicons for old, new in one.variants.items()},
        rules=QueryRules._make(
            [*chain(*(one for at, one in enumerate(rule) if one not in rule[:at]))]
            for rule in rules
        ),
    )


def _pooled(lists: Iterable[list[str]]) -> list[str]:
    """Ranked lists as one, led by what is high in many."""
    votes: dict[str, float] = defaultdict(float)
    for ranked in lists:
        for rank, entry in enumerate(dict.fromkeys(ranked)):
            votes[entry] += 1 / (rank + _TOP_RANKS)
    return sorted(votes, key=lambda entry: -votes[entry])


def _senses_of(text: str, lexicons: Sequence[Lexicon]) -> Iterator[tuple[int, Sense]]:
    """Each course's place, and its sense of these folded words."""
    for place, lexicon in enumerate(lexicons):
        if sense := lexicon.senses.get(lexicon.key(text.split(" "))):
            yield place, sense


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
    """All the courses' words. Each stands for itself, since the courses may differ on its lemma."""

    def __getitem__(self, word: str) -> str:
        if not any(word in one.lemmas for one in self._lexicons):
            raise KeyError(word)
        return word


class _Senses(_Union[Sense]):
    """All the courses' senses, each with the mean of their weights and without postings."""

    def __getitem__(self, key: str) -> Sense:
        if not (own := [sense for _, sense in _senses_of(key, self._lexicons)]):
            raise KeyError(key)
        weight, depth = sum(one.weight for one in own) // len(own), max(one.depth for one in own)
        marks = [mark for one in own for mark in one.marks]
        return Sense(
            weight, depth, marks, [key for one in own for key in one.defined_as], "", "", ""
        )
