"""The introductions of Wikipedia's articles, through the MediaWiki API."""

import re
from urllib.parse import quote

from msgspec import Struct, field

from lecturesearch.references.client import LATER, Client, Reply, TransientError, user_agent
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

PAUSE = 0.35  # 200 requests a minute are allowed with a contact,
ANONYMOUS_PAUSE = 6.5  # and 10 without
MOST_REQUESTS = 12  # enough for a wiki that gives one extract at a time
_EDITIONS = {"zh-Hans": "zh", "zh-Hant": "zh", "nb": "no"}
_BUSY = ("maxlag", "ratelimited", "readonly", "cirrussearch-too-busy-error")


class _Page(Struct):
    title: str
    index: int = 0
    extract: str | None = None


class _Query(Struct):
    pages: list[_Page] | dict[str, _Page] = field(default_factory=list)


class _Batch(Struct):
    query: _Query = field(default_factory=_Query)
    continuation: dict[str, str | int] = field(default_factory=dict, name="continue")


class Wikipedia:
    """Search in one language's Wikipedia, or in the MediaWiki at `api`."""

    name = "Wikipedia"

    def __init__(self, language: str, contact: str, *, api: str | None = None) -> None:
        check_language(language)
        self._contact = quote(" ".join(contact.split()), safe=" @:/+,;=?&#%<>", errors="ignore")
        self._variant = CHINESE_REGIONS.get(language, "").lower()
        api = api or f"https://{_EDITIONS.get(language, language)}.wikipedia.org/w/api.php"
        self.client = Client(self.name, api, PAUSE if self._contact else ANONYMOUS_PAUSE)
        self.identity = f"wikipedia {self.client.address} {language} {DOCUMENTS_PER_TERM}"

    def documents(self, term: str, stop: Stop = NEVER) -> list[str]:
        """The title and introduction of each of the best articles for a term."""
        if not (query := as_query(term)):
            return []
        best = sorted(self._search(query, stop), key=lambda page: page.index)[:DOCUMENTS_PER_TERM]
        return [as_document(page.title, page.extract or "") for page in best]

    def _search(self, query: str, stop: Stop) -> list[_Page]:
        search: dict[str, str | int] = {
            "action": "query",
            "format": "json",
            "formatversion": 2,
            "maxlag": 5,
            "generator": "search",
            "gsrsearch": query,
            "gsrlimit": DOCUMENTS_PER_TERM,
            "prop": "extracts",
            "exintro": 1,
            "explaintext": 1,
            "exlimit": DOCUMENTS_PER_TERM,
        }
        if self._variant:
            search["variant"] = self._variant
        headers = {"User-Agent": f"{user_agent()} ({self._contact})"} if self._contact else {}
        found: dict[str, _Page] = {}
        continuation: dict[str, str | int] = {}
        for _ in range(MOST_REQUESTS):
            batch = self.client.get(_Batch, continuation | search, headers, self._check, stop)
            pages = batch.query.pages
            for page in pages.values() if isinstance(pages, dict) else pages:
                known = found.setdefault(page.title, page)
                known.extract = known.extract or page.extract
            continuation = batch.continuation
            is_enough = len(found) >= DOCUMENTS_PER_TERM and "excontinue" not in continuation
            if is_enough or not continuation:
                break
        return list(found.values())

    def _check(self, reply: Reply) -> None:
        if reply.error_code in _BUSY:
            raise TransientError(f"is too busy ({reply.error_code})")
        if reply.status in (403, 429) and not self._contact:
            cause = f"is limiting requests (HTTP {reply.status})"
            raise TransientError(cause, "give it a contact, such as your email address")
        if reply.status == 200 and reply.error_code:
            code = re.sub(r"[^\w-]", "", reply.error_code)[:60]
            raise self.client.error(f"refused the search ({code})", LATER, TermError)
