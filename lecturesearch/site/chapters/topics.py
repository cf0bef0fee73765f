"""Find where a lecture changes topic, by the words that the lecturer keeps coming back to.

A topic is taken to be a Pólya urn: it starts with the lecture's words in their usual proportions,
and each word that is said makes itself likelier. The cuts that make the lecture likeliest are
found by dynamic programming, as in Eisenstein and Barzilay's "Bayesian Unsupervised Topic
Segmentation" (2008). They fall between segments, and each then moves to the best sentence nearby.
No other lecture has a say, so a new one moves no chapter.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice, pairwise
from typing import NamedTuple

import numpy as np

from lecturesearch.model import Segment
from lecturesearch.site.chapters.sentences import Position, sentences
from lecturesearch.terms.arrays import Floats, Ints
from lecturesearch.text.tokens import words

_SHORTEST, _LONGEST = 3, 24  # segments, of about 40 seconds each
_PHRASING = 3  # in log likelihood, for an English sentence that turns to a new thing or carries on
_TURNS = re.compile(
    r"\b(?:(?:let|us|me|we|we'll|i'll|will|to|gonna)(?: now| next| first| also| just)? (?:turn"
    r"|talk about|move on|look at|discuss|consider|start|begin|introduce|study|switch|come to|go on"
    r"|examine|(?:do|take) (?:an|another))|brings (?:us|me)|next (?:topic|thing|question|example)"
    r"|moving on|(?:what|how) about|another (?:example|way|kind|type))\b(?! (?:that|it|this)$)"
)
_CARRIES_ON = re.compile(
    r"(?:and|but|because|or|which|then|therefore|it|that|they|this|these|those|he|she"
    r"|in other words|similarly|for example|again)\b"
)


class Urn(NamedTuple):
    """How readily a lecture is cut."""

    copies: float  # of the lecture's words that it starts with; the more, the less a repeat counts
    cost: float  # of a chapter, in log likelihood


def topic_starts(segments: Sequence[Segment], folded: Sequence[str], urn: Urn) -> list[Position]:
    """Where each of a lecture's topics begins. `folded` has each segment's words."""
    starts = [Position(0)]
    if len(segments) < 2 * _SHORTEST:
        return starts
    number: dict[str, int] = defaultdict(count().__next__)
    spoken = [list(map(number.__getitem__, text.split())) for text in folded]
    said = list(map(set, spoken))  # a word counts once in a segment
    word = np.fromiter(chain(*said), np.int32)
    bounds = np.cumsum([0, *map(len, said)])
    prior = urn.copies * np.bincount(word)

    def log_chances(start: int, stop: int) -> Floats:
        filled = prior + np.bincount(word[bounds[start] : bounds[stop]], minlength=len(prior))
        return np.log(filled / filled.sum())

    edges = _best_edges(_likelihoods(word, bounds, prior) - urn.cost)
    for (start, cut), (_, stop) in pairwise(pairwise(edges)):
        odds = (log_chances(start, cut - 1) - log_chances(cut + 1, stop)).tolist()
        unread = chain(spoken[cut - 1], spoken[cut])
        lean, choices = 0.0, []  # how much better the sentences so far fit the topic before
        for position, text, is_whole in sentences(segments, range(cut - 1, cut + 1)):
            own = words(text.lower())
            choices.append((is_whole, lean + _phrasing(" ".join(own)), position))
            lean += sum(map(odds.__getitem__, set(islice(unread, len(own)))))
        starts.append(max(choices)[2])
    return starts


def _phrasing(sentence: str) -> float:
    return _PHRASING * (bool(_TURNS.search(sentence)) - bool(_CARRIES_ON.match(sentence)))


def _likelihoods(words: Ints, bounds: Ints, prior: Floats) -> Floats:
    """The log likelihood of each run of segments as one topic, by its start and its length - 1.

    It is relative to drawing the words independently. `bounds` are the segments' edges in `words`,
    and `prior` is how many of each word the urn starts with.
    """
    sizes = np.diff(bounds)
    order = np.argsort(words, kind="stable")
    word, segment = words[order], np.repeat(np.arange(len(sizes)), sizes)[order]

    # What each segment gains from the words that it repeats, by how far back they were said.
    gain = np.zeros(len(sizes) * _LONGEST)
    repeated = np.arange(len(word))
    for nth in range(1, _LONGEST):
        repeated = repeated[repeated >= nth]
        distance = segment[repeated] - segment[repeated - nth]
        is_near = (word[repeated] == word[repeated - nth]) & (distance < _LONGEST)
        repeated = repeated[is_near]
        cell = segment[repeated] * _LONGEST + distance[is_near]
        gain += np.bincount(cell, np.log1p(1 / (nth - 1 + prior[word[repeated]])), len(gain))
    gains = gain.reshape(-1, _LONGEST).cumsum(axis=1)

    back = np.arange(_LONGEST)
    last = (np.arange(len(sizes))[:, None] + back).clip(max=len(sizes) - 1)
    drawn = sizes[last].cumsum(axis=1)
    dilution = np.log1p(np.arange(-1, drawn.max()).clip(0) / prior.sum()).cumsum()
    return gains[last, back].cumsum(axis=1) - dilution[drawn]


def _best_edges(scores: Floats) -> list[int]:
    """The edges of the runs that cover the lecture with the highest sum of scores."""
    best, lengths = np.full(len(scores) + _LONGEST, -np.inf), {}  # from each edge to the end
    best[len(scores)] = 0
    for start in reversed(range(len(scores))):
        totals = scores[start, _SHORTEST - 1 :] + best[start + _SHORTEST : start + _LONGEST + 1]
        choice = int(totals.argmax())
        best[start], lengths[start] = totals[choice], _SHORTEST + choice
    edges = [0]
    while edges[-1] < len(scores):
        edges.append(edges[-1] + lengths[edges[-1]])
    return edges
