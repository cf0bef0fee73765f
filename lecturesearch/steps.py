"""The results for one snapshot of the folder, each taken from the state or made."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from lecturesearch.catalogue import Catalogue
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.model import Method, Term
from lecturesearch.state import digest_of_files

if TYPE_CHECKING:
    from lecturesearch.analysis import Analysis
    from lecturesearch.index.read import Index

_WHOOSH = "whoosh-"

_Result = TypeVar("_Result")


class Steps:
    """What is slow to import is imported where it is needed, which is seldom."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self._workspace = catalogue, catalogue.workspace
        self._state = self._workspace.state
        self._tagged: TaggedCourse | None = None

    def terms(self, method: Method) -> list[Term]:
        """By a method that needs only the lectures."""

        def make() -> list[Term]:
            from lecturesearch.fitting import rank

            return self._listening(rank, method)

        rows = self._state.step(f"terms-{method}", self.catalogue.digest, make)
        return [Term(*row) for row in rows]

    def queries(self) -> tuple[str, list[str]]:
        """The language to ask outside services in, and the terms to ask about."""

        def choose() -> tuple[str, list[str]]:
            from lecturesearch.terms.outside import queries

            return self.analysis.language_tag, queries(self.analysis.material)

        language, terms = self._state.step("queries", self.catalogue.digest, choose)
        return language, terms

    @cached_property
    def is_indexed(self) -> bool:
        return self._last_index is not None and self._last_index["inputs"] == self.catalogue.digest

    def index(self) -> "Index":
        if self._last_index and self.is_indexed:
            return self._opened(self._last_index["result"])
        return self._opened(self._current_index())

    def tagged(self) -> TaggedCourse:
        saved = self._current_index()
        return self._tagged or self._read_back(saved)

    def last_tagged(self) -> TaggedCourse | None:
        """As the folder was when it was last indexed."""
        return self._read_back(self._last_index["result"]) if self._last_index else None

    @cached_property
    def analysis(self) -> "Analysis":
        script = self.catalogue.script()
        from lecturesearch.fitting import analyse
        from lecturesearch.speech.measurements import Measurements

        measure = Measurements(self._workspace, script.recordings.values())
        return analyse(script, measure, self._workspace.progress)

    @cached_property
    def _last_index(self) -> Any:
        return self._state.last("index", self._is_as_written)

    def _current_index(self) -> dict[str, str]:
        return self._state.step(
            "index", self.catalogue.digest, self._write_index, is_intact=self._is_as_written
        )

    def _write_index(self) -> dict[str, str]:
        """Into a new folder, which readers learn of only once it is whole."""
        from lecturesearch.fitting import fit
        from lecturesearch.index.write import index_files

        name, inputs = f"terms-{Method.TWO_STAGE}", self.catalogue.digest
        kept = self._state.kept(name, inputs)
        known = None if kept is None else list(map(Term._make, kept))
        ranked, self._tagged = self._listening(fit, known)
        self._state.step(name, inputs, lambda: ranked)
        files = self._workspace.run(index_files, self._tagged)

        # The last one stays, since a search may be about to open it.
        last = self._state.last("index")
        self._state.prune(_WHOOSH, keep=[last["result"]["folder"]] if last else [])
        folder = self._state.folder / f"{_WHOOSH}{os.urandom(6).hex()}"
        folder.mkdir()
        for file, data in files.items():
            (folder / file).write_bytes(data)
        return {"folder": folder.name, "digest": digest_of_files(folder)}

    def _listening(self, task: Callable[..., _Result], argument: object) -> _Result:
        """A worker keeps no state, so it hands back what it needs measured, and starts again."""
        from lecturesearch.speech.measurements import Measurements, UnheardError

        script = self.catalogue.script()
        measure = Measurements(self._workspace, script.recordings.values())
        if not self._workspace.hands_off:
            return self._workspace.run(task, script, measure, argument)
        try:
            return self._workspace.run(task, script, measure.so_far(), argument)
        except UnheardError as unheard:
            measure(*unheard.args)
        return self._workspace.run(task, script, measure.so_far(), argument)

    def _is_as_written(self, saved: dict[str, str]) -> bool:
        return digest_of_files(self._state.folder / saved["folder"]) == saved["digest"]

    def _opened(self, saved: dict[str, str]) -> "Index":
        from lecturesearch.index.read import Index

        return Index(self._state.folder / saved["folder"])

    def _read_back(self, saved: dict[str, str]) -> TaggedCourse:
        with self._opened(saved) as index:
            return index.whole()
