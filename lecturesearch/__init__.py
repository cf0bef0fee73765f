"""Key terms, search and a static site for a folder of lectures.

`lecturesearch.live` watches and serves a course, and `lecturesearch.plugin` adds key terms to a
Whoosh index of your own. Both are slow to import, so they are not loaded here.
"""

from lecturesearch.course import Course
from lecturesearch.errors import (
    LectureSearchError,
    NoLecturesError,
    UnreadableError,
    UsageError,
    WorkerError,
)
from lecturesearch.folder import Build
from lecturesearch.index.hits import Hit
from lecturesearch.index.search import Results
from lecturesearch.model import Cue, Lecture, LectureStatus, Problem, Status, Term
from lecturesearch.portal import Portal, open_folder
from lecturesearch.site.changes import Changes
from lecturesearch.snapshot.summary import Summary

__all__ = [
    "Build",
    "Changes",
    "Course",
    "Cue",
    "Hit",
    "Lecture",
    "LectureSearchError",
    "LectureStatus",
    "NoLecturesError",
    "Portal",
    "Problem",
    "Results",
    "Status",
    "Summary",
    "Term",
    "UnreadableError",
    "UsageError",
    "WorkerError",
    "open_folder",
]
