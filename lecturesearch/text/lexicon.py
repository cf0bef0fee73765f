"""A course's words and a language's question words, in the form that a query needs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from operator import add
from typing import NamedTuple, Self

from lecturesearch.text.tokens import fold, words

BEST_TEACHING = 60  # the level of the segment that teaches something best
PRESENCE_UNIT = 6  # a presence is kept as so many times its square root
# A list of numbers is kept as a string, which is far quicker to write and to read than JSON's.
ZERO = ord("#")
SURROGATES = range(0xD800, 0xE000)  # no text may hold these, so they are stepped over


class Posting(NamedTuple):
    """What a segment has of a word or phrase."""

    segment: int
    presence: float  # its mentions and the words near it in meaning, weighted
    teaching: float  # up to 1, or 0 if it is not said there


class Sense(NamedTuple):
    """All that a search needs of a word or phrase. Its strings have a character a posting."""

    weight: int  # how much it counts among a query's words
    depth: int  # how well the course teaches it, beside other courses
    marks: list[str]  # the folded words that show a match; a Chinese one has its characters spaced
    defined_as: list[str]  # the keys of its definitions
    gaps: str  # between the numbers of its segments
    presence: str
    teaching: str

    def postings(self, first: int = 0, scale: float = 1) -> Iterator[Posting]:
        """The postings, for a course whose segments are numbered from `first`.

        Each level of teaching is multiplied by `scale`.
        """
        columns = accumulate(_numbers(self.gaps)), _numbers(self.presence), _numbers(self.teaching)
        for segment, root, teaching in zip(*columns, strict=True):
            yield Posting(
                first + segment, root * root / PRESENCE_UNIT**2, scale * teaching / BEST_TEACHING
            )


def _numbers(text: str) -> Iterator[int]:
    for code in map(ord, text):
        yield code - ZERO - (len(SURROGATES) if code >= SURROGATES.stop else 0)


class QueryRules(NamedTuple):
    """The folded words that frame a question, as opposed to what it asks about; and word forms."""

    articles: list[str]
    asking: list[str]  # one of these, anywhere, makes a query a question
    leading: list[str]
    trailing: list[str]
    idle: list[str]  # "versus"; they count for nothing, wherever they stand
    endings: list[list[str]]  # an ending, and what stands in its place in the base form
    readings: list[list[str]]  # a pattern, and the ways of saying it; see `notation.wordings`

    @classmethod
    def of(
        cls,
        *,
        articles: str = "",
        asking: str = "",
        leading: str = "",
        trailing: str = "",
        idle: str = "",
        endings: str = "",
        readings: Sequence[list[str]] = (),
    ) -> Self:
        """Rules from lists of words parted by spaces. An ending is written like "ies:y"."""
        lists = [articles, asking, f"{asking} {articles} {leading}", f"{asking} {trailing}"]
        folded = [list(map(fold, listed.split())) for listed in [*lists, idle]]
        return cls._make([*folded, [one.split(":") for one in endings.split()], list(readings)])

    def merged(self, other: "QueryRules") -> "QueryRules":
        """The rules of two languages together."""
        return QueryRules._make(map(add, self, other))


class Lexicon(NamedTuple):
    """The course's words, as a query needs them."""

    lemmas: Mapping[str, str]  # by folded word
    senses: Mapping[str, Sense]  # by key
    key_terms: list[str]  # folded, best first
    vocabulary: list[str]  # what a typo or a prefix may stand for, likeliest first
    stop_words: list[str]  # they have no sense, so a browser need not look them up
    languages: tuple[str, ...]  # whose dictionaries say what is a real word
    variants: dict[str, str]  # letters that count as others, once folded
    rules: QueryRules

    def folded_words(self, text: str) -> list[str]:
        """The words of a text, folded as the course's own are."""
        return ["".join(self.variants.get(c, c) for c in fold(word)) for word in words(text)]

    def key(self, folded: Sequence[str]) -> str:
        """The key under which these folded words would have their sense."""
        return " ".join(self.lemmas.get(word, word) for word in folded)
