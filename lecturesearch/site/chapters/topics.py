"""Find where a lecture changes topic, by the words that the lecturer keeps coming back to.

A topic is taken to be a Pólya urn: it starts with the lecture's words in their usual proportions,
and each word that is said makes itself likelier. The cuts that make the lecture likeliest are
found by dynamic programming, as in Eisenstein and Barzilay's "Bayesian Unsupervised Topic
Segmentation" (2008). They fall between segments, and each then moves to the best sentence nearby.
No other lecture has a say, so a new one moves no chapter.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from lecturesearch.model import Segment
from lecturesearch.site.chapters.sentences import Position, sentences
from lecturesearch.terms.arrays import Floats
from lecturesearch.text.tokens import words

_SHORTEST, _LONGEST = 3, 24  # segments, of about 40 seconds each
# How an English sentence turns to something new, or carries on. Each is worth 1 in log likelihood.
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
    said = [set(text.split()) for text in folded]
    usual = Counter(chain(*said))
    size = urn.copies * usual.total()
    edges = _best_edges(_likelihoods(said, usual, size) - urn.cost)
    for (start, cut), (_, stop) in pairwise(pairwise(edges)):
        before, after = (
            Counter(chain(*said[start : cut - 1])),
            Counter(chain(*said[cut + 1 : stop])),
        )
        balance = math.log((after.total() + size) / (before.total() + size))
        unread = chain(folded[cut - 1].split(), folded[cut].split())
        lean, choices = 0.0, []  # how much better the sentences so far fit the topic before
        for position, text, is_whole in sentences(segments, range(cut - 1, cut + 1)):
            own = list(islice(unread, len(words(text))))
            choices.append((is_whole, lean + _phrasing(" ".join(own)), position))
            for word in dict.fromkeys(own):
                prior = urn.copies * usual[word]
                odds = (before.get(word, 0) + prior) / (after.get(word, 0) + prior)
                lean += balance + math.log(odds)
        starts.append(max(choices)[2])
    return starts


def _phrasing(sentence: str) -> int:
    return bool(_TURNS.search(sentence)) - bool(_CARRIES_ON.match(sentence))


def _likelihoods(said: Sequence[set[str]], vocabulary: Collection[str], size: float) -> Floats:
    """The log likelihood of each run of segments as one topic, by its start and its length - 1.

    It is relative to drawing the words independently. A word counts once in a segment.
    """
    counts, number = list(map(len, said)), {word: at for at, word in enumerate(vocabulary)}
    word = np.fromiter(map(number.__getitem__, chain(*said)), np.int32)
    order = np.argsort(word, kind="stable")
    word, segment = word[order], np.repeat(np.arange(len(said)), counts)[order]
    prior = size * np.bincount(word)[word] / len(word)

    # What each segment gains from the words that it repeats, by how far back they were said.
    gain = np.zeros(len(said) * _LONGEST)
    repeated = np.arange(len(word))
    for nth in range(1, _LONGEST):
        repeated = repeated[repeated >= nth]
        distance = segment[repeated] - segment[repeated - nth]
        is_near = (word[repeated] == word[repeated - nth]) & (distance < _LONGEST)
        repeated = repeated[is_near]
        cell = segment[repeated] * _LONGEST + distance[is_near]
        gain += np.bincount(cell, np.log1p(1 / (nth - 1 + prior[repeated])), len(gain))
    gains = gain.reshape(-1, _LONGEST).cumsum(axis=1)

    back = np.arange(_LONGEST)
    last = (np.arange(len(said))[:, None] + back).clip(max=len(said) - 1)
    drawn = np.array(counts)[last].cumsum(axis=1)
    dilution = np.log1p(np.arange(-1, drawn.max()).clip(0) / size).cumsum()
    return gains[last, back].cumsum(axis=1) - dilution[drawn]


def _best_edges(scores: Floats) -> list[int]:
    """The edges of the runs that cover the lecture with the highest sum of scores."""
    rows = scores.round(6).tolist()  # so that no tie is broken by the order of a sum
    best = [(0.0, 0)] + [(-math.inf, 0)] * len(rows)  # up to each edge, and the edge before it
    for stop in range(_SHORTEST, len(best)):
        starts = range(max(0, stop - _LONGEST), stop - _SHORTEST + 1)
        best[stop] = max((best[at][0] + rows[at][stop - at - 1], at) for at in starts)
    edges = [len(rows)]
    while edges[-1]:
        edges.append(best[edges[-1]][1])
    return edges[::-1]
