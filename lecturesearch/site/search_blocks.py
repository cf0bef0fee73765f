"""Make a course's search data, in blocks that `shards.py` packs into files.

Maps are written as lists of pairs, since "constructor" is a word like any other.
"""

from collections import defaultdict
from itertools import chain, pairwise
from operator import sub
from typing import Any

import numpy as np
from msgspec.json import encode

from lecturesearch import addresses
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.site.search_data import (
    BLOCK_LETTERS,
    BLOCKS,
    SEGMENTS_PER_TEXT,
    SearchData,
    block_of,
    script,
)
from lecturesearch.storage.digests import digest
from lecturesearch.terms.arrays import Ints, numbered
from lecturesearch.text.script import CHINESE

_TEXT_NAME = 10  # characters


def search_data(course: TaggedCourse) -> tuple[SearchData, dict[str, bytes]]:
    """A course's search data, and the files of its text, which are named for their content."""
    lectures = []
    files: dict[str, bytes] = {}
    for lecture in course.lectures:
        rows = [
            [segment.anchor, segment.text, segment.cue_offsets, segment.cue_starts, segment.slide]
            for segment in (course.segments[number].segment for number in lecture.segments)
        ]
        heading = [lecture.id, lecture.title, addresses.lecture_url(lecture.id)]
        texts = [
            script(encode([*heading, rows[start : start + SEGMENTS_PER_TEXT]]))
            for start in range(0, len(rows), SEGMENTS_PER_TEXT)
        ]
        name = digest(*texts)[:_TEXT_NAME]
        files |= {f"search/text-{name}.{number}.js": text for number, text in enumerate(texts)}
        lectures.append((name, len(rows), lecture.slides))
    stride = max(text.count(" ") for text in course.folded) + 1
    return SearchData(
        lectures, stride, _word_blocks(course), _position_blocks(course, stride)
    ), files


def _word_blocks(course: TaggedCourse) -> list[str]:
    """Each word's lemma, the senses that a lemma opens, and the weights that those look up."""
    places, weights = defaultdict(list), defaultdict(list)
    for segment in course.segments:
        for key, weight in (segment.other_weights | segment.weights).items():
            places[key].append(segment.number)
            weights[key].append(weight)

    blocks: list[Any] = [([], [], {}) for _ in range(BLOCKS)]
    for form, lemma in course.lexicon.lemmas.items():
        blocks[_block_of_word(form)][0].append((form, lemma))
    for key, sense in course.lexicon.senses.items():
        _, senses, keys = blocks[_block_of_word(key.partition(" ")[0])]
        senses.append((key, list(sense["factors"].items()), sense["marks"], sense["is_key_term"]))
        keys.update(sense["factors"])
    return [
        encode(
            [lemmas, senses, [(k, _gaps(places[k]), weights[k], course.depths[k]) for k in keys]]
        ).decode()
        if lemmas or senses
        else ""
        for lemmas, senses, keys in blocks
    ]


def _position_blocks(course: TaggedCourse, stride: int) -> list[str]:
    """Where each word is said, and where it ends a segment. Each segment begins at a stride."""
    said = [text.split(" ") for text in course.folded]
    words, word = numbered(list(chain.from_iterable(said)))
    lengths = np.array(list(map(len, said)))
    ends = np.cumsum(lengths)
    position = np.arange(len(word)) + (stride * np.arange(len(said)) - ends + lengths).repeat(
        lengths
    )
    everywhere = _gaps_by(word, position, len(words))
    at_ends = _gaps_by(word[ends - 1], position[ends - 1], len(words))
    blocks: list[list[object]] = [[] for _ in range(BLOCKS)]
    for one, gaps, endings in zip(words, everywhere, at_ends, strict=True):
        blocks[block_of(one)].append((one, gaps, endings) if endings else (one, gaps))
    return [encode(block).decode() if block else "" for block in blocks]


def _block_of_word(word: str) -> int:
    return block_of(word[: 1 if not word.isascii() and CHINESE.match(word) else BLOCK_LETTERS])


def _gaps_by(group: Ints, rising: Ints, groups: int) -> list[list[int]]:
    order = np.argsort(group, kind="stable")
    group, rising = group[order], rising[order]
    gaps = np.where(np.diff(group, prepend=-1), rising, np.diff(rising, prepend=0)).tolist()
    bounds = np.searchsorted(group, np.arange(groups + 1)).tolist()
    return [gaps[start:stop] for start, stop in pairwise(bounds)]


def _gaps(rising: list[int]) -> list[int]:
    return list(map(sub, rising, [0, *rising]))
