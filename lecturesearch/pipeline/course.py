"""A course's steps in their order: snapshot, terms, index, site.

This module only finds out what is stale, and is quick to import. `compute` does the work.
"""

from collections.abc import Collection
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lecturesearch.addresses import COURSES, lecture_url
from lecturesearch.config.settings import settings_file
from lecturesearch.config.workspace import Workspace
from lecturesearch.errors import UsageError
from lecturesearch.index.write import index_files, load_whoosh, packed
from lecturesearch.ingest.discover import subfolders
from lecturesearch.model import Method, Problem, Term
from lecturesearch.pipeline.base import Pipeline, Update
from lecturesearch.pipeline.edition import Edition, PortalRecord
from lecturesearch.pipeline.index_store import IndexStore
from lecturesearch.pipeline.withdrawal import withdraw
from lecturesearch.runner.runner import Runner
from lecturesearch.site.theme import Theme, theme_of
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.digests import digest
from lecturesearch.storage.files import SETTINGS_NAME
from lecturesearch.storage.state import Step

if TYPE_CHECKING:
    from lecturesearch.index.read import Index
    from lecturesearch.pipeline.compute import Compute

_DEFAULT_TERMS = f"terms-{Method.TWO_STAGE}"


class CoursePipeline(Pipeline):
    """The pipeline of one course, alone or within a portal."""

    def _take_snapshot(self, skip: Collection[Path]) -> None:
        self.snapshot = Snapshot(self.workspace, self.runner, skip)
        self.edition = Edition(self.out, self.workspace)
        self._state, self._indexes = self.workspace.state, IndexStore(self.workspace.state)
        self._provisional = digest(self.snapshot.digest, "before prosody")  # an index's inputs
        if self._is_writer:
            self.snapshot.withheld.remember()

    def run_with(self, runner: Runner) -> None:
        """Run the remaining steps with another runner."""
        self.runner = self.snapshot.files.runner = runner

    def compute(self) -> "Compute":
        """The object that does the stale steps. Its libraries load while a worker reads."""
        is_reading = self.snapshot.read_ahead()
        from lecturesearch.pipeline import compute

        if is_reading:
            compute.preload()
        return compute.Compute(self.snapshot, self.runner)

    def summary(self) -> Summary:
        """The course's lectures, and each file's role."""
        with self._state.writing() if self._is_writer else nullcontext():
            return self.snapshot.summary()

    def terms(self, method: Method) -> list[Term]:
        """Every candidate, best first, by a method that needs no list of terms."""
        if method.needs_outside:  # not kept, since outside documents come and go
            return self.compute().ranker().rank(method, None, [], None)[1].terms()
        name, inputs = f"terms-{method}", self.snapshot.digest
        return self._state.step(name, list[Term], inputs, lambda: self.compute().rank(method))

    def measure_prosody(self) -> bool:
        """Finish the terms that an update left provisional, and say whether there were any.

        The lock is not held meanwhile, so that other updates need not wait.
        """
        if self._indexes.inputs != self._provisional:
            return False
        if self._final_terms() is None:
            self._keep_terms(self.compute().rank(Method.TWO_STAGE))
        return True

    def ask_services(self) -> list[Problem]:
        """Fetch what the outside services that are turned on say of the terms; list failures."""
        with self._state.writing():
            if not (self.snapshot.settings.asks_services and self.summary().status.lectures):
                return []
        compute, kind, inputs = self.compute(), tuple[str, list[str]], self.snapshot.digest
        language, queries = self._state.fresh("queries", kind, inputs, compute.queries)
        return compute.sources(language).fetch(queries, self.runner.cancel)

    def is_indexed(self) -> bool:
        """Whether the last index is this snapshot's, and as final as it need be."""
        if self._defers_prosody and self._indexes.inputs == self._provisional:
            return self._final_terms() is None
        return self._indexes.inputs == self.snapshot.digest

    def index(self) -> "Index":
        """The course's index, which is made first if it is stale."""

        def make() -> dict[str, bytes]:
            fit = self.compute().fit(self._final_terms())
            self._keep_terms(fit.terms)
            return self.runner.run(index_files, *packed(fit.course))

        return self._indexes.open(self.snapshot.digest, make)

    def draft(self) -> None:
        """Publish new lectures with the last index's terms, if that index is stale."""
        self._refuse_portal_site()
        with self._state.writing():
            if not self.is_indexed() and (last := self._indexes.read_back()):
                self.compute().draft(last, self.edition, self._theme)

    def update(self) -> Update:
        """Publish what is stale, and then sweep away the files that are no longer wanted."""
        self._refuse_portal_site()
        update = self.publish()
        swept = self.edition.sweep() + self.edition.sweep_courses()
        return update._replace(changed=update.changed + swept)

    def publish(self) -> Update:
        """Bring the index and the site up to date, but leave stale files for a later sweep."""
        with self._state.writing():
            changed = 0 if self.is_current() else self._renew()
            terms, problems = self.edition.facts
            return Update(self.summary().with_problems(problems), terms, changed)

    def is_current(self) -> bool:
        """Whether the index and the site are as this snapshot would make them."""
        is_known = not self.workspace.portal or PortalRecord(self.out, self.workspace).exists()
        return self.is_indexed() and self.edition.inputs == self.site_inputs() and is_known

    def site_inputs(self) -> str:
        """A digest of all that the site is made from, given the last index."""
        portal = self.workspace.portal and self.workspace.portal.settings.title
        settings = repr((self.snapshot.settings, self.snapshot.withheld.unplayed, portal))
        return digest(self._indexes.inputs, settings, self._theme.digest)

    def unfinished(self) -> dict[str, Workspace]:
        """This course, if it has recordings or mentions to listen to, or services to ask."""
        is_provisional = self._indexes.inputs == self._provisional
        has_work = is_provisional or self.summary().pending or self.snapshot.settings.asks_services
        return {"": self.workspace} if has_work else {}

    def page_of(self, lecture: str) -> str:
        """The address of a lecture's page."""
        return lecture_url(lecture)

    def _renew(self) -> int:
        """Withdraw, fit, then write the site while a worker indexes. Returns the files written."""
        withdraw(self.out, self.snapshot)
        compute, theme, runner = self.compute(), self._theme, self.runner
        if self.is_indexed() and (course := self._indexes.read_back()):
            written = compute.publish(course, self.edition, theme)
        else:
            if compute.is_long:
                runner.start(load_whoosh)
                compute.begin_dictionary()
            fit = compute.fit(self._final_terms(), defers_prosody=self._defers_prosody)
            if not fit.unmeasured:
                self._keep_terms(fit.terms)
            documents = packed(fit.course)
            indexed = runner.start(index_files, *documents) if compute.is_long else None
            written = compute.publish(fit.course, self.edition, theme)
            files = indexed() if indexed else runner.run(index_files, *documents)
            self._indexes.save(self._provisional if fit.unmeasured else self.snapshot.digest, files)
        self.edition.conclude(self.site_inputs() if written.is_final else "", written.facts)
        return written.changed

    def _final_terms(self) -> list[Term] | None:
        return self._state.kept(_DEFAULT_TERMS, list[Term], self.snapshot.digest)

    def _keep_terms(self, terms: list[Term]) -> None:
        self._state.save(_DEFAULT_TERMS, Step(self.snapshot.digest, terms))

    @cached_property
    def _theme(self) -> Theme:
        folder = self.workspace.folder
        return theme_of([folder.parent, folder] if self.workspace.portal else [folder])

    def _refuse_portal_site(self) -> None:
        """Built as one course, a portal would lose all its addresses."""
        folder, out = self.workspace.folder, self.out
        if any((out / COURSES).glob("*")) and any(map(settings_file, subfolders(folder))):
            raise UsageError(
                f"{out} is a portal's; set portal = true in {folder / SETTINGS_NAME}, "
                "or delete that site to build the folder as one course"
            )
