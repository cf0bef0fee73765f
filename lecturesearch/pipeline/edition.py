"""What was last published in a folder, and whether that is still what it holds."""

import os
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from lecturesearch.addresses import COURSES, course_url
from lecturesearch.config.workspace import Workspace
from lecturesearch.site import publish
from lecturesearch.site.publish import VERSION_FILE
from lecturesearch.storage.files import OWN_FOLDER_MARK, refuse_link, require_present
from lecturesearch.storage.state import digest


class Edition:
    def __init__(self, out: Path, workspace: Workspace) -> None:
        self.out, self._folder, self._state = out, workspace.folder, workspace.state
        self.name = f"site-{digest(str(out))}"

    def facts(self, inputs: str) -> Any:
        """Those given to `conclude`, if the site is as it was made from these inputs."""
        is_current = self._record and self._record["inputs"] == inputs
        return self._record["facts"] if is_current else None

    def publish(self, files: Mapping[str, bytes | Path]) -> int:
        """Write what differs, and remove nothing."""
        from lecturesearch.site.search_data import script

        require_present(self._folder)
        self._state.forget(self.name)
        self._record = None
        version = digest(*(part for part in files.values() if isinstance(part, bytes)))
        return publish.publish(self.out, {**files, VERSION_FILE: script(f'"{version}"'.encode())})

    def conclude(self, files: Iterable[str], inputs: str, facts: object) -> None:
        """Note that these files, now published, are the whole site."""
        stamps = _stamps(self.out, [*files, VERSION_FILE])
        self._record = {"inputs": inputs, "files": stamps, "facts": facts}
        self._state.save(self.name, self._record)

    def sweep(self) -> int:
        """Remove what the last whole edition does not have, unless another has replaced it."""
        if not self._record or publish.is_tidy(self.out, self._record["files"]):
            return 0
        record = self._record
        return publish.sweep(self.out, record["files"], lambda: bool(self._intact(record)))

    def sweep_courses(self, keep: Collection[str] = ()) -> int:
        """Withdraw the site of each other course."""
        refuse_link(folder := self.out / COURSES)
        kept, removed = {self.out / course_url(course) for course in keep}, 0
        for site in sorted(folder.glob("*")):
            if site not in kept and (site / OWN_FOLDER_MARK).is_file():
                removed += publish.withdraw(site)
        return removed

    @cached_property
    def _record(self) -> Any:
        return self._intact(self._state.load(self.name))

    def _intact(self, record: Any) -> Any:
        return record if record and record["files"] == _stamps(self.out, record["files"]) else None


def _stamps(out: Path, names: Iterable[str]) -> dict[str, list[int]] | None:
    """Sizes and times, which show whether anything has touched the files since."""
    try:
        stats = {name: os.stat(f"{out}/{name}") for name in names}  # noqa: PTH116 (thrice as quick)
    except OSError:
        return None
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in stats.items()}
