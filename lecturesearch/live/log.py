"""What a watcher logs: a line for each update, and each problem once."""

import logging
import time

from lecturesearch.errors import described
from lecturesearch.folder import Build
from lecturesearch.model import Problem
from lecturesearch.pipeline.base import Update
from lecturesearch.pipeline.builder import Builder
from lecturesearch.site.changes import Changes
from lecturesearch.site.removal import is_whole

_FILES_NAMED, _LECTURES_NAMED = 3, 20

logger = logging.getLogger(__name__)


class WatchLog:
    """Gathers `news`, which is what has happened to each file since the last line."""

    def __init__(self, builder: Builder) -> None:
        self.news: dict[str, str] = {}
        self.news_since = 0.0
        self._builder = builder
        self._told: set[Problem] = set()
        self._error: object = None  # the one last logged
        self._has_built = False

    def note(self, file: str, verb: str) -> None:
        """Add to the news that a file was added, changed, removed or recognised."""
        if not self.news:
            self.news_since, self._error = time.monotonic(), None
        if not (verb == "changed" and self.news.get(file) == "added"):
            self.news[file] = verb

    def updated(self, update: Update) -> None:
        """Log an update's new problems, and its line unless it was an idle one."""
        status, left_out = update.summary.status, update.summary.left_out
        for level, found in ((logging.WARNING, left_out), (logging.ERROR, status.problems)):
            for problem in found:
                if problem not in self._told:
                    logger.log(level, "%s", problem)
        self._told = {*left_out, *status.problems}
        if status.lectures and (update.changed or self.news or self._error or not self._has_built):
            build = Build(self._builder.out, status, update.terms, update.changed)
            logger.info("%s%s%s", build, _titles(self._builder.changes(update)), self._files())
            self._has_built = True
        self.news, self._error = {}, None

    def failed(self, error: Exception) -> None:
        """Log an update's error, unless it is the last one over again."""
        kind = getattr(error, "errno", None) or described(error)
        if kind != self._error:
            stays = "; the site stays as it was" if is_whole(self._builder.out) else ""
            logger.error("%s%s%s", described(error), stays, self._files())
        self.news, self._error = {}, kind

    def _files(self) -> str:
        """Such as " (added a.srt, removed b.srt)"."""
        named = [f"{verb} {file}" for file, verb in self.news.items()]
        return f" ({_first(_FILES_NAMED, named)})" if named else ""


def _titles(changes: Changes) -> str:
    """Such as "; published “Fog”, “Dew”; took down “Hail”"."""
    titles = {
        "published": [f"“{one.title}”" for one in changes.published],
        "took down": [f"“{title}”" for title in changes.removed.values()],
    }
    return "".join(
        f"; {verb} {_first(_LECTURES_NAMED, some)}" for verb, some in titles.items() if some
    )


def _first(most: int, names: list[str]) -> str:
    return ", ".join(names[:most]) + (f", and {len(names) - most} more" if names[most:] else "")
