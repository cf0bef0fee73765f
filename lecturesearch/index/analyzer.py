"""An analyzer and a key-term field for other people's Whoosh schemas.

Whoosh pickles a schema into its index, so the names in this module must stay importable.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from whoosh.analysis import IDTokenizer, RegexTokenizer, StemFilter

from lecturesearch.index.fields import WeightedKeys
from lecturesearch.text import english
from lecturesearch.text.tokens import WORD


def lecture_analyzer() -> Any:
    """Keeps `C++`, `R` and stop words, and folds case, accents, hyphens and word forms."""
    return RegexTokenizer(WORD) | StemFilter(word_root)


class KeyTermField(WeightedKeys):
    """Takes what a `KeyTermTagger` gives. A match scores the term's weight in the document."""

    def __init__(self, *, stored: bool = True) -> None:
        super().__init__(IDTokenizer() | StemFilter(term_key), stored=stored)

    def index(
        self, value: Mapping[str, float], **_: Any
    ) -> Iterator[tuple[bytes, int, float, bytes]]:
        if not isinstance(value, Mapping):
            raise ValueError(f"a KeyTermField takes a dict of terms and weights, not {value!r}")
        return super().index({term_key(term): weight for term, weight in value.items()})


def word_root(word: str) -> str:
    return english.stem(english.lemma(word))


def term_key(term: str) -> str:
    return english.key(term)
