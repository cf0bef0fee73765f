"""A language with no word lists of its own here. Its commonest words stand in for its grammar."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lecturesearch.languages.grammar import Grammar
from lecturesearch.languages.language import Language, frequencies, log_frequency, snowball_stem
from lecturesearch.languages.letters import MARKS, SERBIAN_IN_LATIN, VARIANTS
from lecturesearch.text.lexicon import QueryRules
from lecturesearch.text.tokens import fold

_STOP_WORDS, _EMPTY_WORDS = 50, 200
_SHORTEST_STEM = 3  # letters; a shorter one is shared by chance


class _Codes(NamedTuple):
    """A language's code in each library."""

    wordfreq: str
    simplemma: str
    snowball: str


_CODES = {
    **dict.fromkeys(["no", "nb"], _Codes("nb", "nb", "no")),
    **dict.fromkeys(["bs", "hr", "sr"], _Codes("sh", "hbs", "sr")),
    "nn": _Codes("nb", "nn", "no"),
}
_ARTICLES = {"ar": "ال", "he": "ה"}  # written as part of the noun
# What the libraries' word lists have in place of a letter, where `str.lower` does not give it.
_LISTED_WITH = {
    "sr": SERBIAN_IN_LATIN | {old.upper(): new for old, new in SERBIAN_IN_LATIN.items()},
    "tr": {"I": "ı", "İ": "i"},
    "fa": {"\u064a": "\u06cc", "\u0643": "\u06a9"},
}


class OtherLanguage(Language):
    """Any language without a class of its own. Its commonest words serve as function words."""

    query_rules = QueryRules.of()

    def __init__(self, code: str) -> None:
        self._codes = _CODES.get(code, _Codes(code, code, code))
        self.code = self._codes.wordfreq
        self._article = _ARTICLES.get(code, "")
        self._to_listed = str.maketrans(MARKS | _LISTED_WITH.get(code, {}))
        self.variants = VARIANTS
        if self.code == "sh":
            latin = {old: fold(new) for old, new in SERBIAN_IN_LATIN.items()}
            self.variants = VARIANTS | latin | {"đ": "dj", "ђ": "dj"}
        self._table = str.maketrans(self.variants)
        commonest = [self.fold(word) for word in islice(frequencies(self.code), _EMPTY_WORDS)]
        stop_words = frozenset(commonest[:_STOP_WORDS])
        self.grammar = Grammar(
            stop_words, frozenset(commonest), determiners=stop_words, prepositions=stop_words
        )

    def fold(self, word: str) -> str:
        """The word in its form for comparing, with each letter as it is most easily typed."""
        return fold(word).translate(self._table)

    def lemma(self, word: str) -> str:
        """The word's dictionary form, folded; only folded if simplemma lacks the language."""
        code = self._codes.simplemma
        if code not in SUPPORTED_LANGUAGES or self.fold(word) in self.grammar.empty_words:
            return self.fold(word)
        return self.fold(simplemma.lemmatize(self._as_listed(word), code, low_memory=True))

    def stem(self, lemma: str) -> str:
        """The lemma's Snowball stem, if Snowball has the language, without any article."""
        stem = snowball_stem(lemma.removeprefix(self._article), self._codes.snowball)
        return stem if len(stem) >= _SHORTEST_STEM else lemma

    def forms(self, lemmas: Iterable[str]) -> dict[str, str]:
        """Each lemma with the article and without it, where that is written as part of a noun."""
        if not (article := self._article):
            return {}
        return {
            lemma.removeprefix(article) if lemma.startswith(article) else article + lemma: lemma
            for lemma in lemmas
            if len(lemma.removeprefix(article)) >= _SHORTEST_STEM and not lemma.isascii()
        }

    def log_frequency(self, word: str) -> float:
        """The natural log of the word's share of general use in this language."""
        return log_frequency(self._as_listed(word).casefold(), self.code)

    def _as_listed(self, word: str) -> str:
        return normalize("NFKC", word).translate(self._to_listed).lower()
