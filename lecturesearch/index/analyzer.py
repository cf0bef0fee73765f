"""An analyzer and a key-term field for other people's Whoosh schemas.

Whoosh pickles a schema into its index, so the names in this module must stay importable. What
they make of a word must stay too, or an index would lose what it holds.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import islice
from typing import Any

import regex
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from whoosh.analysis import IDTokenizer, RegexTokenizer, StemFilter

from lecturesearch.index.fields import WeightedKeys
from lecturesearch.languages.choice import language_for
from lecturesearch.languages.language import Language, frequencies
from lecturesearch.text.tokens import CHINESE_CHARACTER, LETTER, word_pattern

_WORD = regex.compile(f"({word_pattern(LETTER)}|{CHINESE_CHARACTER})", regex.V1)
_WITH_OWN_RULES = ("en", "de", "fr", "es", "zh")
_LISTED_AS = {"no": "nb", "hr": "sh", "sr": "sh"}
_COMMONEST = 200  # so many words are left as they are


def lecture_analyzer(language: str = "en") -> Any:
    """A Whoosh analyzer for lecture text.

    It keeps `C++`, `R` and stop words, and folds case, accents, hyphens and word forms.
    """
    return RegexTokenizer(_WORD) | StemFilter(partial(word_root, language=language))


class KeyTermField(WeightedKeys):
    """A Whoosh field for what a `KeyTermTagger` gives. A match scores the term's weight."""

    def __init__(self, *, stored: bool = True, language: str = "en") -> None:
        analyzer = IDTokenizer() | StemFilter(partial(term_key, language=language))
        super().__init__(analyzer, stored=stored)

    def index(
        self, value: Mapping[str, float], **_: Any
    ) -> Iterator[tuple[bytes, int, float, bytes]]:
        """Whoosh's postings for a dict of terms and their weights."""
        if not isinstance(value, Mapping):
            raise ValueError(f"a KeyTermField takes a dict of terms and weights, not {value!r}")
        keys = (key for term in value for key in self.process_text(term, mode="index"))
        return super().index(dict(zip(keys, value.values(), strict=True)))


def word_root(word: str, language: str = "en") -> str:
    """The stem under which `lecture_analyzer` indexes a word."""
    return _language(language).stem(_language(language).lemma(word))


def term_key(term: str, language: str = "en") -> str:
    """The key under which a `KeyTermField` indexes a term: its words, folded and singular."""
    return " ".join(map(_language(language).lemma, _WORD.findall(term)))


class _IndexedLanguage(Language):
    """Any other language as an index has it: with no variant letters, and no need of an extra."""

    def __init__(self, code: str) -> None:
        self.code = _LISTED_AS.get(code, code)
        self._commonest = set(map(self.fold, islice(frequencies(self.code), _COMMONEST)))

    def lemma(self, word: str) -> str:
        if self.code not in SUPPORTED_LANGUAGES or self.fold(word) in self._commonest:
            return self.fold(word)
        return self.fold(simplemma.lemmatize(word.lower(), self.code, low_memory=True))


@cache
def _language(code: str) -> Language:
    return language_for(code) if code in _WITH_OWN_RULES else _IndexedLanguage(code)
