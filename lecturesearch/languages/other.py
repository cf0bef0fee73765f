"""A language with no word lists of its own here. Its commonest words stand in for its grammar."""

from itertools import islice

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lecturesearch.languages.grammar import Grammar
from lecturesearch.languages.language import Language, frequencies
from lecturesearch.text.lexicon import QueryRules

_LISTED_AS = {"no": "nb", "hr": "sh", "sr": "sh"}  # by wordfreq
_STOP_WORDS, _EMPTY_WORDS = 50, 200


class OtherLanguage(Language):
    """Any language without a class of its own. Its commonest words serve as function words."""

    query_rules = QueryRules.of()

    def __init__(self, code: str) -> None:
        self.code = _LISTED_AS.get(code, code)
        commonest = [self.fold(word) for word in islice(frequencies(self.code), _EMPTY_WORDS)]
        stop_words = frozenset(commonest[:_STOP_WORDS])
        self.grammar = Grammar(
            stop_words, frozenset(commonest), determiners=stop_words, prepositions=stop_words
        )

    def lemma(self, word: str) -> str:
        """The word's dictionary form, folded; only folded if simplemma lacks the language."""
        if self.code not in SUPPORTED_LANGUAGES or self.fold(word) in self.grammar.empty_words:
            return self.fold(word)
        return self.fold(simplemma.lemmatize(word.lower(), self.code, low_memory=True))
