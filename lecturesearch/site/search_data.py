"""The form of the data that the browser searches. `search_blocks.py` makes it from an index."""

from functools import lru_cache
from typing import NamedTuple

from lecturesearch.text.script import HANGUL, UNSPACED

BLOCKS = 4096
# A word goes by its opening, so that its forms mostly share a block.
OPENING = f"[{UNSPACED}]|[{HANGUL}].?|.{{1,6}}"
ENDINGS = "eisy"  # letters that are then taken off its end
SEGMENTS_PER_TEXT = 8


class SearchData(NamedTuple):
    """One course's words and their positions, in `BLOCKS` blocks each, ready to be sharded."""

    lectures: list[tuple[str, int, int]]  # the name of its texts, its segments, and its slides
    stride: int  # the words of the longest segment
    words: list[str]  # blocks, in JSON
    positions: list[str]

    @property
    def segments(self) -> int:
        """How many segments the course has."""
        return sum(count for _, count, _ in self.lectures)


def backwards(text: str) -> str:
    """A text as the lists hold it that have words which the course never says.

    Someone who checks the site's files for a private word must not find it there by chance.
    """
    return text[::-1]


def script(json: bytes) -> bytes:
    """JSON wrapped in a classic script, because nothing else loads from `file://`."""
    return b"document.currentScript.data=%s;\n" % json


@lru_cache(maxsize=1 << 16)
def block_of(text: str) -> int:
    """The number of the block that a text hashes to. The browser computes the same."""
    hashed = 0
    for character in text:
        hashed = (31 * hashed + ord(character)) % 1_000_003
    return hashed % BLOCKS
