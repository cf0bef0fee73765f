"""The results for one snapshot of the folder, each taken from the state or made."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.index.write import index_files, load_whoosh, packed
from lecturesearch.model import Method, Term
from lecturesearch.pipeline.warming import warm_up
from lecturesearch.runner.garbage import collecting_seldom
from lecturesearch.snapshot.snapshot import CourseText, Snapshot
from lecturesearch.storage.state import digest_of_files

if TYPE_CHECKING:
    from lecturesearch.index.read import Index
    from lecturesearch.pipeline.analysis import Analysis

_WHOOSH = "whoosh-"
_WORDS_WORTH_A_HELPER = 30_000

_Result = TypeVar("_Result")


class Steps:
    """What is slow to import is imported where it is needed, which is seldom."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._workspace = snapshot, snapshot.workspace
        self._state = self._workspace.state

    @collecting_seldom()
    def terms(self, method: Method) -> list[Term]:
        """By a method that needs only the lectures."""

        def make() -> list[Term]:
            script = self._script()
            from lecturesearch.pipeline.tasks import rank

            return self._listening(rank, script, method)

        rows = self._state.step(f"terms-{method}", self.snapshot.digest, make)
        return [Term(*row) for row in rows]

    def queries(self) -> tuple[str, list[str]]:
        """The language to ask outside services in, and the terms to ask about."""

        def choose() -> tuple[str, list[str]]:
            from lecturesearch.terms.outside import queries

            analysis = self.analysis()
            return analysis.language_tag, queries(analysis.dataset)

        language, terms = self._state.step("queries", self.snapshot.digest, choose)
        return language, terms

    @cached_property
    def is_indexed(self) -> bool:
        return self._last_index is not None and self._last_index["inputs"] == self.snapshot.digest

    @collecting_seldom()
    def index(self) -> "Index":
        if self.is_indexed:
            return self._opened(self._last_index["result"])

        def make() -> dict[str, str]:
            return self._stored(
                self._workspace.run(index_files, *packed(self._fit(self._script())))
            )

        return self._opened(self._index_step(make))

    @contextmanager
    def tagged(self) -> Iterator[TaggedCourse]:
        """Hold the state's lock for this. A stale index is written while the block runs."""
        if self.is_indexed:
            yield self._read_back(self._last_index["result"])
            return
        script, workspace = self._script(for_site=True), self._workspace
        words = sum(lecture.words for lecture in self.snapshot.survey.summary.status.lectures)
        files: Callable[[], dict[str, bytes]]
        if words < _WORDS_WORTH_A_HELPER:
            files = partial(workspace.run, index_files, *packed(course := self._fit(script)))
        else:
            workspace.helper.start(load_whoosh)
            files = workspace.helper.start(index_files, *packed(course := self._fit(script)))
        yield course
        self._index_step(lambda: self._stored(files()))

    def last_tagged(self) -> TaggedCourse | None:
        """As the folder was when it was last indexed."""
        return self._read_back(self._last_index["result"]) if self._last_index else None

    def analysis(self) -> "Analysis":
        script = self._script()
        from lecturesearch.pipeline.prosody import Measurements
        from lecturesearch.pipeline.tasks import analyse

        measure = Measurements(self._workspace, script.recordings.values())
        return analyse(script, measure, self._workspace.progress)

    @cached_property
    def _last_index(self) -> Any:
        return self._state.last("index", self._is_as_written)

    def _index_step(self, make: Callable[[], dict[str, str]]) -> dict[str, str]:
        return self._state.step("index", self.snapshot.digest, make, is_intact=self._is_as_written)

    def _script(self, *, for_site: bool = False) -> CourseText:
        """While a helper reads the files, this process loads what it will need."""
        meanwhile = partial(warm_up, for_site=for_site)
        return self.snapshot.script(None if self._workspace.hands_off else meanwhile)

    def _fit(self, script: CourseText) -> TaggedCourse:
        from lecturesearch.pipeline.tasks import fit

        name, inputs = f"terms-{Method.TWO_STAGE}", self.snapshot.digest
        kept = self._state.kept(name, inputs)
        ranked, course = self._listening(fit, script, kept and list(map(Term._make, kept)))
        self._state.step(name, inputs, lambda: ranked)
        return course

    def _stored(self, files: dict[str, bytes]) -> dict[str, str]:
        """In a new folder, which readers learn of only once it is whole."""
        # The last one stays, since a search may be about to open it.
        last = self._state.last("index")
        self._state.prune(_WHOOSH, keep=[last["result"]["folder"]] if last else [])
        folder = self._state.folder / f"{_WHOOSH}{os.urandom(6).hex()}"
        folder.mkdir()
        for file, data in files.items():
            (folder / file).write_bytes(data)
        return {"folder": folder.name, "digest": digest_of_files(folder)}

    def _listening(
        self, task: Callable[..., _Result], script: CourseText, argument: object
    ) -> _Result:
        """A worker keeps no state, so it hands back what it needs measured, and starts again."""
        from lecturesearch.pipeline.prosody import Measurements, Unheard, fit_or_ask

        measure = Measurements(self._workspace, script.recordings.values())
        if not self._workspace.hands_off:
            return self._workspace.run(task, script, measure, argument)
        run = partial(self._workspace.run, fit_or_ask, task, script, measure.so_far(), argument)
        while isinstance(outcome := run(), Unheard):
            measure(outcome.questions)
        return outcome

    def _is_as_written(self, saved: dict[str, str]) -> bool:
        return digest_of_files(self._state.folder / saved["folder"]) == saved["digest"]

    def _opened(self, saved: dict[str, str]) -> "Index":
        from lecturesearch.index.read import Index

        return Index(self._state.folder / saved["folder"])

    def _read_back(self, saved: dict[str, str]) -> TaggedCourse:
        with self._opened(saved) as index:
            return index.whole()
