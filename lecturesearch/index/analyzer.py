"""An analyzer and a key-term field for other people's Whoosh schemas.

Whoosh pickles a schema into its index, so the names in this module must stay importable.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any

from whoosh.analysis import IDTokenizer, RegexTokenizer, StemFilter

from lecturesearch.index.fields import WeightedKeys
from lecturesearch.languages.choice import language_for
from lecturesearch.text.tokens import WORD, words

_language = cache(language_for)


def lecture_analyzer(language: str = "en") -> Any:
    """A Whoosh analyzer for lecture text.

    It keeps `C++`, `R` and stop words, and folds case, accents, hyphens and word forms.
    """
    return RegexTokenizer(WORD) | StemFilter(partial(word_root, language=language))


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
    return " ".join(map(_language(language).lemma, words(term)))
