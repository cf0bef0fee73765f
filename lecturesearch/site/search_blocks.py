"""Make a course's search data, in blocks that `shards.py` packs into files.

Maps are written as lists of pairs, since "constructor" is a word like any other.
"""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import chain, filterfalse, pairwise

import numpy as np
from msgspec.json import encode

from lecturesearch import addresses
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.site.search_data import (
    BLOCKS,
    ENDINGS,
    OPENING,
    SEGMENTS_PER_TEXT,
    SearchData,
    backwards,
    block_of,
    script,
)
from lecturesearch.storage.digests import digest
from lecturesearch.terms.arrays import Ints, numbered
from lecturesearch.text.lexicon import Lexicon
from lecturesearch.text.sentences import opening_time

_TEXT_NAME = 10  # characters
_OPENING = re.compile(OPENING)


def search_data(course: TaggedCourse) -> tuple[SearchData, dict[str, bytes]]:
    """A course's search data, and the files of its text, which are named for their content."""
    lectures = []
    files: dict[str, bytes] = {}
    for lecture in course.lectures:
        rows = [
            [
                *tagged.segment[1:],
                [
                    (one.key, one.mention, opening_time(tagged.segment, one))
                    for one in tagged.definitions
                ],
            ]
            for tagged in course.segments[lecture.first : lecture.segments.stop]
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
        lectures, stride, _word_blocks(course.lexicon), _position_blocks(course, stride)
    ), files


def _word_blocks(lexicon: Lexicon) -> list[str]:
    """Each word's lemma and each key's sense. A phrase is filed with its longest word."""
    stop_words = set(lexicon.stop_words)
    blocks: dict[int, tuple[list[object], list[object]]] = defaultdict(lambda: ([], []))
    for form, lemma in lexicon.lemmas.items():
        blocks[_block_of_word(form)][0].append(
            backwards(form if form == lemma else f"{form} {lemma}")
        )
    for key, sense in lexicon.senses.items():
        words = filterfalse(stop_words.__contains__, key.split(" "))
        blocks[_block_of_word(max(words, key=len))][1].append((backwards(key), *sense))
    return [encode(blocks[at]).decode() if at in blocks else "" for at in range(BLOCKS)]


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


@lru_cache(maxsize=1 << 16)
def _block_of_word(word: str) -> int:
    return block_of(_OPENING.findall(word)[0].rstrip(ENDINGS))


def _gaps_by(group: Ints, rising: Ints, groups: int) -> list[list[int]]:
    order = np.argsort(group, kind="stable")
    group, rising = group[order], rising[order]
    gaps = np.where(np.diff(group, prepend=-1), rising, np.diff(rising, prepend=0)).tolist()
    bounds = np.searchsorted(group, np.arange(groups + 1)).tolist()
    return [gaps[start:stop] for start, stop in pairwise(bounds)]
