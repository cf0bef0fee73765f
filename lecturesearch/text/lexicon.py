"""A course's words and a language's question words, in the form that a query needs."""

from collections.abc import Mapping
from operator import add
from typing import NamedTuple, Self, TypedDict

from lecturesearch.text.tokens import fold, words


class Sense(TypedDict):
    """What to look up for a word or phrase of a query."""

    factors: dict[str, int]  # index keys, and what their weights are multiplied by
    marks: list[str]  # the folded words that show a match; a Chinese one has its characters spaced
    is_key_term: bool


class QueryRules(NamedTuple):
    """The folded words that frame a question, as opposed to what it asks about; and word forms."""

    articles: list[str]
    asking: list[str]  # one of these, anywhere, makes a query a question
    leading: list[str]
    trailing: list[str]
    endings: list[list[str]]  # an ending, and what stands in its place in the base form

    @classmethod
    def of(
        cls,
        *,
        articles: str = "",
        asking: str = "",
        leading: str = "",
        trailing: str = "",
        endings: str = "",
    ) -> Self:
        """Rules from lists of words parted by spaces. An ending is written like "ies:y"."""
        lists = [articles, asking, f"{asking} {articles} {leading}", f"{asking} {trailing}"]
        folded = [list(map(fold, listed.split())) for listed in lists]
        return cls._make([*folded, [ending.split(":") for ending in endings.split()]])

    def merged(self, other: "QueryRules") -> "QueryRules":
        """The rules of two languages together."""
        return QueryRules._make(map(add, self, other))


class Lexicon(NamedTuple):
    """The course's words, as a query needs them."""

    lemmas: Mapping[str, str]  # by folded word
    senses: Mapping[str, Sense]  # by key
    key_terms: list[str]  # folded, best first
    vocabulary: list[str]  # what a typo or a prefix may stand for, likeliest first
    variants: dict[str, str]  # letters that count as others, once folded
    rules: QueryRules

    def folded_words(self, text: str) -> list[str]:
        """The words of a text, folded as the course's own are."""
        return ["".join(self.variants.get(c, c) for c in fold(word)) for word in words(text)]
