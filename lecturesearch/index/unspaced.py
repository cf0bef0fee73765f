"""Find the words of a query that has no spaces. templates/search/unspaced.js mirrors this file."""

from itertools import groupby

from lecturesearch.text.lexicon import Lexicon
from lecturesearch.text.script import CHINESE

LONGEST_RUN = 12  # characters that may be one word


def whole_words(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Read "模 型" as one word, taking the longest that the course has from left to right."""
    closed: list[str] = []
    start = 0
    while start < len(typed):
        runs = (typed[start : start + length] for length in range(LONGEST_RUN, 1, -1))
        run = next((run for run in runs if _is_word("".join(run), lexicon)), [typed[start]])
        closed.append("".join(run))
        start += len(run)
    return _with_unknown_words_whole(closed, lexicon)


def _with_unknown_words_whole(typed: list[str], lexicon: Lexicon) -> list[str]:
    """The characters of a word that the course lacks are not worth finding one by one."""

    def is_unknown(word: str) -> bool:
        return not _is_word(word, lexicon)

    def is_scrap(word: str) -> bool:
        is_character = len(word) == 1 and CHINESE.match(word) is not None
        return is_character and (is_unknown(word) or word in lexicon.senses)

    whole = []
    for are_scraps, group in groupby(typed, is_scrap):
        run = list(group)
        whole += ["".join(run)] if are_scraps and any(map(is_unknown, run)) else run
    return whole


def _is_word(text: str, lexicon: Lexicon) -> bool:
    is_framing = text in lexicon.rules.leading or text in lexicon.rules.trailing
    return CHINESE.fullmatch(text) is not None and (text in lexicon.lemmas or is_framing)
