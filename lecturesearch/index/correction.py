"""Replace words that the course never says. templates/search/correction.js mirrors this file."""

from collections.abc import Collection, Iterator

from lecturesearch.model import LONGEST_TERM, Lexicon

ENDINGS = [
    ("ies", "y"),
    ("ied", "y"),
    ("s", ""),
    ("es", ""),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
]
SHORTEST_FOR_EDITS = [4, 8]  # a word of so many letters may have one typo, or two


def correct(typed: list[str], lexicon: Lexicon, *, spare: Collection[str]) -> list[str]:
    """Each unknown word becomes the likeliest known one, judged first with its neighbours."""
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
    for start, end in _runs_around(at, len(words)):
        for guess in _alike(
            " ".join(words[start:end]), lexicon.vocabulary, unfinished=at == len(words) - 1
        ):
            yield start, end, guess


def _runs_around(at: int, count: int) -> Iterator[tuple[int, int]]:
    for length in range(LONGEST_TERM, 0, -1):
        for start in range(max(0, at - length + 1), min(at, count - length) + 1):
            yield start, start + length


def _alike(text: str, vocabulary: list[str], *, unfinished: bool) -> Iterator[str]:
    """Likeliest first: another form of the word, its completion, then near spellings."""
    for ending, stub in ENDINGS:
        base = text.removesuffix(ending) + stub
        if text.endswith(ending) and len(base) > 2 and base in vocabulary:
            yield base
    if unfinished:
        completions = (entry for entry in vocabulary if entry.startswith(text))
        yield from (entry for entry in completions if " " not in entry[len(text) :])
    # Two edits would too often reach from one phrase to another.
    for edits, shortest in enumerate(SHORTEST_FOR_EDITS[: 1 if " " in text else 2], start=1):
        if len(text) >= shortest:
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
