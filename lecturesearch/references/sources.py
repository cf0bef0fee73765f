"""The outside sources that a course's settings turn on, and their documents."""

import logging
from collections.abc import Collection, Sequence
from pathlib import Path

from lecturesearch.config.settings import Settings
from lecturesearch.errors import UsageError
from lecturesearch.model import Problem
from lecturesearch.references.cache import cached
from lecturesearch.references.fetch import fetch
from lecturesearch.references.local import windows_in
from lecturesearch.references.service import NEVER, Service, ServiceError, Stop
from lecturesearch.references.web import Brave, SearXNG
from lecturesearch.references.wikipedia import Wikipedia
from lecturesearch.runner.progress import Progress
from lecturesearch.storage.files import SETTINGS_NAME

logger = logging.getLogger(__name__)


class OutsideSources:
    """The services and the folder of documents that a course's settings turn on."""

    def __init__(
        self, settings: Settings, language: str, course: Path, cache: Path, progress: Progress
    ) -> None:
        self._cache, self._progress = cache, progress
        self._documents = settings.documents_in(course)
        self._services: dict[str, Service] = {}
        if settings.wikipedia:
            api = settings.wikipedia_api or None
            self._services["wikipedia"] = Wikipedia(language, settings.contact, api=api)
        if settings.searxng or settings.brave:
            web = SearXNG(settings.searxng, language) if settings.searxng else Brave(language)
            self._services["web"] = web

    @property
    def names(self) -> list[str]:
        """Which of "wikipedia", "web" and "documents" are on."""
        return [*self._services, *(["documents"] if self._documents else [])]

    def fetch(self, queries: Sequence[str], stop: Stop = NEVER) -> list[Problem]:
        """Ask each service what the cache lacks, and return a problem for each that fails.

        This is the only call that uses the network. It returns soon after `stop` is set.
        """
        problems = []
        for service in self._services.values():
            try:
                fetch(service, queries, self._cache, self._progress, stop=stop)
            except ServiceError as error:
                problems.append(Problem(SETTINGS_NAME, f"{error} (what was fetched is kept)"))
        return problems

    def documents(self, names: Collection[str], queries: Sequence[str]) -> dict[str, list[str]]:
        """The documents at hand for each named source that has any. Nothing is fetched."""
        found = {}
        for name in names:
            if name not in self.names:
                setting = "searxng or brave" if name == "web" else name
                raise UsageError(f"this method needs {setting} to be set in {SETTINGS_NAME}")
            if self._documents and name == "documents":
                found[name] = windows_in(self._documents, self._progress)
                continue
            replies = cached(service := self._services[name], queries, self._cache)
            if missing := len(set(queries)) - len(replies):
                message = "%s has yet to answer for %d of %d terms; `build` asks it"
                logger.warning(message, service.name, missing, missing + len(replies))
            found[name] = [document for reply in replies.values() for document in reply]
        return {name: documents for name, documents in found.items() if documents}
