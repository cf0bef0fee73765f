"""Make the files of a course's index. Only the process that does so need import Whoosh."""

from typing import Any

from msgspec.json import decode, encode

from lecturesearch.index.contents import CONTENTS, TaggedCourse
from lecturesearch.runner.progress import Progress, each, silent


def packed(course: TaggedCourse) -> tuple[bytes, bytes]:
    """The arguments of `index_files`. JSON reaches a worker far sooner than pickles would."""
    return encode([course.segments, course.folded]), encode(course.saved)


def index_files(documents: bytes, contents: bytes, progress: Progress = silent) -> dict[str, bytes]:
    segments, folded = decode(documents)
    with _writer() as writer:
        for at, segment, terms, mentions, words in each(
            progress, "Indexing", segments, len(folded)
        ):
            writer.add_document(
                terms=terms,
                words=words,
                folded=folded[at].encode(),
                segment=segment,
                mentions=mentions,
            )
    return {**writer.storage.files, CONTENTS: contents}


def load_whoosh() -> None:
    _writer().cancel()


def _writer() -> Any:
    from whoosh.codec.whoosh3 import W3Codec
    from whoosh.filedb.filestore import RamStorage

    from lecturesearch.index.fields import schema

    memory = RamStorage()
    memory.temp_storage = lambda _: RamStorage()  # or all indexes would share one temporary folder
    codec = W3Codec(blocklimit=1024, compression=0)  # quicker; we always read a whole list
    return memory.create_index(schema()).writer(limitmb=4096, codec=codec)
