"""Find the words of a query in Chinese, Japanese or Korean, which comes as single characters.

The browser has no analyser, so both sides look the words up. templates/search/unspaced.js mirrors
this file.
"""

import re
from itertools import groupby

from lecturesearch.text.lexicon import Lexicon
from lecturesearch.text.script import SYLLABLES

LONGEST_RUN = 16  # characters that may be one word
_SHORT_LOAN = "(?:[ァ-ー][\u3099\u309a]?){1,3}"  # katakana that turns up in other words by chance
_UNKNOWN_COST = 2  # of a character that is no word, where a word costs 1


def whole_words(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Read "模 型" as one word: the characters make as few of the course's words as they can."""
    if "".join(typed).isascii():
        return typed
    # For the first 0, 1, 2... characters, the least cost and its words.
    best: list[tuple[int, list[str]]] = [(0, [])]
    for end in range(1, len(typed) + 1):
        ways = []
        for start in range(max(0, end - LONGEST_RUN), end):  # in a tie, the longest last word wins
            (cost, before), word = best[start], "".join(typed[start:end])
            if _is_word(word, lexicon):
                ways.append((cost + 1, [*before, word]))
            elif start == end - 1:
                ways.append((cost + _UNKNOWN_COST, [*before, word]))
        best.append(min(ways, key=lambda way: way[0]))
    return _with_unknown_words_whole(best[-1][1], set(typed), lexicon)


def _with_unknown_words_whole(words: list[str], single: set[str], lexicon: Lexicon) -> list[str]:
    """The characters of a word that the course lacks are not worth finding one by one."""

    def is_unknown(word: str) -> bool:
        return not _is_word(word, lexicon)

    def is_scrap(word: str) -> bool:
        if re.fullmatch(_SHORT_LOAN, word):
            return True
        is_character = word in single and re.fullmatch(SYLLABLES, word) is not None
        return is_character and (is_unknown(word) or lexicon.lemmas.get(word) in lexicon.senses)

    whole = []
    for are_scraps, group in groupby(words, is_scrap):
        run = list(group)
        whole += ["".join(run)] if are_scraps and any(map(is_unknown, run)) else run
    return whole


def _is_word(text: str, lexicon: Lexicon) -> bool:
    is_framing = text in lexicon.rules.leading or text in lexicon.rules.trailing
    return re.fullmatch(SYLLABLES, text) is not None and (is_framing or text in lexicon.lemmas)
