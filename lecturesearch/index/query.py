"""From what a student types to what is looked up. templates/search/query.js mirrors this file."""

import re
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import normalize

from lecturesearch.errors import UsageError
from lecturesearch.index.correction import correct, finish_key_term
from lecturesearch.index.unspaced import whole_words
from lecturesearch.model import LONGEST_TERM
from lecturesearch.text.lexicon import Lexicon
from lecturesearch.text.notation import symbols, wordings
from lecturesearch.text.script import has_syllables
from lecturesearch.text.tokens import words

MAX_WORDS = 100  # each Chinese character counts as one
MAX_CHARACTERS = 1000
TOO_LONG = f"A query may have at most {MAX_WORDS} words and {MAX_CHARACTERS} characters."
QUOTES = '["“”„«»「」『』＂]'
LONGEST_FORMULA = 6  # words; a longer query is not looked for as one
PHRASE_SHARE = 0.2  # of its weight, since a phrase's words count too
UNKNOWN_WEIGHT = 80  # of a word that has no sense


class Part(NamedTuple):
    """A word, phrase or symbol of a query that has a sense, and the loose words that it spans."""

    key: str
    weight: float
    start: int = 0
    end: int = 0


class Query(NamedTuple):
    """A query once it is folded, corrected and split into exact phrases and loose words."""

    phrases: list[list[str]]  # in quotes
    loose: list[str]  # without a question's frame
    content: dict[int, str]  # by place, the loose words that a hit should have, as typed
    parts: list[Part]
    whole: list[Part]  # those that stand for the whole query
    weight: float  # of the parts, and of the words that have none
    wordings: list[list[str]]  # how it may run, as a formula or as a line remembered
    is_literal: bool  # its wordings may be said where its parts are not
    corrected: str | None  # the whole query, if a word of it was changed
    suggested: str | None  # the whole query, if a real word of it may be a typo


def parse(text: str, lexicon: Lexicon, *, as_typed: bool = False) -> Query:
    """The typed text as a query. Raises `UsageError` if it is too long.

    Quotes in pairs mark exact phrases. With `as_typed`, no word is corrected.
    """
    phrases, unquoted = _quoted(text, lexicon)
    plain, *others = _read_aloud(unquoted, lexicon)
    sources, written = _sources(unquoted, plain, lexicon), list(dict.fromkeys(symbols(text)))
    typed = whole_words(plain, lexicon)
    meant, suggested = (typed, typed) if as_typed else _guessed(typed, sources, lexicon)

    start, end = _subject(meant, lexicon, keep=0 if phrases or written else 1)
    loose, frame_after = meant[start:end], len(meant) - end
    run = words(" ".join(loose))
    # Alone, the "2" of "CO2" would find every other 2.
    scraps = {at for at, word in enumerate(loose) if word in sources and len(word) == 1}
    parts = [
        one for one in _parts(loose, lexicon) if one.end > one.start + 1 or one.start not in scraps
    ]
    content = {
        at: sources.get(word, word)
        for at, word in enumerate(loose)
        if at not in scraps and not _is_idle(word, lexicon)
    }
    unknown = [at for at in content if not _spans(parts, at)]
    whole = [part for part in parts if part.end - part.start == len(loose)]
    for symbol in filter(lexicon.senses.__contains__, written):
        parts.append(Part(symbol, lexicon.senses[symbol].weight))
        if _read_aloud(symbol, lexicon)[0] == loose:
            whole.append(parts[-1])
    for phrase in phrases:
        parts += [
            Part(one.key, one.weight) for one in _parts(whole_words(phrase, lexicon), lexicon)
        ]

    has_notation = bool(written or (others and meant == plain)) and len(loose) <= LONGEST_FORMULA
    if has_notation:
        runs = [run, *(one[start : len(one) - frame_after] for one in others)]
    else:  # a question is seldom a line remembered
        runs = [] if set(meant[:1]) & set(lexicon.rules.asking) else [words(" ".join(meant))]
    is_all_idle = run and not (phrases or parts or content or has_notation)
    return Query(
        phrases=[run] if is_all_idle else phrases,
        loose=loose,
        content=content,
        parts=parts,
        whole=whole,
        weight=sum(part.weight for part in parts) + UNKNOWN_WEIGHT * len(unknown),
        wordings=[one for one in runs if one],
        is_literal=has_notation or (has_syllables(unquoted) and not whole),
        corrected=_shown(phrases, meant) if meant != typed else None,
        suggested=_shown(phrases, suggested) if suggested != meant else None,
    )


