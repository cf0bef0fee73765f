"""A folder of lectures, and what can be asked of one course alone."""

import logging
import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lecturesearch.addresses import COURSES, lecture_url
from lecturesearch.config.settings import settings_file
from lecturesearch.config.workspace import StrPath
from lecturesearch.errors import UsageError, require_positive
from lecturesearch.folder import Folder
from lecturesearch.ingest.discover import subfolders
from lecturesearch.model import Lecture, Method, Term
from lecturesearch.pipeline.course import CourseSite, Published
from lecturesearch.pipeline.steps import Steps
from lecturesearch.pipeline.withdrawal import withdraw
from lecturesearch.site.publish import check_destination
from lecturesearch.snapshot.snapshot import Snapshot
from lecturesearch.snapshot.summary import Summary
from lecturesearch.storage.files import SETTINGS_NAME, real_path, write_atomically

if TYPE_CHECKING:
    from lecturesearch.evaluation.ranker import Ranker
    from lecturesearch.evaluation.scores import Evaluation
    from lecturesearch.index.read import Index
    from lecturesearch.terms.dataset import Dataset
    from lecturesearch.terms.ranking import Ranking

logger = logging.getLogger(__name__)


class Course(Folder):
    def summary(self) -> Summary:
        return Snapshot(self.workspace).summary

    def lectures(self) -> list[Lecture]:
        """The lectures with their cues, in teaching order."""
        return Snapshot(self.workspace).lectures()

    def terms(
        self,
        *,
        top: int | None = None,
        method: str = Method.TWO_STAGE,
        first_stage: str | None = None,
        reference: Sequence[StrPath] = (),
        train_on: "Course | None" = None,
    ) -> list[Term]:
        """The key terms, best first. `top` may reach past them, into the other candidates.

        `reference` names lists of terms to learn from: of this course, or else of `train_on`.
        """
        require_positive("top", top)
        if first_stage or reference or train_on or Method.named(method).needs_outside:
            ranked = self._rank(method, first_stage, reference, train_on)[1].terms()
        else:
            ranked = self._steps().terms(Method.named(method))
        return [term for term in ranked if term.accepted] if top is None else ranked[:top]

    def explain(
        self,
        term: str,
        *,
        method: str = Method.TWO_STAGE,
        first_stage: str | None = None,
        reference: Sequence[StrPath] = (),
        train_on: "Course | None" = None,
    ) -> list[str]:
        """Why `terms` does or does not give this term, as lines to read."""
        from lecturesearch.terms.explain import explain

        dataset, ranking = self._rank(method, first_stage, reference, train_on)
        return explain(term, dataset, Method.named(method), ranking)

    def evaluate(
        self, reference: Sequence[StrPath], *, methods: Sequence[str] = (), ablation: bool = False
    ) -> "Evaluation":
        """Score `methods`, or all that can run, against lists of terms merged by vote."""
        from lecturesearch.evaluation.scores import evaluate, usable_methods

        chosen, lists = list(map(Method.named, methods)), _paths(reference)
        if not lists:
            raise UsageError("name at least one list of terms")
        study = self._study(lists)
        listed = study.reference(lists)
        needs_all = not chosen or Method.PAPER in chosen
        dataset = study.dataset_for([*chosen, Method.WTCS] if needs_all else chosen)
        chosen = chosen or usable_methods(dataset, listed)
        return evaluate(dataset, listed, chosen, self.workspace.progress, ablation=ablation)

    def export(self, format: str) -> str:
        """The glossary as "csv" or "markdown", "anki" cards, or the segments as "jsonl"."""
        from lecturesearch.site.exports import WRITERS

        if format not in WRITERS:
            raise UsageError(f"unknown format {format!r}; choose from {', '.join(WRITERS)}")
        steps = self._steps()
        if format == "anki" and not steps.snapshot.settings.url:
            logger.warning("The cards' links work only once `url` is set in %s", SETTINGS_NAME)
        with steps.index() as index:
            return "".join(WRITERS[format](index.whole(), steps.snapshot.settings))

    def export_captions(self, out: StrPath | None = None) -> list[Path]:
        """Write each recognised lecture as WebVTT, beside its recording or under `out`.

        No file is ever replaced. One that is beside its recording is then used in its place.
        """
        from lecturesearch.site.webvtt import webvtt

        snapshot, written = Snapshot(self.workspace), []
        sources = {one.id: one.files[0] for one in snapshot.summary.status.lectures}
        for lecture in snapshot.lectures():
            recording = snapshot.survey.recordings.get(lecture.id)
            if recording and recording.file == sources[lecture.id]:
                beside = recording.path.with_suffix(".vtt")
                path = Path(out or self.folder, beside.relative_to(self.folder))
                if os.path.lexists(path):
                    raise UsageError(f"{path} exists already; move it away, or use --out")
                written.append((path, webvtt(lecture.cues)))
        for path, captions in written:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, captions.encode())
        return [path for path, _ in written]

    def draft(self, out: StrPath | None = None) -> None:
        check_destination(site := self.site_folder(out), self.folder)
        writer = self.workspace._replace(is_writer=True)
        with writer.state.writing():
            self._site(site, Snapshot(writer)).draft()

    def _publish(self, site: Path) -> Published:
        course = self._site(site, Snapshot(self.workspace))
        if not (published := course.if_current()):
            with self.workspace.state.writing():
                # The folder may have changed during a wait for the lock.
                course = self._site(site, Snapshot(self.workspace))
                withdraw(site, course.snapshot)
                published = course.update()
        swept = course.edition.sweep() + course.edition.sweep_courses()
        return published._replace(changed=published.changed + swept)

    def _site(self, site: Path, snapshot: Snapshot) -> CourseSite:
        """As one course, a portal would publish what its courses' own settings hide."""
        if any((site / COURSES).glob("*")) and any(map(settings_file, subfolders(self.folder))):
            raise UsageError(
                f"{site} is a portal's; set portal = true in {self.folder / SETTINGS_NAME}, "
                "or delete that site to build the folder as one course"
            )
        return CourseSite(site, snapshot)

    def _page_of(self, lecture: str) -> str:
        return lecture_url(lecture)

    def _index(self) -> "Index":
        return self._steps().index()

    def _snapshots(self) -> Iterator[tuple[str, Snapshot]]:
        yield "", Snapshot(self.workspace)

    def _rank(
        self,
        method: str,
        first_stage: str | None,
        reference: Sequence[StrPath],
        train_on: "Course | None",
    ) -> "tuple[Dataset, Ranking]":
        lists, stage = _paths(reference), Method.named(first_stage) if first_stage else None
        teacher = train_on._study(lists) if train_on else None
        return self._study(lists).rank(Method.named(method), stage, lists, teacher)

    def _study(self, lists: Collection[Path]) -> "Ranker":
        """A list of terms may lie in the folder, and is no lecture."""
        from lecturesearch.evaluation.ranker import Ranker  # slow to import

        analysis = Steps(Snapshot(self.workspace, lists)).analysis()
        sources = self.workspace.sources(analysis.language_tag)
        return Ranker(analysis.dataset, sources, self.workspace.progress)

    def _steps(self) -> Steps:
        return Steps(Snapshot(self.workspace))


def _paths(files: Sequence[StrPath]) -> list[Path]:
    return list(map(real_path, [files] if isinstance(files, str | os.PathLike) else files))
