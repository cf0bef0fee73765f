"""Guess at words that the course never says. templates/search/correction.js mirrors this file."""

from collections.abc import Collection, Iterator

from lecturesearch.model import LONGEST_TERM
from lecturesearch.text.lexicon import Lexicon

SHORTEST_BASE = 3  # letters left when an ending is taken off, or typed of a word to complete
SHORTEST_REAL_BASE = 5  # for a real word, or "bees" would be a form of "being"
SHORTEST_INITIALS = 3  # two match by chance, and are only suggested
SHORTEST_FOR_EDITS = [4, 8]  # a word of so many letters may have one typo, or two
UNFINISHED_LETTERS = 3  # a last word this short may be a word, and still be the start of another


def correct(
    typed: list[str], doubtful: Collection[str], lexicon: Lexicon, *, even_real: bool = False
) -> list[str]:
    """The typed words, with each doubtful one replaced by the likeliest that the course has.

    A word is judged with its neighbours first. A real word gives way only to another form of
    itself, unless `even_real`.
    """
    words = list(typed)
    at = 0
    while at < len(words):
        if words[at] in doubtful:
            for start, end, guess in _guesses(words, at, lexicon, even_real):
                words[start:end] = guess.split(" ")
                at = start + guess.count(" ")
                break
        at += 1
    return words


def finish_key_term(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Read "marginal c" as "marginal cost", even though the course has the word "c"."""
    if 1 < len(typed) <= LONGEST_TERM and len(typed[-1]) <= UNFINISHED_LETTERS:
        begun = " ".join(typed)
        return next((one for one in lexicon.key_terms if one.startswith(begun)), begun).split(" ")
    return typed


def _is_real(word: str, lexicon: Lexicon) -> bool:
    from lecturesearch.languages.dictionary import real_words  # slow, and seldom needed

    return any(word in real_words(code) for code in lexicon.languages)


def _guesses(
    words: list[str], at: int, lexicon: Lexicon, even_real: bool
) -> Iterator[tuple[int, int, str]]:
    known, is_last = set(lexicon.vocabulary), at == len(words) - 1
    may_be_typo = even_real or not _is_real(words[at], lexicon)
    shortest = SHORTEST_BASE if may_be_typo else SHORTEST_REAL_BASE
    for start, end in _runs_around(at, len(words)):
        text = " ".join(words[start:end])
        forms = _other_forms(text, lexicon.rules.endings, shortest)
        yield from ((start, end, form) for form in forms if form in known)
        if may_be_typo:
            if even_real or len(text) >= SHORTEST_INITIALS:
                yield from (
                    (start, end, one) for one in lexicon.key_terms if text in _initials(one)
                )
            yield from ((start, end, one) for one in _alike(text, lexicon.vocabulary, is_last))


def _runs_around(at: int, count: int) -> Iterator[tuple[int, int]]:
    for length in range(LONGEST_TERM, 0, -1):
        for start in range(max(0, at - length + 1), min(at, count - length) + 1):
            yield start, start + length


def _initials(term: str) -> list[str]:
    """The initials of a phrase, with and without its little words."""
    words = term.split(" ")
    both = ["".join(word[0] for word in words if len(word) > least) for least in (0, 2)]
    return [initials for initials in both if len(initials) > 1]


def _alike(text: str, vocabulary: list[str], is_last: bool) -> Iterator[str]:
    """What `text` may stand for: a phrase run together, a completion, a typo."""
    begun = (entry for entry in vocabulary if len(text) >= SHORTEST_BASE and entry.startswith(text))
    completions = [entry for entry in begun if " " not in entry[len(text) :]]
    yield from (entry for entry in vocabulary if entry.replace(" ", "") == text)
    yield from completions if is_last else []
    yield from _near(text, vocabulary, 1)
    if " " not in text:  # two typos would too often reach from one phrase to another
        yield from completions
        yield from (entry for entry in _near(text, vocabulary, 2) if entry[0] == text[0])


def _other_forms(text: str, endings: list[list[str]], shortest: int) -> list[str]:
    bases = [text.removesuffix(end) + stub for end, stub in endings if text.endswith(end)]
    bases = [base for base in [text, *bases] if len(base) >= shortest]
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
