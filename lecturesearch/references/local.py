"""A folder of documents, such as the textbook, as a source that needs no network."""

import logging
from pathlib import Path

from lecturesearch.errors import UsageError
from lecturesearch.ingest.discover import discover
from lecturesearch.ingest.kinds import INFO, RECORDINGS, SLIDES
from lecturesearch.ingest.read import read
from lecturesearch.model import Cue, Lecture, Problem
from lecturesearch.runner.progress import Progress, each
from lecturesearch.text.segments import segment

logger = logging.getLogger(__name__)


def windows_in(folder: Path, progress: Progress) -> list[str]:
    """The text of a folder's documents, cut as lectures are. Unreadable files are only logged."""
    if not folder.is_dir():
        raise UsageError(f"the folder of documents {folder} does not exist")
    sources, problems, *_ = discover(folder)
    sources = [
        source
        for source in sources
        if source.suffix not in RECORDINGS and not source.file.lower().endswith(INFO)
    ]
    windows = []
    for source in each(progress, "Reading documents", sources, len(sources)):
        reading = read(source)
        if source.suffix in SLIDES:
            cues = [Cue(None, None, f"{heading}. {text}") for _, heading, text in reading.slides]
        else:
            cues = reading.cues
        if cues:
            windows += [window.text for window in segment(Lecture("", "", cues))]
        elif not reading.is_stray:
            problems.append(Problem(source.file, reading.message))
    for problem in problems:
        logger.warning("%s", folder / str(problem))
    return windows
