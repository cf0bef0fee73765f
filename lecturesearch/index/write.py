"""Make the files of a course's index. Only the process that does so need import Whoosh."""

from typing import Any

from lecturesearch.index.contents import CONTENTS, TaggedCourse
from lecturesearch.progress import Progress, each, silent
from lecturesearch.state import encoded


def index_files(course: TaggedCourse, progress: Progress = silent) -> dict[str, bytes]:
    with _writer() as writer:
        for tagged in each(progress, "Indexing", course.segments, len(course)):
            writer.add_document(
                terms=tagged.weights,
                words=tagged.other_weights,
                folded=course.folded[tagged.number].encode(),
                segment=tuple(tagged.segment),
                mentions=list(map(tuple, tagged.mentions)),
            )
    return {**writer.storage.files, CONTENTS: encoded(course.saved)}


def load_whoosh() -> None:
    _writer().cancel()


def _writer() -> Any:
    from whoosh.filedb.filestore import RamStorage

    from lecturesearch.index.fields import schema

    memory = RamStorage()
    memory.temp_storage = lambda _: RamStorage()  # or all indexes would share one temporary folder
    return memory.create_index(schema()).writer(limitmb=4096)
