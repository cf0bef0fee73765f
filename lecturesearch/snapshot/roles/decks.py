"""Weigh the signs that a deck is a lecture's slides, once its name has pointed to the lecture."""

import re
from collections.abc import Iterator

from lecturesearch.ingest.companions import bare_name
from lecturesearch.ingest.fingerprints import overlap
from lecturesearch.ingest.names import lecture_id
from lecturesearch.ingest.reading import Reading
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.evidence import Sign, doubts_among
from lecturesearch.snapshot.roles.marks import is_private_name
from lecturesearch.snapshot.roles.subject import shared_words

_CALLED_SLIDES = re.compile(r"(?i)slide|deck|folien|diapo|投影片|幻灯片|课件")
_SAME_SPEECH = 0.5  # of the runs of words
_ON_SUBJECT, _OFF_SUBJECT = 0.3, 0.08  # of its telling words, that the lecture says
_FEWEST_SHARED, _FEWEST_TO_BE_OFF = 2, 20  # words


def deck_doubts(file: str, deck: Reading, lecture: LectureCandidate, language: str) -> str:
    """Why the deck is held back, as the rest of a sentence; nothing if it is to be published."""
    return doubts_among(list(_signs(file, deck, lecture, language)))


def is_transcript(deck: Reading, lecture: LectureCandidate) -> bool:
    """Whether a PDF is the lecture's speech over again, and not its slides."""
    speech = lecture.text.fingerprint if lecture.text else []
    return overlap(deck.fingerprint, speech).of_longer >= _SAME_SPEECH


def _signs(file: str, deck: Reading, lecture: LectureCandidate, language: str) -> Iterator[Sign]:
    has_words = re.search(r"[^\W\d]", bare_name(lecture_id(file))[1]) is not None
    if lecture_id(file) == lecture.id or has_words or _CALLED_SLIDES.search(file):
        yield Sign(2)
    else:
        yield Sign(0, f"has a name that need not mean the slides of {lecture.id}")
    if deck.layout:
        yield Sign(-3, f"is laid out as {deck.layout}")
    if is_private_name(heading := deck.slides[0].heading):
        yield Sign(-4, f'is headed "{heading}"')
    shown = " ".join(f"{heading} {text}" for _, heading, text in deck.slides)
    shared, telling = shared_words(shown, lecture.text.text if lecture.text else "", language)
    if shared >= max(_FEWEST_SHARED, _ON_SUBJECT * telling):
        yield Sign(1)
    elif telling >= _FEWEST_TO_BE_OFF and shared < _OFF_SUBJECT * telling:
        yield Sign(-2, f"is off the subject of {lecture.id}")