def _quoted(text: str, lexicon: Lexicon) -> tuple[list[list[str]], str]:
    """The folded words of each phrase in quotes, and the rest of the text."""
    if len(text) > MAX_CHARACTERS or len(words(text)) > MAX_WORDS:
        raise UsageError(TOO_LONG)
    pieces = re.split(QUOTES, text)
    if len(pieces) % 2 == 0:
        pieces[-2:] = [" ".join(pieces[-2:])]
    return [one for one in map(lexicon.folded_words, pieces[1::2]) if one], " ".join(pieces[::2])


def _read_aloud(text: str, lexicon: Lexicon) -> list[list[str]]:
    return list(map(lexicon.folded_words, wordings(text, lexicon.rules.readings)))


def _sources(text: str, plain: list[str], lexicon: Lexicon) -> dict[str, str]:
    """The words that reading aloud brought in, each with what was typed for it."""
    new = set(plain) - set(lexicon.folded_words(text))
    pieces = text.split() if new else []
    return {word: one for one in pieces for word in _read_aloud(one, lexicon)[0] if word in new}


def _shown(phrases: list[list[str]], loose: list[str]) -> str:
    quoted = [f'"{" ".join(phrase)}"' for phrase in phrases]
    return normalize("NFC", " ".join(quoted + loose))  # folding takes Hangul apart


def _parts(typed: list[str], lexicon: Lexicon) -> list[Part]:
    """What to look up for these words: the longest phrases that the course has, and each word."""
    parts: list[Part] = []
    for start in range(len(typed)):
        for end in range(len(typed), max([start + 1, *(part.end for part in parts)]), -1):
            if (key := lexicon.key(typed[start:end])) in lexicon.senses:
                parts.append(Part(key, PHRASE_SHARE * lexicon.senses[key].weight, start, end))
                break
    for at, word in enumerate(typed):
        counts = len(typed) == 1 or word not in lexicon.rules.idle
        if counts and (key := lexicon.key([word])) in lexicon.senses:
            parts.append(Part(key, lexicon.senses[key].weight, at, at + 1))
    return parts


def _spans(parts: list[Part], at: int) -> bool:
    return any(part.start <= at < part.end for part in parts)


def _is_idle(word: str, lexicon: Lexicon) -> bool:
    """Whether a word is too common, or too much a part of asking, to be looked for by itself."""
    if word in lexicon.stop_words or word in lexicon.rules.idle:
        return True
    return word in lexicon.lemmas and lexicon.lemmas[word] not in lexicon.senses


def _guessed(
    typed: list[str], spare: Collection[str], lexicon: Lexicon
) -> tuple[list[str], list[str]]:
    """The words corrected, and the words as they would be if real ones were corrected too."""
    if lexicon.key(typed) not in lexicon.senses and not spare:
        typed = finish_key_term(typed, lexicon)
    unknown = {word for word in _unsaid(typed, lexicon) if word not in lexicon.lemmas}
    meant = correct(typed, unknown.difference(spare), lexicon)
    if len(meant) > LONGEST_TERM:  # then an unsaid word is likelier the student's own than a slip
        return meant, meant
    suggested = correct(
        meant, set(_unsaid(meant, lexicon)).difference(spare), lexicon, even_real=True
    )
    is_empty = all(
        word in lexicon.stop_words + lexicon.rules.idle for word in set(suggested) - set(meant)
    )
    return meant, meant if is_empty else suggested


def _unsaid(typed: list[str], lexicon: Lexicon) -> list[str]:
    rules = lexicon.rules
    said = [part for part in _parts(typed, lexicon) if lexicon.senses[part.key].depth]
    return [
        word
        for at, word in enumerate(typed)
        if not _spans(said, at)
        and not (
            _is_idle(word, lexicon) or word.isdecimal() or word in rules.leading + rules.trailing
        )
    ]


def _subject(typed: list[str], lexicon: Lexicon, *, keep: int) -> tuple[int, int]:
    """The range without framing words at the ends. It has `keep` words, and cuts into no phrase."""
    rules = lexicon.rules
    is_question = any(word in rules.asking for word in typed)
    leading, trailing = (rules.leading, rules.trailing) if is_question else (rules.articles, [])
    phrases = [part for part in _parts(typed, lexicon) if part.end - part.start > 1]
    in_phrases = {at for part in phrases for at in range(part.start, part.end)}
    start, end = 0, len(typed)
    while end - start > keep and typed[start] in leading and start not in in_phrases:
        start += 1
    if "do" in typed or "does" in typed:  # then the last word is a verb: "how does a lens work"
        in_phrases = set()
    while end - start > keep and typed[end - 1] in trailing and end - 1 not in in_phrases:
        end -= 1
    return start, end
