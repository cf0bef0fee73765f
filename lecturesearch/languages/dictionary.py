"""The real words of a language, which a search never takes for typos."""

from functools import lru_cache
from itertools import chain

from lecturesearch.languages.english import tagged_words
from lecturesearch.languages.language import frequencies
from lecturesearch.languages.letters import VARIANTS
from lecturesearch.text.tokens import fold

_AS_TYPED = str.maketrans(VARIANTS)
_SHORTEST_RARE_WORD = 5  # letters; "prob" and "haet" are in the dictionary, but are seldom meant


@lru_cache(maxsize=4)
def real_words(code: str) -> frozenset[str]:
    """The folded words of a language: for English a whole dictionary's, else the common ones."""
    if code != "en":
        return frozenset(
            fold(word).translate(_AS_TYPED) for word in frequencies(code) if word.isalpha()
        )
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    listed = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code)
    rare = (word for word in listed if len(word) >= _SHORTEST_RARE_WORD and word.islower())
    names = (word for word in frequencies(code) if word[3:] and word not in listed)  # "mach"
    return frozenset(filter(str.isalpha, chain(rare, names))).union(tagged_words())
