"""The documents that services have given: a plain JSON file for each service and term."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from lecturesearch.references.service import Service
from lecturesearch.storage.files import refuse_link, write_atomically


class _Entry(msgspec.Struct):
    documents: list[str]


def cached(service: Service, terms: Iterable[str], folder: Path) -> dict[str, list[str]]:
    """The saved documents by term, for those terms that the service has answered."""
    refuse_link(folder)
    entries = {term: _load(_path(service, term, folder)) for term in terms}
    return {term: entry.documents for term, entry in entries.items() if entry is not None}


def save(service: Service, term: str, documents: list[str], folder: Path) -> None:
    """Keep a service's documents for a term."""
    entry = {"source": service.identity, "term": term, "documents": documents}
    text = json.dumps(entry, ensure_ascii=False)
    write_atomically(_path(service, term, folder), text.encode(errors="ignore"))


def _path(service: Service, term: str, folder: Path) -> Path:
    digest = hashlib.sha256(json.dumps([service.identity, term]).encode()).hexdigest()
    return folder / f"{digest[:32]}.json"


def _load(path: Path) -> _Entry | None:
    """A saved entry, or `None` if it is missing or damaged, so that its term is fetched again."""
    with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
        if path.is_file() and not path.is_symlink():
            return msgspec.json.decode(path.read_bytes(), type=_Entry)
    return None
