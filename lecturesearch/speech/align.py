"""Finding English words, and their phones, in a short excerpt, with PocketSphinx."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from lecturesearch.speech.decode import RATE, Samples
from lecturesearch.speech.pronounce import pronunciations

_FRAME = 0.01  # seconds
_PHONES = "AA AE AH AO AY B D EH ER EY F G HH IH IY K L M N OW P R S SH T UW V W Z".split()
_OTHER_SPEECH = 1e-6  # the chance of a phone outside the text; less lets the text fit anything
# Narrower beams drop the path that waits through other speech for the text to begin.
_ALIGNING = {"beam": 1e-200, "pbeam": 1e-200, "wbeam": 1e-200, "topn": 2}
_SPOTTING = {"beam": 1e-60, "pbeam": 1e-60, "wbeam": 1e-40}
_TRANSCRIBING = {"fwdflat": False, "maxhmmpf": 3000}  # rough, and quick

_Step = tuple[int, int, float, str]  # from, to, chance, what is said


class Unit(NamedTuple):
    """A phone or a syllable, with its times in seconds. `word` is the index of its word."""

    word: int
    name: str
    start: float
    end: float


def can_align(language: str) -> bool:
    """Whether this module works for a language: it is English, and PocketSphinx is installed."""
    return language.lower().partition("-")[0] == "en" and find_spec("pocketsphinx") is not None


def align(samples: Samples, words: Sequence[str], needed: range) -> list[Unit]:
    """Find when each phone of `words` is said in the samples, by forced alignment.

    The result covers the words whose indexes are `needed`, and as many around them as were said.
    It is empty if the needed ones are not found. Captions are early or late, and paraphrase, so
    other speech may come before and after.
    """
    before, after = 0, len(words)  # state i of the grammar comes before word i
    steps = [
        (source, target, 1.0, f"w{i}")
        for i in range(len(words))
        for source in sorted({i, before if i <= needed.start else i})
        for target in sorted({i + 1, after if i + 1 >= needed.stop else i + 1})
    ]
    for ends in [(before, before), (before, after), (after, after)]:
        steps += [(*ends, _OTHER_SPEECH, phone) for phone in _PHONES]
    decoder = _grammar_decoder(words, steps, before, after, _ALIGNING)
    if needed.start not in _words_heard(decoder, samples):
        return []
    try:
        decoder.set_alignment()
        _process(decoder, samples)
    except RuntimeError:  # the second pass found no way through
        return []
    return [
        Unit(index, phone.name, phone.start * _FRAME, (phone.start + phone.duration) * _FRAME)
        for word in decoder.get_alignment()
        if (index := _index(word.name)) is not None
        for phone in word
    ]


def spot_words(samples: Samples, vocabulary: Sequence[str]) -> list[str]:
    """Recognise the samples with only the words of `vocabulary`, and return them as heard."""
    steps = [(0, 0, 1e-6, f"w{i}") for i in range(len(vocabulary))]
    return [
        vocabulary[i]
        for i in _words_heard(_grammar_decoder(vocabulary, steps, 0, 0, _SPOTTING), samples)
    ]


def transcribe(excerpts: Iterable[Samples]) -> Iterator[list[tuple[str, float]]]:
    """Recognise each excerpt of a second or more, and yield its words with their probabilities."""
    decoder = _new_decoder(**_TRANSCRIBING)
    for samples in excerpts:
        if len(samples) >= RATE:
            _process(decoder, samples)
            parts = (part for part in decoder.seg() or [] if part.word[0] not in "<[")  # not noises
            yield [(part.word.partition("(")[0], part.prob) for part in parts]


def _new_decoder(**options: object) -> Any:
    from pocketsphinx import Decoder  # not on every platform

    return Decoder(samprate=RATE, loglevel="FATAL", **options)


def _grammar_decoder(
    words: Sequence[str], steps: list[_Step], first: int, last: int, search: dict[str, float]
) -> Any:
    """A new one each time, since a decoder adapts to what it has heard."""
    decoder = _new_decoder(lm=None, dict=None, bestpath=False, **search)
    for phone in _PHONES:
        decoder.add_word(phone, phone, update=False)
    for i, word in enumerate(words):
        for n, phones in enumerate(pronunciations(word), 1):
            decoder.add_word(f"w{i}" if n == 1 else f"w{i}({n})", phones, update=False)
    decoder.add_fsg("text", decoder.create_fsg("text", first, last, steps))
    decoder.activate_search("text")
    return decoder


def _words_heard(decoder: Any, samples: Samples) -> list[int]:
    if len(samples) < RATE / 10:
        return []
    _process(decoder, samples)
    return [index for part in decoder.seg() or [] if (index := _index(part.word)) is not None]


def _process(decoder: Any, samples: Samples) -> None:
    decoder.start_utt()
    decoder.process_raw((samples * 32767).astype(np.int16).tobytes(), full_utt=True)
    decoder.end_utt()


def _index(name: str) -> int | None:
    return int(name[1:].partition("(")[0]) if name.startswith("w") else None
