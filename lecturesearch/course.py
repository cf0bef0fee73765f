"""A folder of lectures, and what can be asked of one course alone."""

import logging
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lecturesearch.config.workspace import StrPath
from lecturesearch.errors import UsageError, require_positive
from lecturesearch.folder import Folder
from lecturesearch.model import Lecture, Method, Term
from lecturesearch.pipeline.course import CoursePipeline
from lecturesearch.site.webvtt import webvtt
from lecturesearch.storage.files import SETTINGS_NAME, real_path, write_atomically

if TYPE_CHECKING:
    from lecturesearch.evaluation.ranker import Ranker
    from lecturesearch.evaluation.scores import Evaluation
    from lecturesearch.terms.dataset import Dataset
    from lecturesearch.terms.ranking import Ranking

logger = logging.getLogger(__name__)


class Course(Folder[CoursePipeline]):
    """A folder of lectures: its key terms, its search, its site and its exports."""

    _kind = CoursePipeline

    def lectures(self) -> list[Lecture]:
        """The lectures with their cues, in teaching order."""
        return self._pipeline().snapshot.text().lectures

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
        if first_stage or reference or train_on:
            return best_of(self._rank(method, first_stage, reference, train_on)[1].terms(), top)
        return best_of(self._pipeline().terms(Method.named(method)), top)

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
        from lecturesearch.terms.explain import explain  # loads numpy

        dataset, ranking = self._rank(method, first_stage, reference, train_on)
        return explain(term, dataset, Method.named(method), ranking)

    def evaluate(
        self, reference: Sequence[StrPath], *, methods: Sequence[str] = (), ablation: bool = False
    ) -> "Evaluation":
        """Score `methods`, or all that can run, against lists of terms merged by vote."""
        from lecturesearch.evaluation.scores import evaluate, usable_methods  # loads numpy

        chosen, lists = list(map(Method.named, methods)), _paths(reference)
        if not lists:
            raise UsageError("name at least one list of terms")
        ranker = self._ranker(lists)
        listed = ranker.reference(lists)
        needs_all = not chosen or Method.PAPER in chosen
        dataset = ranker.dataset_for([*chosen, Method.WTCS] if needs_all else chosen)
        chosen = chosen or usable_methods(dataset, listed)
        return evaluate(dataset, listed, chosen, self._runner.progress, ablation=ablation)

    def export(self, format: str) -> str:
        """The glossary as "csv" or "markdown", "anki" cards, "jsonl" segments or "chapters"."""
        from lecturesearch.site.exports import WRITERS, chapters_csv  # loads numpy

        if format not in (formats := [*WRITERS, "chapters"]):
            raise UsageError(f"unknown format {format!r}; choose from {', '.join(formats)}")
        settings = (pipeline := self._pipeline()).snapshot.settings
        if format == "anki" and not settings.url:
            logger.warning("The cards' links work only once `url` is set in %s", SETTINGS_NAME)
        with pipeline.index() as index:
            if format == "chapters":
                return chapters_csv(index.whole(), settings, pipeline.snapshot.chapters())
            return "".join(WRITERS[format](index.whole(), settings))

    def export_captions(self, out: StrPath | None = None) -> list[Path]:
        """Write each recognised lecture as WebVTT, beside its recording or under `out`.

        No file is ever replaced. One that is beside its recording is then used in its place.
        """
        snapshot, written = self._pipeline().snapshot, []
        text = snapshot.text()
        sources = {one.id: one.files[0] for one in snapshot.summary().status.lectures}
        for lecture in text.lectures:
            recording = text.recordings.get(lecture.id)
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

    def _rank(
        self,
        method: str,
        first_stage: str | None,
        reference: Sequence[StrPath],
        train_on: "Course | None",
    ) -> "tuple[Dataset, Ranking]":
        lists, stage = _paths(reference), Method.named(first_stage) if first_stage else None
        teacher = train_on._ranker(lists) if train_on else None
        return self._ranker(lists).rank(Method.named(method), stage, lists, teacher)

    def _ranker(self, lists: Collection[Path]) -> "Ranker":
        """A list of terms may lie in the folder, and is no lecture."""
        return self._pipeline(skip=lists).compute().ranker()


def best_of(ranked: list[Term], top: int | None) -> list[Term]:
    """The first `top` of the ranked candidates; without a number, the key terms."""
    return [term for term in ranked if term.accepted] if top is None else ranked[:top]


def _paths(files: Sequence[StrPath]) -> list[Path]:
    return list(map(real_path, [files] if isinstance(files, str | os.PathLike) else files))
