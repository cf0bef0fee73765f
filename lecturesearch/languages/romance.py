"""What French and Spanish share: the noun leads its phrase, and adjectives agree with it."""

import re

import simplemma

from lecturesearch.languages.grammar import WordClass
from lecturesearch.languages.language import Language

_INVARIABLE = 3  # log of how much commoner "temps" is than any singular that it might have


class Romance(Language):
    """The base class of French and Spanish, which each supply patterns for their word endings."""

    noun_comes_first = True
    plurals: list[tuple[str, str]]  # an ending, and the singular's
    infinitive: str  # each a pattern for the end of a word
    participle: str
    adjective: str
    adverb: str

    def lemma(self, word: str) -> str:
        """The word folded and singular.

        Only number changes, since a dictionary would make a verb of "dérivée" and of "derivada".
        """
        lower = word.lower()
        if self.fold(word) in self.grammar.empty_words or word.isupper() or len(word) < 4:
            return self.fold(word)
        singulars = [
            re.sub(f"{a}$", b, lower) for a, b in self.plurals if re.search(f"{a}$", lower)
        ]
        if not singulars or not word.isalpha():
            return self.fold(word)
        if not self._is_known(lower):
            return self.fold(word if word.istitle() else singulars[-1])
        if self.log_frequency(lower) - max(map(self.log_frequency, singulars)) > _INVARIABLE:
            return self.fold(word)
        headword = self._headword(lower)
        if self.fold(headword) in map(self.fold, [lower, *singulars]):
            return self.fold(headword)
        return self.fold(next(filter(self._is_known, reversed(singulars)), word))

    def word_class(self, word: str) -> WordClass:
        """The word's part of speech, told from its ending and its dictionary form."""
        if super().word_class(word) == WordClass.FUNCTION:
            return WordClass.FUNCTION
        lower, lemma = word.lower(), self.lemma(word)
        if re.search(self.adverb, lower) and not self._is_known(f"{lower}s"):
            return WordClass.ADVERB
        headword = self._headword(lower)
        is_inflected = self.fold(headword) != lemma
        is_infinitive = not any(self._is_known(lower + end) for end in ("s", "es"))
        if re.search(self.infinitive, headword) and self._is_known(lower):
            if is_inflected and re.search(self.participle, lower):
                return WordClass.PARTICIPLE
            if is_inflected or (is_infinitive and lower == headword):
                return WordClass.VERB
        is_adjective = is_inflected or re.search(self.adjective, lemma)
        return WordClass.ADJECTIVE if is_adjective else WordClass.NOUN

    def _is_known(self, word: str) -> bool:
        return simplemma.is_known(word, self.code, low_memory=True)

    def _headword(self, word: str) -> str:
        is_listed = self._is_known(word)
        return simplemma.lemmatize(word, self.code, low_memory=True).lower() if is_listed else word
