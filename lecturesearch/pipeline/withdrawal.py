"""Decide what must leave a site, whether or not the rest of a build succeeds."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lecturesearch.addresses import course_url, lecture_url, media_slug
from lecturesearch.config.lectures import as_path, covers, named_files
from lecturesearch.config.settings import salvaged
from lecturesearch.config.withholding import ABOVE, withheld
from lecturesearch.ingest.discover import name_within, subfolders, walk
from lecturesearch.ingest.kinds import RECORDINGS, SLIDES, TRANSCRIPTS, suffix_of
from lecturesearch.ingest.names import EXPORTER_ENDING, lecture_id, printable
from lecturesearch.site import publish, removal
from lecturesearch.snapshot.roles.role import Role
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.storage.files import is_settings

logger = logging.getLogger(__name__)


def withdraw(out: Path, snapshot: Snapshot) -> None:
    """Remove from a course's site the lectures and recordings that its next edition will lack."""
    if not (pages := removal.lecture_pages(out)):
        return
    (lectures, _), verdicts, *_ = snapshot.summary()
    if not lectures:  # it may be a share that is going away, unless something is withheld
        withheld_files = (one.file for one in verdicts if one.role in (Role.HIDDEN, Role.HELD))
        removal.remove_lectures(out, pages if pages & _pages_of(withheld_files) else ())
        return
    staying = {lecture_url(one.id) for one in lectures}
    if any(one.role == Role.HIDDEN and suffix_of(one.file) in SLIDES for one in verdicts):
        deckless = pages & {lecture_url(one.id) for one in lectures if not one.slides}
        staying -= {page for page in deckless if b'id="slide-' in (out / page).read_bytes()}
    played = [media_slug(one.content) for one in snapshot.played().values()]
    removal.remove_lectures(out, pages - staying, keep=played)
    removal.remove_recordings(out, keep=played)


@contextmanager
def withdrawing(out: Path, folder: Path) -> Iterator[None]:
    """Run a block; if it fails, still take what is hidden or deleted off the site."""
    try:
        yield
    except Exception:
        with suppress(OSError):  # the first error is the one to report
            withdraw_after_failure(out, folder)
        raise


def withdraw_after_failure(out: Path, folder: Path) -> None:
    """Remove what is hidden or deleted by file names alone, with no need of sound settings."""
    if not publish.listed(out):
        return
    has_lost = _withdraw_courses(out, folder)
    if pages := removal.lecture_pages(out):
        removal.remove_lectures(out, _unwanted(out, pages, folder))
    if has_lost or removal.stand_ins(out):
        for page in sorted(removal.stand_ins(out)):
            logger.info("Removed: %s", out / page)
        if removal.is_whole(out):
            logger.warning("The search and terms of %s are down until a build succeeds", out)
        removal.take_down(out)


def _withdraw_courses(out: Path, folder: Path) -> bool:
    """Whether a portal's own pages may now quote what its courses no longer have."""
    if not (sites := removal.course_sites(out)):
        return False
    hide = salvaged(folder).get("hide", [])
    courses = {out / course_url(printable(path.name)): path for path in subfolders(folder)}
    for site in sites if courses else ():
        if site in courses and not any(covers(n, printable(courses[site].name)) for n in hide):
            withdraw_after_failure(site, courses[site])
        elif publish.listed(site):
            removal.remove_lectures(site, removal.lecture_pages(site))
            removal.take_down(site)
    return not all(map(removal.is_whole, sites))


def _unwanted(out: Path, pages: set[str], folder: Path) -> set[str]:
    given, files = {ABOVE: salvaged(folder.parent)}, set()
    for path in walk(folder):
        if is_settings(path):
            given[name_within(folder, path).rpartition("/")[0]] = salvaged(path.parent)
        elif suffix_of(path.name) in TRANSCRIPTS | RECORDINGS:
            files.add(name_within(folder, path))
    if not (given[ABOVE] | given.get("", {})).get("publish_recordings", True):
        removal.remove_recordings(out)
    hide = [name for where in given for name in withheld(folder, where, given[where]).hide]
    if files:
        return pages - _pages_of(files.difference(*named_files(hide, files).values()))
    # It may be a share that has gone away, unless the settings hide one of its lectures.
    hidden = _pages_of(as_path(name) + ending for name in hide for ending in ("", ".txt"))
    return pages if pages & hidden else set()


def _pages_of(files: Iterable[str]) -> set[str]:
    """Every address that a lecture made from one of these files could have."""
    ids = {lecture_id(file) for file in files if file.strip(".")}
    return set(map(lecture_url, ids | {EXPORTER_ENDING.sub("", one) for one in ids}))
