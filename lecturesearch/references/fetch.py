"""Filling the cache a term at a time, so that an interrupted run loses nothing."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lecturesearch.references import cache
from lecturesearch.references.client import StoppedError, heed
from lecturesearch.references.service import NEVER, Service, Stop, TermError
from lecturesearch.runner.progress import Progress, each
from lecturesearch.storage.files import make_own_folder

CONTROL_TERM = "science"


def fetch(
    service: Service, terms: Iterable[str], folder: Path, progress: Progress, *, stop: Stop = NEVER
) -> None:
    """Ask a service about each term that the cache in `folder` lacks, until done or stopped.

    A term that the service rejects stays missing, and is asked for again by the next run.
    """
    wanted = dict.fromkeys(terms)
    known = cache.cached(service, wanted, folder)
    missing = [term for term in wanted if term not in known]
    if not missing:
        return
    make_own_folder(folder)
    with suppress(StoppedError):
        for term in each(progress, f"Asking {service.name}", missing, len(missing)):
            heed(stop)
            try:
                cache.save(service, term, service.documents(term, stop), folder)
            except TermError:
                # If a harmless word fails too, the fault is the service's, and ends the run.
                service.documents(CONTROL_TERM, stop)
