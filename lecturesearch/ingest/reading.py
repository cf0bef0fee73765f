"""What one file yields."""

from typing import Any, NamedTuple

from lecturesearch.errors import StrayFileError, UnreadableError
from lecturesearch.ingest import names, titles
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.kinds import INFO, SLIDES
from lecturesearch.text.script import joined, word_count


class Reading(NamedTuple):
    rows: list[Any]  # cues or slides; with none, `message` says why
    message: str = ""
    is_stray: bool = False
    title: str = ""
    words: int = 0
    language: str | None = None
    address: str = ""

    @property
    def is_timed(self) -> bool:
        return self.rows[0][0] is not None


def read(source: Source) -> Reading:
    # The readers are slow to import, and seldom needed.
    from lecturesearch.ingest.formats.info import downloaded_from
    from lecturesearch.ingest.slides import read_slides
    from lecturesearch.ingest.transcripts import read_cues
    from lecturesearch.languages.detection import language_of

    try:
        with source.open() as file:
            if source.file.lower().endswith(INFO):
                return Reading([], address=downloaded_from(file.read()))
            if source.suffix in SLIDES:
                return Reading(read_slides(file))
            cues = read_cues(file.read(), source.suffix)
    except UnreadableError as error:
        return Reading([], str(error), is_stray=isinstance(error, StrayFileError))
    speech = joined([cue.text for cue in cues])
    return Reading(
        cues,
        title=titles.lecture_title(names.lecture_id(source.file), speech),
        words=word_count(speech),
        language=language_of(speech) or names.language_tag(source.file),
    )
