"""Mend the words that recognition got wrong."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import accumulate

from lecturesearch.config.mistakes import mistake
from lecturesearch.model import Cue, Problem
from lecturesearch.text.script import HAN, has_chinese, joined, spaced

_LETTER = rf"[^\W{HAN}]"
_SENTENCE_ENDS = (". ", "? ", "! ")


def replaced(cues: list[Cue], replacements: Mapping[str, str]) -> list[Cue]:
    """The cues with the words in `[replace]` mended."""
    if not replacements:
        return cues
    pieces = spaced([cue.text for cue in cues])
    speech, starts = "".join(pieces), list(accumulate(map(len, pieces), initial=0))
    for wrong, found in reversed(list(_matches(speech, replacements))):
        right = replacements[wrong]
        opens_sentence = not found.start() or speech.endswith(_SENTENCE_ENDS, 0, found.start())
        if opens_sentence and found[0][0].isupper() and right.islower():
            right = right[0].upper() + right[1:]
        first, last = (bisect_right(starts, at) - 1 for at in (found.start(), found.end() - 1))
        before, after = (
            pieces[first][: found.start() - starts[first]],
            pieces[last][found.end() - starts[last] :],
        )
        glued, space, rest = after.partition(" ") if first < last else (after, "", "")
        pieces[first : last + 1] = [before + right + glued + space, *[""] * (last - first)]
        pieces[last] += rest
    texts = (" ".join(piece.split()) for piece in pieces)
    mended = [cue._replace(text=text) for cue, text in zip(cues, texts, strict=True) if text]
    return mended if any(re.search(r"[^\W_]", cue.text) for cue in mended) else cues


def unused_replacements(lectures: Iterable[list[Cue]], wrongs: Collection[str]) -> list[Problem]:
    """A problem for each word in `[replace]` that no transcript has."""
    speeches = (joined(cue.text for cue in cues) for cues in lectures)
    used = {wrong for speech in speeches for wrong, _ in _matches(speech, wrongs)}
    advice = "is in no transcript; spell it as the transcript does, or delete the line"
    return [mistake("replace", f"{wrong!r} {advice}") for wrong in wrongs if wrong not in used]


def _matches(speech: str, wrongs: Collection[str]) -> Iterator[tuple[str, re.Match[str]]]:
    """With either apostrophe, and in either Chinese script."""
    alike = {"’": "'"}
    if has_chinese("".join(wrongs)):
        from lecturesearch.languages.chinese import simplified_letters  # slow to import

        alike |= simplified_letters()
    same, longest_first = str.maketrans(alike), sorted(wrongs, key=len, reverse=True)
    pattern = "|".join(
        f"({_whole(' '.join(one.translate(same).split()))})" for one in longest_first
    )
    for found in re.finditer(pattern, speech.translate(same), re.IGNORECASE):
        yield longest_first[(found.lastindex or 1) - 1], found


def _whole(words: str) -> str:
    opening = f"(?<!{_LETTER})" if re.match(_LETTER, words) else ""
    return opening + re.escape(words) + (f"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else "")
