"""From what a student types to what is looked up. templates/search/query.js mirrors this file."""

import re
from typing import NamedTuple

from lecturesearch.errors import UsageError
from lecturesearch.index.correction import correct
from lecturesearch.model import LONGEST_TERM, Lexicon, Sense
from lecturesearch.text.tokens import fold, words

MAX_WORDS = 50
MAX_CHARACTERS = 1000
TOO_LONG = f"A query may have at most {MAX_WORDS} words and {MAX_CHARACTERS} characters."
QUOTES = '["“”„«»]'
# A query that opens with one of these is a question, and the others are then its frame.
QUESTION_OPENERS = "what how why when where who which explain define definition meaning".split()
QUESTION_FRAME = QUESTION_OPENERS + (
    "mean means meant work works explained defined difference between talk discuss say".split()
)


class Part(NamedTuple):
    """A word or phrase of the query, and the places of the words that it stands for."""

    sense: Sense
    places: set[int]
    is_phrase: bool


class Query(NamedTuple):
    phrases: list[list[str]]  # in quotes
    loose: list[str]
    corrected: str | None  # the whole query, if a word of it was changed


def parse(text: str, lexicon: Lexicon) -> Query:
    """Quotes in pairs mark exact phrases. All other punctuation only parts words."""
    if len(text) > MAX_CHARACTERS or len(words(text)) > MAX_WORDS:
        raise UsageError(TOO_LONG)
    pieces = [[fold(word) for word in words(piece)] for piece in re.split(QUOTES, text)]
    if len(pieces) % 2 == 0:
        pieces[-2:] = [pieces[-2] + pieces[-1]]
    phrases = [piece for piece in pieces[1::2] if piece]
    typed = _close_up([word for piece in pieces[::2] for word in piece], lexicon)
    loose = correct(typed, lexicon, spare=QUESTION_FRAME if _is_question(typed) else [])
    shown = " ".join([*(f'"{" ".join(phrase)}"' for phrase in phrases), *loose])
    return Query(phrases, loose, shown if loose != typed else None)


def parts(typed: list[str], lexicon: Lexicon) -> list[Part]:
    """The longest phrases that the course has, and each word that is worth looking up."""
    lemmas = [lexicon.lemmas.get(word, word) for word in typed]
    phrases: list[Part] = []
    for start in range(len(lemmas)):
        for end in range(min(start + LONGEST_TERM, len(lemmas)), start + 1, -1):
            key = " ".join(lemmas[start:end])
            if key in lexicon.senses and not any(end - 1 in part.places for part in phrases):
                phrases.append(Part(lexicon.senses[key], set(range(start, end)), True))
    places = [place for place, lemma in enumerate(lemmas) if lemma in lexicon.senses]
    if _is_question(typed):
        subject = [place for place in places if typed[place] not in QUESTION_FRAME]
        is_unheard_of = any(w not in lexicon.lemmas and w not in QUESTION_FRAME for w in typed)
        after_opener = [place for place in places if place > 0]
        places = subject if subject or is_unheard_of else after_opener[:1]  # "what is work"
    return phrases + [Part(lexicon.senses[lemmas[place]], {place}, False) for place in places]


def _is_question(typed: list[str]) -> bool:
    return len(typed) > 1 and typed[0] in QUESTION_OPENERS


def _close_up(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Read "data base" and "d n a" as one word, where the course has that word."""
    closed: list[str] = []
    start = 0
    while start < len(typed):
        runs = (typed[start : start + length] for length in range(LONGEST_TERM, 1, -1))
        run = next((run for run in runs if _is_one_word(run, lexicon)), typed[start : start + 1])
        closed.append("".join(run))
        start += len(run)
    return closed


def _is_one_word(run: list[str], lexicon: Lexicon) -> bool:
    lemmas = [lexicon.lemmas.get(word, word) for word in run]
    has_stop_word = any(
        word in lexicon.lemmas and lexicon.lemmas[word] not in lexicon.senses for word in run
    )
    is_spelled_out = len(run) > 2 and all(len(word) == 1 for word in run)
    return (
        "".join(run) in lexicon.lemmas
        and " ".join(lemmas) not in lexicon.senses
        and not "".join(run).isdecimal()
        and (is_spelled_out or not has_stop_word)
    )
