"""Read one transcript or deck."""

from lecturesearch.errors import StrayFileError, UnreadableError, described
from lecturesearch.ingest import names, titles, transcripts
from lecturesearch.ingest.chapter_marks import track_chapters
from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.fingerprints import fingerprint
from lecturesearch.ingest.formats.info import read_info
from lecturesearch.ingest.kinds import INFO, SLIDES
from lecturesearch.ingest.layout import is_conversation, layout_of, written_layout
from lecturesearch.ingest.reading import Reading
from lecturesearch.ingest.slides import read_slides
from lecturesearch.languages.detection import language_of
from lecturesearch.text.script import joined, word_count


def read(source: Source) -> Reading:
    """The file's cues or slides, or why it has none. What is wrong with it stops no other file."""
    try:
        return _read(source)
    except UnreadableError as error:
        return Reading(message=str(error), is_stray=isinstance(error, StrayFileError))
    except (OSError, MemoryError):  # these may pass, so they must not be kept as its reading
        raise
    except Exception as error:
        return Reading(message=f"could not be read ({described(error)})")


def _read(source: Source) -> Reading:
    with source.open() as file:
        if source.file.lower().endswith(INFO):
            return read_info(file.read())
        if source.suffix in SLIDES:
            slides = read_slides(file)
            shown = "\n".join(f"{one.heading}\n{one.text}" for one in slides).replace(" · ", "\n")
            return Reading(
                slides=slides,
                words=word_count(shown),
                fingerprint=fingerprint(shown),
                layout=written_layout(shown),
            )
        text = transcripts.text_of(file.read())
    cues, audience = transcripts.speech_in(text, source.suffix)
    speech = joined([cue.text for cue in cues])
    return Reading(
        cues,
        title=titles.lecture_title(names.lecture_id(source.file), speech),
        words=word_count(speech),
        language=language_of(speech) or names.language_tag(source.file),
        fingerprint=fingerprint(speech),
        layout=layout_of(text, cues),
        is_conversation=is_conversation(text),
        audience=audience,
        chapters=track_chapters(source.file, text),
    )
