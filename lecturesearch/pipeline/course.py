"""Keep a course's site in step with its lectures, its settings and its templates."""

from collections.abc import Container, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lecturesearch.addresses import lecture_url
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.model import Problem, Recording
from lecturesearch.pipeline.card_file import CardFile
from lecturesearch.pipeline.edition import Edition
from lecturesearch.pipeline.steps import Steps
from lecturesearch.runner.garbage import collecting_seldom
from lecturesearch.site.publish import listed
from lecturesearch.site.theme import theme_of
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.files import require_present
from lecturesearch.storage.state import digest

if TYPE_CHECKING:
    from lecturesearch.site.media import Added
    from lecturesearch.site.portal_course import PortalCourse


class Published(NamedTuple):
    summary: Summary
    terms: int
    changed: int  # files written or removed
    has_slow_work: bool


class CourseSite:
    """For one snapshot of the folder. What is slow to import waits until there is work to do."""

    def __init__(self, out: Path, snapshot: Snapshot) -> None:
        self.snapshot, self._workspace = snapshot, (workspace := snapshot.workspace)
        self.edition, self._steps = Edition(out, workspace), Steps(snapshot)
        self._portal = workspace.portal.settings.title if workspace.portal else None
        folders = [snapshot.folder.parent] if workspace.portal else []
        self._theme = theme_of([*folders, snapshot.folder])
        about = repr((snapshot.settings, snapshot.withheld.unplayed, self._portal))
        self.inputs = digest(snapshot.digest, about, self._theme.digest)

    def if_current(self) -> Published | None:
        facts = self.edition.facts(self.inputs)
        has_card = self._portal is None or CardFile(self.edition.out, self._workspace).exists()
        if facts is None or not has_card or not self._steps.is_indexed:
            return None
        terms, problems = facts
        return self._published(terms, problems, changed=0)

    @collecting_seldom()
    def update(self) -> Published:
        """Hold the state's lock for this. Stale files stay until the edition is swept."""
        if current := self.if_current():
            return current
        with self._steps.tagged() as course:
            added = self._add_recordings()
            files, card = self._files(course, added.recordings)
            changed = added.written + self.edition.publish(files)
        if card:
            CardFile(self.edition.out, self._workspace).save(card)
        terms, problems = len(course.terms), [*course.problems, *added.problems]
        self.edition.conclude(files, self.inputs if added.is_final else "", [terms, problems])
        return self._published(terms, problems, changed)

    def draft(self) -> None:
        """Likewise, but only to make new lectures searchable, with the terms as they are."""
        from lecturesearch.pipeline.draft import draft

        if self._steps.is_indexed or not (last := self._steps.last_tagged()):
            return
        if drafted := draft(self.snapshot.script(), last):
            course, new = drafted
            redone = {*map(lecture_url, new), "index.html", "search.html"}
            recordings, spared = (
                self._add_recordings().recordings,
                listed(self.edition.out) - redone,
            )
            self.edition.publish(self._files(course, recordings, spared)[0])

    def _add_recordings(self) -> "Added":
        from lecturesearch.site.media import add_recordings

        require_present(self.snapshot.folder)
        return add_recordings(self.edition.out, self.snapshot.played(), self._workspace.progress)

    def _files(
        self, course: TaggedCourse, recordings: Mapping[str, Recording], spared: Container[str] = ()
    ) -> "tuple[dict[str, bytes | Path], PortalCourse | None]":
        from lecturesearch.site.info import SiteInfo
        from lecturesearch.site.media import media_files, players
        from lecturesearch.site.pages import PageContext, course_files

        settings, survey = self.snapshot.settings, self.snapshot.survey
        lectures = self.snapshot.lectures() if recordings else []
        timed = [one for one in lectures if one.id in recordings and one.cues[0].start is not None]
        playing = players(survey.summary.status.lectures, recordings, timed)
        about = SiteInfo(settings.title, settings.description, settings.url, course.language)
        setting = PageContext(about, self._theme, playing, self._portal, spared)
        files, card = self._workspace.run(course_files, course, setting)
        return {**self._theme.static, **dict(media_files(recordings, timed)), **files}, card

    def _published(self, terms: int, problems: list[Problem], changed: int) -> Published:
        summary = self.snapshot.summary
        has_slow_work = bool(summary.pending) or self.snapshot.settings.asks_services
        return Published(
            summary.with_problems(map(Problem._make, problems)), terms, changed, has_slow_work
        )
