"""What the rest of the program may ask of a language."""

import gzip
import math
from collections.abc import Iterable, Iterator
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
    """The base class of languages: how text is split into words, and what is known of each word.

    Methods take words as they are written, unless the parameter is named `lemma`.
    """

    code: str
    grammar: Grammar
    query_rules: QueryRules
    signposts = "(?!)"  # a pattern for "last time" and "next week"
    variants: dict[str, str] = {}  # noqa: RUF012 (letters that count as others, such as ß)
    verbs_may_be_nouns = False  # as "increase" may
    noun_comes_first = False  # before its adjectives

    def split(self, text: str) -> list[str]:
        """The text as alternating gaps and words, beginning and ending with a gap."""
        return split(text)

    def fold(self, word: str) -> str:
        """The word in its form for comparing: no case, no accents and no variant letters."""
        return fold(word).translate(str.maketrans(self.variants)) if self.variants else fold(word)

    def folded(self, text: str) -> str:
        """The text's words, each folded, joined by single spaces."""
        return " ".join(map(self.fold, self.split(text)[1::2]))

    def lemma(self, word: str) -> str:
        """The form that a word shares with its inflections. By default, it is only folded."""
        return self.fold(word)

    def key_word(self, word: str) -> str:
        """The word as a term's key has it: its lemma, unless it is a plural with its own sense."""
        folded = self.fold(word)
        return folded if folded in self.grammar.own_plurals else self.lemma(word)

    def key(self, text: str) -> str:
        """The text's lemmas, which identify a term: "Newton's Laws" gives "newton law"."""
        return " ".join(map(self.key_word, self.split(text)[1::2]))

    def stem(self, lemma: str) -> str:
        """The lemma's Snowball stem, which "elastic" shares with "elasticity"."""
        return snowball_stem(lemma, self.code)

    def pieces(self, lemma: str) -> Iterator[str]:
        """The strings in a lemma that may be words of a compound. By default there are none."""
        yield from ()

    def forms(self, lemmas: Iterable[str]) -> dict[str, str]:
        """Folded forms of these lemmas that may be typed though never said, each with its lemma."""
        return {}

    def word_class(self, word: str) -> WordClass:
        """The word's usual part of speech. An unknown word counts as a noun, as most are."""
        is_empty = self.fold(word) in self.grammar.empty_words or word.isdecimal()
        return WordClass.FUNCTION if is_empty else WordClass.NOUN

    def is_word(self, word: str) -> bool:
        """Whether the word is vocabulary, and not a name from code or a formula."""
        return word.isalpha()

    def is_name(self, word: str) -> bool:
        """Whether a word that is written this way in mid-sentence is a proper name."""
        return word.istitle()

    def is_headword(self, phrase: str, key: str) -> bool:
        """Whether this form of a term is the one that a glossary would list."""
        return self.folded(phrase) == key

    def letters(self, word: str) -> float:
        """The word's length, in units that compare with English letters."""
        return len(word)

    def log_frequency(self, word: str) -> float:
        """The natural log of the word's share of general use in this language."""
        return log_frequency(word.casefold(), self.code)

    def is_signpost(self, text: str) -> bool:
        """Whether the text points to another lecture, as previews and recaps do."""
        return _compiled(self.signposts).search(text) is not None


def snowball_stem(word: str, code: str) -> str:
    """The word's stem by the stemmer with this ISO code, or the word itself if there is none."""
    try:
        return str(Stemmer.Stemmer(code, 0).stemWord(word))
    except KeyError:
        return word


def snowball_stems(words: list[str], code: str) -> list[str]:
    """The stems of many words at once. Snowball must have the language."""
    return list(Stemmer.Stemmer(code, 0).stemWords(words))


def log_frequency(word: str, code: str) -> float:
    """The natural log of a word's share of general use in the language `code`.

    A word that is not listed counts as one in two million.
    """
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
