"""Replace words that the course never says. templates/search/correction.js mirrors this file."""

from collections.abc import Collection, Iterator

from lecturesearch.model import LONGEST_TERM
from lecturesearch.text.lexicon import Lexicon

SHORTEST_BASE = 3  # letters left when an ending is taken off
SHORTEST_FOR_EDITS = [4, 8]  # a word of so many letters may have one typo, or two


def correct(typed: list[str], lexicon: Lexicon, *, spare: Collection[str]) -> list[str]:
    """The typed words, with each unknown one replaced by the likeliest that the course has.

    A word is judged with its neighbours first. Numbers and the words in `spare` are left alone.
    """
    words = list(typed)
    at = 0
    while at < len(words):
        word = words[at]
        if word not in lexicon.lemmas and word not in spare and not word.isdecimal():
            for start, end, guess in _guesses(words, at, lexicon):
                words[start:end] = guess.split(" ")
                at = start + guess.count(" ")
                break
        at += 1
    return words


def _guesses(words: list[str], at: int, lexicon: Lexicon) -> Iterator[tuple[int, int, str]]:
    known, unfinished = set(lexicon.vocabulary), at == len(words) - 1
    for start, end in _runs_around(at, len(words)):
        text = " ".join(words[start:end])
        for guess in _alike(text, lexicon, known, unfinished=unfinished):
            yield start, end, guess


def _runs_around(at: int, count: int) -> Iterator[tuple[int, int]]:
    for length in range(LONGEST_TERM, 0, -1):
        for start in range(max(0, at - length + 1), min(at, count - length) + 1):
            yield start, start + length


def _alike(text: str, lexicon: Lexicon, known: set[str], *, unfinished: bool) -> Iterator[str]:
    """What `text` may stand for: another form, a phrase run together, a completion, a typo."""
    vocabulary = lexicon.vocabulary
    yield from (form for form in _other_forms(text, lexicon.rules.endings) if form in known)
    yield from (entry for entry in vocabulary if entry.replace(" ", "") == text)
    if unfinished:
        completions = (entry for entry in vocabulary if entry.startswith(text))
        yield from (entry for entry in completions if " " not in entry[len(text) :])
    yield from _near(text, vocabulary, 1)
    if " " not in text:  # two typos would too often reach from one phrase to another
        yield from _near(text, vocabulary, 2)


def _other_forms(text: str, endings: list[list[str]]) -> list[str]:
    bases = [text.removesuffix(end) + stub for end, stub in endings if text.endswith(end)]
    bases = [base for base in [text, *bases] if len(base) >= SHORTEST_BASE]
    swaps = [(base, end, stub) for base in bases for end, stub in endings if base.endswith(stub)]
    return bases + [base.removesuffix(stub) + end for base, end, stub in swaps]


def _near(text: str, vocabulary: list[str], edits: int) -> Iterator[str]:
    if len(text) >= SHORTEST_FOR_EDITS[edits - 1]:
        near = (entry for entry in vocabulary if abs(len(entry) - len(text)) <= edits)
        yield from (entry for entry in near if _within(text, entry, edits))


def _within(one: str, other: str, edits: int) -> bool:
    """Whether so many insertions, deletions, substitutions or swaps turn one into the other."""
    if one == other or edits == 0:
        return one == other
    if one[:1] == other[:1]:
        return _within(one[1:], other[1:], edits)
    edits -= 1
    return (
        _within(one[1:], other[1:], edits)
        or _within(one[1:], other, edits)
        or _within(one, other[1:], edits)
        or (one[1::-1] == other[:2] and _within(one[2:], other[2:], edits))
    )
