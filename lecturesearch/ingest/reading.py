"""What one file yields."""

from typing import Any, NamedTuple

from lecturesearch.errors import StrayFileError, UnreadableError, described
from lecturesearch.ingest import names, titles
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.fingerprints import Fingerprint, fingerprint
from lecturesearch.ingest.kinds import INFO, SLIDES
from lecturesearch.text.script import joined, word_count


class Reading(NamedTuple):
    """A transcript's cues or a deck's slides, with what they show of the kind of file it is."""

    rows: list[Any]  # cues or slides; with none, `message` says why
    message: str = ""
    is_stray: bool = False
    title: str = ""
    words: int = 0
    language: str | None = None
    address: str = ""
    fingerprint: Fingerprint = []  # noqa: RUF012 (never changed)
    layout: str = ""  # what it is laid out as, if not as speech
    is_conversation: bool = False

    @property
    def text(self) -> str:
        return joined(row[2] for row in self.rows)

    @property
    def end(self) -> float:
        """When the last cue ends; 0 if there are no times."""
        return self.rows[-1][1] or self.rows[-1][0] or 0

    @property
    def is_timed(self) -> bool:
        return self.rows[0][0] is not None


def read(source: Source) -> Reading:
    """Read a transcript or a deck. Whatever is wrong with it stops no other file."""
    try:
        return _read(source)
    except UnreadableError as error:
        return Reading([], str(error), is_stray=isinstance(error, StrayFileError))
    except (OSError, MemoryError):  # these may pass, so they must not be kept as its reading
        raise
    except Exception as error:
        return Reading([], f"could not be read ({described(error)})")


def _read(source: Source) -> Reading:
    # The readers are slow to import, and seldom needed.
    from lecturesearch.ingest.formats.info import downloaded_from
    from lecturesearch.ingest.layout import is_conversation, layout_of, written_layout
    from lecturesearch.ingest.slides import read_slides
    from lecturesearch.ingest.transcripts import cues_in, text_of
    from lecturesearch.languages.detection import language_of

    with source.open() as file:
        if source.file.lower().endswith(INFO):
            return Reading([], address=downloaded_from(file.read()))
        if source.suffix in SLIDES:
            slides = read_slides(file)
            shown = "\n".join(f"{one.heading}\n{one.text}" for one in slides).replace(" · ", "\n")
            return Reading(
                slides,
                words=word_count(shown),
                fingerprint=fingerprint(shown),
                layout=written_layout(shown),
            )
        text = text_of(file.read())
    cues = cues_in(text, source.suffix)
    speech = joined([cue.text for cue in cues])
    return Reading(
        cues,
        title=titles.lecture_title(names.lecture_id(source.file), speech),
        words=word_count(speech),
        language=language_of(speech) or names.language_tag(source.file),
        fingerprint=fingerprint(speech),
        layout=layout_of(text, cues),
        is_conversation=is_conversation(text),
    )
