"""Word n-grams and their branching entropy (Chen, Huang, Kong and Lee, SLT 2010).

Sorted arrays do the job of the paper's PAT tree.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lecturesearch.terms.arrays import Flags, Floats, Ints


class NGrams(NamedTuple):
    """Every run of `length` joined words. Equal runs share a number."""

    length: int
    position: Ints  # of each run's first word
    number: Ints  # of each run


def ngrams(words: Ints, joined: Flags, longest: int) -> Iterator[NGrams]:
    """The n-grams of 1 to `longest` words. `joined[i]` says word i continues word i - 1."""
    continues = np.append(joined, False)
    position = np.arange(len(words))
    keys = words
    for length in range(1, longest + 1):
        _, number = np.unique(keys, return_inverse=True)
        yield NGrams(length, position, number)
        grows = continues[position + length]
        position = position[grows]
        keys = number[grows] * (words.max() + 1) + words[position + length]


def branching_entropy(phrase: Ints, neighbour: Ints) -> Floats:
    """H(X) = -sum p(x) log2 p(x), over the words x seen on one side of each phrase X.

    Both arrays have an entry for each occurrence. A neighbour of -1 is punctuation; each one
    counts as a word of its own, since nothing marks a boundary more surely.

    >>> branching_entropy(np.array([0, 0, 1, 1]), np.array([5, 5, 5, 6]))
    array([0., 1.])
    """
    owner, frequency = branches(phrase, neighbour)
    total = np.bincount(phrase)[owner]
    return np.bincount(owner, frequency / total * np.log2(total / frequency)).astype(float)


def branches(phrase: Ints, neighbour: Ints) -> tuple[Ints, Ints]:
    """For each distinct pair of phrase and neighbour: the phrase, and how often the pair occurs."""
    distinct = np.where(neighbour < 0, np.arange(len(phrase)), neighbour + len(phrase))
    base = distinct.max(initial=0) + 1
    pairs, frequency = np.unique(phrase * base + distinct, return_counts=True)
    return pairs // base, frequency


def neighbours(words: Ints, joined: Flags, position: Ints, length: Ints) -> tuple[Ints, Ints]:
    """The word before and the word after each run, or -1 at punctuation."""
    after = position + length
    return (
        np.where(joined[position], words[position - 1], -1),
        np.where(np.append(joined, False)[after], np.append(words, -1)[after], -1),
    )
