"""How common a word is in general use, in a course's language."""

import math

from lecturesearch.languages.language import log_frequency

_EVERYDAY = math.log(4e-5)  # "method" and "rule" are commoner, and "binary" is rarer


def log_usage(word: str, language: str) -> float:
    """The log of a word's share of general use, in a language such as "en" or "pt-BR"."""
    return log_frequency(word, language.partition("-")[0])


def is_everyday(word: str, language: str) -> bool:
    """Whether a word is common outside any subject."""
    return log_usage(word, language) > _EVERYDAY
