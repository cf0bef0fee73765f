"""Make the files of a course's index, in memory."""

from dataclasses import fields
from typing import Any

from msgspec.json import decode, encode
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.filestore import RamStorage

from lecturesearch.index.contents import CONTENTS, Contents, TaggedCourse
from lecturesearch.index.fields import schema
from lecturesearch.model import TaggedSegment
from lecturesearch.runner.progress import Progress, each, silent


def packed(course: TaggedCourse) -> tuple[bytes, bytes]:
    """A course as the arguments of `index_files`. JSON reaches a worker far sooner than pickles."""
    contents = Contents(*(getattr(course, field.name) for field in fields(Contents)))
    contents.lexicon = course.lexicon._replace(senses={})  # saved apart, to be read lazily
    return encode([course.segments, course.folded]), encode([contents, course.lexicon.senses])


def index_files(documents: bytes, contents: bytes, progress: Progress = silent) -> dict[str, bytes]:
    """The index's files by name, from what `packed` gives."""
    segments, folded = decode(documents, type=tuple[list[TaggedSegment], list[str]])
    with _writer() as writer:
        for tagged in each(progress, "Indexing", segments, len(segments)):
            writer.add_document(
                terms=tagged.weights,
                folded=folded[tagged.number].encode(),
                segment=list(tagged.segment),  # plain lists, so that Whoosh alone can read them
                mentions=list(map(list, tagged.mentions)),
                definitions=list(map(list, tagged.definitions)),
            )
    return {**writer.storage.files, CONTENTS: contents}


def load_whoosh() -> None:
    """Import all that Whoosh needs for writing, so that a worker is ready for `index_files`."""
    _writer().cancel()


def _writer() -> Any:
    codec = W3Codec(blocklimit=1024, compression=0)  # quicker; we always read a whole list
    return RamStorage().create_index(schema()).writer(limitmb=4096, codec=codec)
