"""Whether an English text with no times holds a recording's very words, and not only its gist."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from lecturesearch.model import Cue
from lecturesearch.speech.align import transcribe
from lecturesearch.speech.decode import excerpt
from lecturesearch.text.tokens import fold, words

_Word = TypeVar("_Word")

_ORDER = (4, 1, 6, 3, 5, 2, 7, 0)  # of the recording's eighths, each of which has a probe
_PROBE_LENGTH = 8  # seconds
_SURE = 0.3  # the recogniser's chance for a word
_FEWEST_SURE = 40  # triples of words, to judge by
_CLEAR = 0.38  # the share of triples that are sure; under it, even those are often wrong
_FEWEST_FOUND = 15  # triples
_TRANSCRIPT, _NO_TRANSCRIPT = 0.3, 0.15  # the share of sure triples that are in the text


def is_verbatim(path: Path, length: float, cues: Sequence[Cue]) -> bool | None:
    """Whether the cues' text is what the recording says, word for word; `None` if in doubt.

    Runs of three words that are clearly heard in excerpts are looked for in the text.
    """
    written = _triples([fold(word) for cue in cues for word in words(cue.text)])
    part = length / len(_ORDER)
    size = min(part, _PROBE_LENGTH)
    starts = (number * part + (part - size) / 2 for number in _ORDER)
    heard = sure = found = 0
    for count, said in enumerate(transcribe(excerpt(path, at, at + size) for at in starts), 1):
        triples = _triples([fold(word) if chance >= _SURE else None for word, chance in said])
        clear = {triple for triple in triples if None not in triple}
        heard += max(0, len(said) - 2)
        sure, found = sure + len(clear), found + len(clear & written)
        # A note may quote one passage, so several must be heard.
        if count >= 3 and found >= max(_FEWEST_FOUND, _TRANSCRIPT * sure):
            return True
    is_clear = sure >= max(_FEWEST_SURE, _CLEAR * heard)
    return False if is_clear and found < _NO_TRANSCRIPT * sure else None


def _triples(said: list[_Word]) -> set[tuple[_Word, _Word, _Word]]:
    return set(zip(said, said[1:], said[2:], strict=False))
