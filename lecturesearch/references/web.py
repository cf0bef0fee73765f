"""The titles and snippets of a web search, through SearXNG or Brave."""

import html
import os
import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct, field

from lecturesearch.references.client import LATER, Client, Reply, TransientError
from lecturesearch.references.service import (
    CHINESE_REGIONS,
    DOCUMENTS_PER_TERM,
    NEVER,
    Stop,
    TermError,
    as_document,
    as_query,
    check_language,
)

SEARXNG_PAUSE = 2.0  # each request goes on to engines that ban a hasty address
BRAVE_PAUSE = 1.1  # the smallest plan allows one a second
MOST_PAGES = 3
KEY_VARIABLE = "BRAVE_API_KEY"
_BRAVE_API = "https://api.search.brave.com/res/v1/web/search"
_BRAVE_LANGUAGES = {"ja": "jp", "no": "nb", "pt": "pt-br", "zh": "zh-hans"}
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class _Result(Struct):
    url: str | None = None
    title: str | None = None
    content: str | None = None  # SearXNG's snippet
    description: str | None = None  # Brave's

    def document(self) -> str:
        parts = (self.title, self.content or self.description)
        return as_document(*(html.unescape(_TAG.sub("", part or "")) for part in parts))


class _Results(Struct):
    results: list[_Result]
    unresponsive_engines: list[Any] = field(default_factory=list)


class _BraveQuery(Struct):
    more_results_available: bool | None = None


class _BraveReply(Struct):
    query: _BraveQuery
    web: _Results | None = None


_Page = tuple[list[_Result], bool]
"""Results, and whether more may follow."""


class SearXNG:
    """Web search through a SearXNG server."""

    name = "SearXNG"

    def __init__(self, url: str, language: str) -> None:
        check_language(language)
        self._language = CHINESE_REGIONS.get(language, language)
        self.client = Client(self.name, url, SEARXNG_PAUSE, path="/search")
        self.identity = f"searxng {self.client.address} {language} {DOCUMENTS_PER_TERM}"

    def documents(self, term: str, stop: Stop = NEVER) -> list[str]:
        """The title and snippet of each of the best results for a term."""
        return _best(term, self._page, stop)

    def _page(self, query: str, number: int, stop: Stop) -> _Page:
        search = {"q": query, "format": "json", "language": self._language}
        page = self.client.get(_Results, {**search, "pageno": number + 1}, {}, self._check, stop)
        # Most instances always have an engine down, so only an empty first page is in doubt.
        if number == 0 and not page.results and page.unresponsive_engines:
            advice = f"see its /stats page, or {LATER}"
            raise self.client.error("had no answer from its engines", advice, TermError)
        return page.results, True

    def _check(self, reply: Reply) -> None:
        if reply.status == 403:
            advice = "add json to search.formats in its settings.yml"
            raise self.client.error("refuses to answer in JSON (HTTP 403)", advice)
        if reply.status == 429:
            advice = "turn off server.limiter in its settings.yml, or use an instance of your own"
            raise TransientError("is limiting requests (HTTP 429)", advice)


class Brave:
    """Web search through Brave's API, with the key in the environment."""

    name = "Brave Search"

    def __init__(self, language: str, *, api: str | None = None) -> None:
        check_language(language)
        self._language = _BRAVE_LANGUAGES.get(language, language.lower())
        self.client = Client(self.name, api or _BRAVE_API, BRAVE_PAUSE)
        self.identity = f"brave {self.client.address} {language} {DOCUMENTS_PER_TERM}"

    def documents(self, term: str, stop: Stop = NEVER) -> list[str]:
        """The title and snippet of each of the best results for a term."""
        # Were a reply to repeat the key, it would otherwise be cached.
        return [text.replace(self._key(), "") for text in _best(term, self._page, stop)]

    def _key(self) -> str:
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]+", key):
            cause = "cannot take a key with spaces or odd characters" if key else "needs a key"
            raise self.client.error(cause, f"set {KEY_VARIABLE} to yours")
        return key

    def _page(self, query: str, number: int, stop: Stop) -> _Page:
        search: dict[str, str | int] = {
            "q": query,
            "count": DOCUMENTS_PER_TERM,
            "offset": number,
            "search_lang": self._language,
            "text_decorations": "false",
        }
        headers = {"Accept": "application/json", "X-Subscription-Token": self._key()}
        page = self.client.get(_BraveReply, search, headers, self._check, stop)
        return page.web.results if page.web else [], bool(page.query.more_results_available)

    def _check(self, reply: Reply) -> None:
        status = f"(HTTP {reply.status})"
        if reply.status == 401 or reply.error_code == "SUBSCRIPTION_TOKEN_INVALID":
            raise self.client.error(f"refused the key {status}", f"check {KEY_VARIABLE}")
        if reply.status in (402, 403):
            raise self.client.error(f"refused the search {status}", "check your plan and its quota")
        if reply.status == 422:
            advice = f"check {KEY_VARIABLE}, and that it offers the language {self._language}"
            raise self.client.error(f"refused the search {status}", advice, TermError)
        if reply.status == 429:
            raise TransientError(f"is limiting requests {status}", f"check your quota, or {LATER}")


def _best(term: str, page: Callable[[str, int, Stop], _Page], stop: Stop) -> list[str]:
    if not (query := as_query(term)):
        return []
    found: dict[str, str] = {}
    for number in range(MOST_PAGES):
        results, has_more = page(query, number, stop)
        known = len(found)
        for result in results:
            if document := result.document():
                found.setdefault(result.url or document, document)
        if not has_more or len(found) == known or len(found) >= DOCUMENTS_PER_TERM:
            break
    return list(found.values())[:DOCUMENTS_PER_TERM]
