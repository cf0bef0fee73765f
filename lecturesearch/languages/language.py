"""What the rest of the program may ask of a language."""

import gzip
import math
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import msgpack
import regex
import Stemmer

from lecturesearch.errors import LectureSearchError
from lecturesearch.languages.grammar import Grammar, WordClass
from lecturesearch.text.lexicon import QueryRules
from lecturesearch.text.tokens import fold, split

_RAREST_LISTED = 1e-6
_WORDFREQ_LANGUAGES = (
    "ar bg bn ca cs da de el en es fa fi fil fr he hi hu id is it ja ko lt lv mk ms nb nl "
    "pl pt ro ru sh sk sl sv ta tr uk ur vi zh"
).split()
_compiled = cache(regex.compile)  # twice as quick as `re` on a list of phrases


class Language:
    """Words come as written, unless a method asks for a lemma."""

    code: str
    grammar: Grammar
    query_rules: QueryRules
    signposts = "(?!)"  # a pattern for "last time" and "next week"
    variants: dict[str, str] = {}  # noqa: RUF012 (letters that count as others, such as ß)
    verbs_may_be_nouns = False  # as "increase" may
    noun_comes_first = False  # before its adjectives

    def split(self, text: str) -> list[str]:
        """Gap, word, gap, ..., word, gap."""
        return split(text)

    def fold(self, word: str) -> str:
        return fold(word).translate(str.maketrans(self.variants)) if self.variants else fold(word)

    def folded(self, text: str) -> str:
        """The folded words, parted by single spaces."""
        return " ".join(map(self.fold, self.split(text)[1::2]))

    def lemma(self, word: str) -> str:
        """The word folded and singular."""
        return self.fold(word)

    def key(self, text: str) -> str:
        """What two spellings of a term have in common: "Newton's Laws" gives "newton law"."""
        return " ".join(map(self.lemma, self.split(text)[1::2]))

    def stem(self, lemma: str) -> str:
        """What a word shares with its relatives, as "elastic" does with "elasticity"."""
        try:
            return str(Stemmer.Stemmer(self.code, 0).stemWord(lemma))
        except KeyError:  # Snowball lacks the language
            return lemma

    def pieces(self, lemma: str) -> Iterator[str]:
        """The shorter words that may be inside a compound."""
        yield from ()

    def word_class(self, word: str) -> WordClass:
        """The class that the word most often has. Unknown words are mostly a subject's nouns."""
        is_empty = self.fold(word) in self.grammar.empty_words or word.isdecimal()
        return WordClass.FUNCTION if is_empty else WordClass.NOUN

    def is_word(self, word: str) -> bool:
        """Whether a dictionary has it, which tells vocabulary from names in code and formulas."""
        return word.isalpha()

    def is_name(self, word: str) -> bool:
        """Whether it is a proper name, if it is written so in mid-sentence."""
        return word.istitle()

    def is_headword(self, phrase: str, key: str) -> bool:
        """Whether this form of a term is the one that a glossary would list."""
        return self.folded(phrase) == key

    def letters(self, word: str) -> float:
        return len(word)

    def log_frequency(self, word: str) -> float:
        """The natural log of the word's share of general use, floored at one in a million."""
        return log_frequency(word.casefold(), self.code)

    def is_signpost(self, text: str) -> bool:
        """Whether the text points to another lecture, as previews and recaps do."""
        return _compiled(self.signposts).search(text) is not None


def log_frequency(word: str, code: str) -> float:
    return math.log(frequencies(code).get(word, _RAREST_LISTED / 2))


@cache
def frequencies(code: str) -> dict[str, float]:
    """Each word's share of general use, commonest first; empty if wordfreq lacks the language."""
    if code not in _WORDFREQ_LANGUAGES:
        return {}
    path = package_file("wordfreq", f"data/small_{code}.msgpack.gz")
    # A header, then the words at 0, 1, 2... centibels below a frequency of 1.
    _, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    return {word: 10 ** (-level / 100) for level, band in enumerate(bands) for word in band}


def package_file(package: str, name: str) -> Path:
    """The path of a data file in another package, found without the slow import of that package.

    Raises `LectureSearchError` if the file is not there.
    """
    installed = distribution(package)
    path = Path(str(installed.locate_file(f"{package}/{name}")))
    if not path.is_file():
        raise LectureSearchError(
            f"{path} is missing; reinstall {package} at a version that lecturesearch requires "
            f"(this is {installed.version})"
        )
    return path
