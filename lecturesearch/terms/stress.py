"""Prosody as columns for the second stage: how the lecturer said each candidate at first."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from lecturesearch.model import Segment
from lecturesearch.terms.arrays import Floats, Ints
from lecturesearch.terms.candidates import Candidates

_CONTENDERS_PER_BAD_EXAMPLE = 4


class TextSpan(NamedTuple):
    """A range of characters in the segment with this number."""

    segment: int
    start: int
    end: int


class ProsodyReader(Protocol):
    """Measures how stretches of a course's text were said."""

    lectures: set[str]  # that have sound
    max_terms: int  # how many contenders there is time for

    def __call__(self, segments: Sequence[Segment], spans: Sequence[TextSpan]) -> Floats:
        """A row of features for each span; NaN where it could not be heard."""


def stress(
    candidates: Candidates, contenders: Ints, bad: Ints, prosody: ProsodyReader | None
) -> Floats:
    """The prosodic features, a row for each candidate, or no columns if nothing can be heard.

    Listening is slow, so it goes to the `contenders` nearest their middle, which is where the key
    terms end, and to a sample of the `bad` examples; each at its first mention, if that has sound.
    Everything else is 0, and so is the mean of the contenders in each recording: having sound
    neither lifts nor lowers a lecture's terms as a whole.
    """
    corpus, first = candidates.corpus, candidates.first_mention
    lectures = prosody.lectures if prosody else ()
    has_sound = np.array([segment.lecture in lectures for segment in corpus.segments])
    is_audible = has_sound[corpus.segment[candidates.position[first]]]
    from_middle = np.abs(np.arange(len(contenders)) - (len(contenders) - 1) / 2)
    contenders = contenders[np.argsort(from_middle, kind="stable")]
    contenders, bad = contenders[is_audible[contenders]], bad[is_audible[bad]]
    if prosody is None or not len(contenders):
        return np.zeros((len(candidates), 0))
    contenders = contenders[: prosody.max_terms]
    step = max(1, _CONTENDERS_PER_BAD_EXAMPLE * len(bad) // len(contenders))
    owner = np.concatenate([contenders, bad[::step]])
    contends = np.arange(len(owner)) < len(contenders)

    start, last = candidates.position[first[owner]], candidates.last_word[first[owner]]
    places = np.column_stack([corpus.segment[start], corpus.start[start], corpus.end[last]])
    heard = prosody(corpus.segments, [TextSpan(*place) for place in places.tolist()])
    was_heard, lecture = np.isfinite(heard).all(axis=1), corpus.lecture[start]
    centred = np.zeros_like(heard)
    for number in np.unique(lecture[was_heard & contends]):
        here = was_heard & (lecture == number)
        centred[here] = heard[here] - heard[here & contends].mean(axis=0)
    columns = np.zeros((len(candidates), heard.shape[1]))
    spread = np.sqrt(np.square(centred).sum(axis=0) / max(1, int(was_heard.sum())))
    columns[owner] = centred / spread.clip(1e-6)
    return columns
