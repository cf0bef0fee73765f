"""Read a course's index."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Self

from msgspec import Raw, convert
from msgspec.json import decode
from whoosh.index import open_dir

from lecturesearch.index.contents import CONTENTS, Contents, TaggedCourse
from lecturesearch.model import Definition, Mention, Segment, TaggedSegment
from lecturesearch.text.lexicon import Posting, Sense


class Index(Contents):
    """A course's index on disk, open for searching. Use it in a `with` block."""

    def __init__(self, folder: Path) -> None:
        self._contents = _contents(folder)
        super().__init__(**vars(self._contents))
        self._reader = open_dir(folder, readonly=True).reader()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._reader.close()

    def __getitem__(self, number: int) -> TaggedSegment:
        stored = self._reader.stored_fields(number)
        segment = convert(stored["segment"], Segment)
        mentions = convert(stored["mentions"], list[Mention])
        definitions = convert(stored["definitions"], list[Definition])
        return TaggedSegment(number, segment, stored["terms"], mentions, definitions)

    def whole(self) -> TaggedCourse:
        """The whole index, read into memory."""
        segments = [self[number] for number in range(len(self))]
        return TaggedCourse(**vars(self._contents), segments=segments, folded=self.folded)

    def describe(self, tagged: TaggedSegment) -> tuple[list[str], str]:
        """A segment's key terms, and the address of its course's site, which is the root."""
        return [self.terms[key].term for key in tagged.keys], ""

    def postings(self, key: str) -> list[Posting]:
        """What each segment has of the word or phrase with this key."""
        return list(self.lexicon.senses[key].postings())

    def occurrences(self, phrase: list[str]) -> Iterator[tuple[int, int]]:
        """The segment, and the word within it, at which each run of these folded words starts."""
        wanted = f" {' '.join(phrase)} "
        run = range(0)
        while run.stop < len(self):
            run = self.run_of(run.stop)
            texts = self.folded[run.start : run.stop]
            starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
            speech = f" {' '.join(texts)} "
            at = speech.find(wanted)
            while at >= 0:
                within = bisect_right(starts, at) - 1
                yield run[within], speech.count(" ", starts[within], at)
                at = speech.find(wanted, at + 1)

    @cached_property
    def folded(self) -> list[str]:
        """Each segment's words, folded, as an exact phrase is matched against them."""
        return [text.decode() for text in self._reader.column_reader("folded", translate=False)]


class _Senses(Mapping[str, Sense]):
    """A lexicon's senses, each decoded when it is looked up.

    A query needs only a few. Decoding all would add 5 ms to a search for each 6,000 of them.
    """

    def __init__(self, unparsed: dict[str, Raw]) -> None:
        self._unparsed = unparsed

    def __getitem__(self, key: str) -> Sense:
        return decode(self._unparsed[key], type=Sense)

    def __iter__(self) -> Iterator[str]:
        return iter(self._unparsed)

    def __len__(self) -> int:
        return len(self._unparsed)


@lru_cache(maxsize=1)
def _contents(folder: Path) -> Contents:
    """The saved contents, cached for the next search: an index never changes once written."""
    data = (folder / CONTENTS).read_bytes()
    contents, senses = decode(data, type=tuple[Contents, dict[str, Raw]])
    contents.lexicon = contents.lexicon._replace(senses=_Senses(senses))
    return contents
