"""Keep a portal's site in step: each course's site within it, and then its own pages."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from lecturesearch.addresses import COURSES, course_url
from lecturesearch.pipeline.card_file import CardFile
from lecturesearch.pipeline.course import CourseSite, Published
from lecturesearch.pipeline.edition import Edition
from lecturesearch.pipeline.members import Members
from lecturesearch.pipeline.withdrawal import withdraw, withdraw_after_failure
from lecturesearch.site import removal
from lecturesearch.site.publish import check_destination
from lecturesearch.site.theme import theme_of
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.storage.files import is_bare, make_own_folder, refuse_link
from lecturesearch.storage.state import digest


class _Built(NamedTuple):
    published: Published
    edition: Edition
    inputs: str


class PortalSite:
    def __init__(self, out: Path, members: Members) -> None:
        self._out, self._members = out, members
        self._edition = Edition(out, members.portal)

    def update(self) -> Published:
        """What the old pages of the portal need of a course stays until they are replaced."""
        members, edition = self._members, self._edition
        refuse_link(self._out / COURSES)
        wanted = {self._out / course_url(name) for name in members.workspaces}
        for site in removal.course_sites(self._out) if wanted or members.hidden else ():
            if site not in wanted:
                removal.remove_lectures(site, removal.lecture_pages(site))
        built = members.each(self._update_course, self._if_current)
        for name, course in members.workspaces.items():
            if name not in built:
                withdraw_after_failure(self._out / course_url(name), course.folder)
            if name not in built and is_bare(course.folder) and self._has_old_site(name):
                members.report(
                    name, "is empty, like an unmounted share; delete it to withdraw the course"
                )
        shown = {
            name: built[name].inputs if name in built else "as it was"
            for name in members.workspaces
            if name in built or (name in members.failed and self._has_old_site(name))
        }
        for name in shown.keys() - built.keys():
            members.report(name, "stays on the site as it was")
        changed = self._update_own_pages(members.require(shown))
        changed += edition.sweep() + edition.sweep_courses(keep=shown)
        changed += sum(one.published.changed + one.edition.sweep() for one in built.values())

        courses = [one.published for one in built.values()]
        summary = members.joined({name: one.published.summary for name, one in built.items()})
        has_slow_work = bool(summary.pending) or any(one.has_slow_work for one in courses)
        return Published(summary, sum(one.terms for one in courses), changed, has_slow_work)

    def _if_current(self, name: str, snapshot: Snapshot) -> _Built | None:
        site = CourseSite(self._out / course_url(name), snapshot)
        return (
            _Built(current, site.edition, site.inputs) if (current := site.if_current()) else None
        )

    def _update_course(self, name: str, snapshot: Snapshot) -> _Built:
        site = CourseSite(out := self._out / course_url(name), snapshot)
        withdraw(out, snapshot)
        snapshot.require_lectures()
        check_destination(out, snapshot.folder)
        make_own_folder(self._out)
        with snapshot.workspace.state.writing():
            return _Built(site.update(), site.edition, site.inputs)

    def _has_old_site(self, name: str) -> bool:
        return removal.is_whole(self._out / course_url(name)) and self._card(name).exists()

    def _card(self, name: str) -> CardFile:
        return CardFile(self._out / course_url(name), self._members.workspaces[name])

    def _update_own_pages(self, courses: dict[str, str]) -> int:
        settings, theme = self._members.settings, theme_of([self._members.portal.folder])
        inputs = digest(repr(settings), theme.digest, repr(courses))
        if self._edition.facts(inputs):
            return 0
        # These are slow to import.
        from lecturesearch.site.info import SiteInfo
        from lecturesearch.site.portal_pages import portal_files

        cards = {name: self._card(name).load() for name in courses}
        ((language, _),) = Counter(card.about.language for card in cards.values()).most_common(1)
        about = SiteInfo(settings.title, settings.description, settings.url, language)
        files = theme.static | portal_files(about, theme, cards)
        changed = self._edition.publish(files)
        self._edition.conclude(files, inputs, facts=True)
        return changed
