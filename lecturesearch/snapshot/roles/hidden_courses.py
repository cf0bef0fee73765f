"""Which of a portal's courses `hide` covers, even after a folder is renamed or deleted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from lecturesearch.config.lectures import covers, unknown
from lecturesearch.config.memory import Record, Traces
from lecturesearch.errors import UsageError
from lecturesearch.ingest.discover import walk
from lecturesearch.ingest.fingerprints import Fingerprint, fingerprint_of, overlap

_SAME_COURSE = 0.5  # of its files


def hidden_courses(names: Sequence[str], folders: Mapping[str, Path], state_root: Path) -> set[str]:
    """The names of the hidden folders. It is an error if a name has never fitted any."""
    record, hidden, traces = Record(state_root, "courses", Traces), set(), {}
    for name in names:
        if not (found := [course for course in folders if covers(name, course)]):
            if name not in record.entries:
                raise UsageError(str(unknown("hide", name, folders, "course")))
            found = [c for c in folders if _is_traced(folders[c], record.entries[name])]
        hidden.update(found)
        samples = [_fingerprint(folders[course]) for course in found]
        traces[name] = Traces(samples) if any(samples) else record.entries.get(name, Traces())
    record.replace(traces)
    return hidden


def _is_traced(course: Path, traces: Traces) -> bool:
    sample = _fingerprint(course)
    return any(overlap(sample, known).of_shorter >= _SAME_COURSE for known in traces.words)


def _fingerprint(course: Path) -> Fingerprint:
    """Of its files' names and sizes, so that a hidden course is never read."""
    parts = []
    for path in walk(course):
        with suppress(OSError):
            parts.append(f"{path.name!a} {path.stat().st_size}".encode())
    return fingerprint_of(parts)
