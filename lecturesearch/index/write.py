"""Make the files of a course's index."""

from whoosh.filedb.filestore import RamStorage

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.index.fields import schema
from lecturesearch.index.read import CONTENTS
from lecturesearch.progress import Progress, each, silent
from lecturesearch.state import encoded


class _Memory(RamStorage):  # type: ignore[misc]
    def temp_storage(self, name: str | None = None) -> RamStorage:
        """Whoosh would use one temporary folder for all the indexes being written."""
        return RamStorage()


def index_files(course: TaggedCourse, progress: Progress = silent) -> dict[str, bytes]:
    memory = _Memory()
    with memory.create_index(schema()).writer(limitmb=4096) as writer:
        for tagged in each(progress, "Indexing", course.segments, len(course)):
            writer.add_document(
                terms=tagged.weights,
                words=tagged.other_weights,
                folded=course.folded[tagged.number].encode(),
                segment=tuple(tagged.segment),
                mentions=list(map(tuple, tagged.mentions)),
            )
    return {**memory.files, CONTENTS: encoded(course.saved)}
