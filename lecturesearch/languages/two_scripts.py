"""A language whose script does not part its words, with another's words in mid-sentence."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from unicodedata import normalize

import regex

from lecturesearch.languages.grammar import Grammar, WordClass
from lecturesearch.languages.language import Language, log_frequency
from lecturesearch.text.lexicon import QueryRules
from lecturesearch.text.tokens import WORD_OR_RUN


class TwoScripts(Language, ABC):
    """A language that handles the words in its script, and passes all others to another."""

    script: str  # the inside of a character class
    _frequencies: str  # wordfreq's code for the words in that script
    _letters_per_character: float

    def __init__(
        self, other: Language, grammar: Grammar, rules: QueryRules, *, share_of_other: float = 1
    ) -> None:
        """The general frequencies of `other`'s words are multiplied by `share_of_other`."""
        self._other, self.code = other, other.code
        self._rarity_of_other = math.log(share_of_other)
        self.verbs_may_be_nouns = other.verbs_may_be_nouns
        self.noun_comes_first = other.noun_comes_first
        self.grammar = other.grammar.merged(grammar)
        self.query_rules = other.query_rules.merged(rules)
        self._run, self._word_or_run = _patterns(self.script)

    def split(self, text: str) -> list[str]:
        """The text as alternating gaps and words, with each run of the script cut into words."""
        pieces: list[str] = []
        for gap, run, is_attached in self._runs(text):
            for word in self._cut(run, is_attached=is_attached) if self._is_own(run) else [run]:
                pieces += [gap, word]
                gap = ""
        return [*pieces, text[sum(map(len, pieces)) :]]

    def lemma(self, word: str) -> str:
        """The word's lemma in the language of its script."""
        return self._own_lemma(word) if self._is_own(word) else self._other.lemma(word)

    def stem(self, lemma: str) -> str:
        """The lemma's stem in the other language, which leaves this script as it is."""
        return self._other.stem(lemma)

    def word_class(self, word: str) -> WordClass:
        """The word's usual part of speech in the language of its script."""
        return self._own_class(word) if self._is_own(word) else self._other.word_class(word)

    def is_word(self, word: str) -> bool:
        """Whether the word is in the script, or is vocabulary in the other language."""
        return self._is_own(word) or self._other.is_word(word)

    def is_name(self, word: str) -> bool:
        """Whether the other language takes the word for a proper name."""
        return self._other.is_name(word)

    def is_headword(self, phrase: str, key: str) -> bool:
        """Whether the phrase is the glossary form of the term `key`, in either language."""
        return self._other.is_headword(phrase, key) or self.folded(phrase) == key

    def letters(self, word: str) -> float:
        """The word's length in English letters, of which a character counts as several."""
        is_own = self._is_own(word)
        return self._letters_per_character * len(word) if is_own else self._other.letters(word)

    def log_frequency(self, word: str) -> float:
        """The natural log of the word's share of general use, in the language of its script."""
        if self._is_own(word):
            return log_frequency(normalize("NFC", self.fold(word)), self._frequencies)
        return self._other.log_frequency(word) + self._rarity_of_other

    def is_signpost(self, text: str) -> bool:
        """Whether the text points to another lecture, in either language."""
        return super().is_signpost(text) or self._other.is_signpost(text)

    def _is_own(self, word: str) -> bool:
        return self._run.match(word) is not None

    def _runs(self, text: str) -> Iterator[tuple[str, str, bool]]:
        """Each word or run of the script, the gap before it, and whether it touches the last."""
        pieces = self._word_or_run.split(text)
        for at in range(1, len(pieces), 2):
            yield pieces[at - 1], pieces[at], at > 1 and not pieces[at - 1]

    @abstractmethod
    def _cut(self, run: str, *, is_attached: bool) -> list[str]:
        """The words of a run of the script. One that is attached follows a word, as in "DNAの"."""

    @abstractmethod
    def _own_lemma(self, word: str) -> str:
        """The lemma of a word in the script."""

    @abstractmethod
    def _own_class(self, word: str) -> WordClass:
        """The usual part of speech of a word in the script."""


@cache
def _patterns(script: str) -> tuple[regex.Pattern, regex.Pattern]:
    """A run of the script; and that or any other word, as a group."""
    run = f"[{script}]+"
    return regex.compile(run), regex.compile(f"({run}|{WORD_OR_RUN.pattern[1:-1]})", regex.V1)
