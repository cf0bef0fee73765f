"""From what a student types to what is looked up. templates/search/query.js mirrors this file."""

import re
from typing import NamedTuple

from lecturesearch.errors import UsageError
from lecturesearch.index.correction import correct
from lecturesearch.index.unspaced import LONGEST_RUN, whole_words
from lecturesearch.model import LONGEST_TERM
from lecturesearch.text.lexicon import Lexicon, Sense
from lecturesearch.text.tokens import words

MAX_WORDS = 100  # each Chinese character counts as one
MAX_CHARACTERS = 1000
TOO_LONG = f"A query may have at most {MAX_WORDS} words and {MAX_CHARACTERS} characters."
QUOTES = '["“”„«»「」『』＂]'
UNFINISHED_LETTERS = 3  # a last word this short may be a word, and still be the start of another


class QueryPart(NamedTuple):
    """A word or phrase of the query, and the places of the words that it stands for."""

    sense: Sense
    places: set[int]
    is_phrase: bool


class Query(NamedTuple):
    """A query once it is folded, corrected and split into exact phrases and loose words."""

    phrases: list[list[str]]  # in quotes
    loose: list[str]  # without a question's frame
    is_question: bool
    corrected: str | None  # the whole query, if a word of it was changed

    @property
    def verbatim(self) -> list[str]:
        """The loose words as the index has them, with Chinese in single characters."""
        return words(" ".join(self.loose))


def parse(text: str, lexicon: Lexicon) -> Query:
    """The typed text as a query. Raises `UsageError` if it is too long.

    Quotes in pairs mark exact phrases. All other punctuation only parts words.
    """
    if len(text) > MAX_CHARACTERS or len(words(text)) > MAX_WORDS:
        raise UsageError(TOO_LONG)
    spoken = text.replace(" & ", " and ")
    pieces = [lexicon.folded_words(piece) for piece in re.split(QUOTES, spoken)]
    if len(pieces) % 2 == 0:
        pieces[-2:] = [pieces[-2] + pieces[-1]]
    phrases = [piece for piece in pieces[1::2] if piece]
    typed = close_up([word for piece in pieces[::2] for word in piece], lexicon)
    rules = lexicon.rules
    is_question = any(word in rules.asking for word in typed)
    leading = rules.leading if is_question else rules.articles
    trailing = rules.trailing if is_question else []
    meant = correct(_finish_key_term(typed, lexicon), lexicon, spare=leading + trailing)
    shown = " ".join([*(f'"{" ".join(phrase)}"' for phrase in phrases), *meant])
    subject = _trim(meant, leading, trailing, lexicon, keep=0 if phrases else 1)
    return Query(phrases, subject, is_question, shown if meant != typed else None)


def parts(typed: list[str], lexicon: Lexicon) -> list[QueryPart]:
    """What to look up for these words: the longest phrases that the course has, and each word."""
    lemmas = [lexicon.lemmas.get(word, word) for word in typed]
    phrases: list[QueryPart] = []
    for start in range(len(lemmas)):
        for end in range(len(lemmas), start + 1, -1):  # a renamed term may be of any length
            key = " ".join(lemmas[start:end])
            if key in lexicon.senses and not any(end - 1 in part.places for part in phrases):
                phrases.append(QueryPart(lexicon.senses[key], set(range(start, end)), True))
    known = ((place, lemma) for place, lemma in enumerate(lemmas) if lemma in lexicon.senses)
    return phrases + [QueryPart(lexicon.senses[lemma], {place}, False) for place, lemma in known]


def _in_phrases(typed: list[str], lexicon: Lexicon) -> set[int]:
    return {place for part in parts(typed, lexicon) if part.is_phrase for place in part.places}


def _trim(
    typed: list[str], leading: list[str], trailing: list[str], lexicon: Lexicon, *, keep: int
) -> list[str]:
    """Take framing words off both ends, but leave `keep` words and cut into no phrase."""
    in_phrases = _in_phrases(typed, lexicon)
    start, end = 0, len(typed)
    while end - start > keep and typed[start] in leading and start not in in_phrases:
        start += 1
    if "do" in typed or "does" in typed:  # then the last word is a verb: "how does a lens work"
        in_phrases = set()
    while end - start > keep and typed[end - 1] in trailing and end - 1 not in in_phrases:
        end -= 1
    return typed[start:end]


def _finish_key_term(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Read "marginal c" as "marginal cost", even though the course has the word "c"."""
    last = len(typed) - 1
    if last < 1 or len(typed[last]) > UNFINISHED_LETTERS or last in _in_phrases(typed, lexicon):
        return typed
    for start in range(max(0, len(typed) - LONGEST_TERM), last):
        begun = " ".join(typed[start:])
        for term in lexicon.key_terms:
            if term.startswith(begun):
                return typed[:start] + term.split(" ")
    return typed


def close_up(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Read "data base", "d n a" and "模 型" as one word, where the course has that word."""
    typed = whole_words(typed, lexicon)
    closed: list[str] = []
    start = 0
    while start < len(typed):
        runs = (typed[start : start + length] for length in range(LONGEST_RUN, 1, -1))
        run = next((run for run in runs if _is_one_word(run, lexicon)), typed[start : start + 1])
        closed.append("".join(run))
        start += len(run)
    return closed


def _is_one_word(run: list[str], lexicon: Lexicon) -> bool:
    joined = "".join(run)
    lemmas = [lexicon.lemmas.get(word, word) for word in run]
    has_stop_word = any(
        word in lexicon.lemmas and lexicon.lemmas[word] not in lexicon.senses for word in run
    )
    is_spelled_out = len(run) > 2 and all(len(word) == 1 for word in run)
    return (
        joined in lexicon.lemmas
        and " ".join(lemmas) not in lexicon.senses
        and not joined.isdecimal()
        and (is_spelled_out or not has_stop_word)
    )
