"""Wikipedia and web search, against local servers only."""

import gzip
import json
import logging
import re
import subprocess
import sys
import threading
import time
import traceback
from contextlib import ExitStack
from email.utils import formatdate

import pytest

from lecturesearch.errors import UsageError
from lecturesearch.references import client, web, wikipedia
from lecturesearch.references.cache import cached
from lecturesearch.references.client import sleep as real_sleep
from lecturesearch.references.fetch import CONTROL_TERM, fetch
from lecturesearch.references.service import ServiceError, as_query
from lecturesearch.references.web import Brave, SearXNG
from lecturesearch.references.wikipedia import Wikipedia
from lecturesearch.runner.progress import silent
from lecturesearch.storage.files import OWN_FOLDER_MARK
from tests.support import services
from tests.support.services import KEY, Reply, brave_error

SOURCES = {
    "wikipedia": lambda url, language: Wikipedia(language, "me@example.org", api=url),
    "searxng": SearXNG,
    "brave": lambda url, language: Brave(language, api=url),
}
GZIP = {"Content-Encoding": "gzip"}
every_source = pytest.mark.parametrize("kind", SOURCES)


def about(query, count=25):
    return [f"{query} {rank}\nAll about {query} & 熵." for rank in range(count)]


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setenv("BRAVE_API_KEY", KEY)
    with services.no_waiting() as waits:
        yield waits


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(kind, search=about, language="en", **options):
            service = stack.enter_context(getattr(services, kind)(search, **options))
            return service, SOURCES[kind](service.url, language)

        yield start


@every_source
@pytest.mark.parametrize(("hits", "page_size"), [(25, 20), (25, 4), (6, 4), (0, 20)])
def test_the_best_ten_come_in_order_across_pages(start, kind, hits, page_size):
    service, source = start(kind, lambda query: about(query, hits), page_size=page_size)
    assert source.documents("entropy") == about("entropy", min(hits, 10))
    assert len(service.requests) <= (1 if page_size == 20 else 3)


@pytest.mark.parametrize("pages_as_list", [True, False])
@pytest.mark.parametrize(("page_size", "extracts"), [(20, 1), (6, 4)])
def test_wikipedias_extracts_are_merged_by_page(start, pages_as_list, page_size, extracts):
    _, source = start(
        "wikipedia", pages_as_list=pages_as_list, page_size=page_size, extracts=extracts
    )
    assert source.documents("entropy") == about("entropy", 10)


@every_source
def test_paging_is_capped(start, kind):
    service, source = start(kind, page_size=1)
    if kind == "wikipedia":
        service.script += [Reply(body={"continue": {"gsroffset": 1}})] * 99
    source.documents("entropy")
    cap = wikipedia.MOST_REQUESTS if kind == "wikipedia" else web.MOST_PAGES
    assert len(service.requests) == cap


def test_a_page_that_adds_nothing_is_the_last_and_markup_is_dropped(start):
    results = [{"url": "u", "title": "<b>A</b>\ud800", "content": "x &lt; y,\n y < z"}, {}]
    page = Reply(body={"results": results, "unresponsive_engines": [["bing", "timeout"]]})
    service, source = start("searxng", lambda query: page)
    assert source.documents("entropy") == ["A\nx < y, y < z"]
    assert len(service.requests) == 2


@pytest.mark.parametrize(
    ("kind", "language", "parameter", "value"),
    [
        ("wikipedia", "zh-Hant", "variant", "zh-tw"),
        ("wikipedia", "zh-Hans", "variant", "zh-cn"),
        ("searxng", "zh-Hant", "language", "zh-TW"),
        ("brave", "zh-Hant", "search_lang", "zh-hant"),
        ("brave", "ja", "search_lang", "jp"),
    ],
)
def test_each_language_is_asked_and_cached_apart(start, tmp_path, kind, language, parameter, value):
    service, source = start(kind, language=language)
    fetch(source, ["熵"], tmp_path, silent)
    assert service.requests[0].parameters[parameter] == value
    assert cached(source, ["熵"], tmp_path) == {"熵": about("熵", 10)}
    assert cached(SOURCES[kind](service.url, "en"), ["熵"], tmp_path) == {}


@pytest.mark.parametrize(
    ("term", "query"),
    [
        ("!!g :fr <3 !images", "g fr 3 images"),
        ('insource:/a.*/ -b "c"~2 d? e\\', "insource a b c 2 d e"),
        ("NOT gate OR +site:x.org", "not gate or site x.org"),
        ("C++ C# k-means Bayes' हिन्दी\r\n\ud800", "C++ C# k-means Bayes हिन्दी"),
    ],
)
def test_terms_are_not_operators(term, query):
    assert as_query(term) == query


@every_source
def test_only_words_are_sent_and_not_too_many(start, kind):
    service, source = start(kind)
    assert source.documents("!! :") == []
    assert source.documents("!!a " * 99)
    assert source.documents("a" * 999)
    assert service.queries == [" ".join("a" * 50), "a" * 300]


def test_the_contact_cannot_break_its_header(start):
    service, _ = start("wikipedia")
    Wikipedia("en", "Zoë (me@example.org)\r\nX: y", api=service.url).documents("entropy")
    agent = service.requests[0].headers["User-Agent"]
    assert re.fullmatch(r"lecturesearch/\S+ \(Zo%C3%AB %28me@example.org%29 X: y\)", agent)
    assert service.requests[0].parameters["maxlag"] == "5"


@pytest.mark.parametrize(
    ("url", "language"),
    [("127.0.0.1:80", "en"), ("http://127.0.0.1:x", "en"), ("http://127.0.0.1", "en/x")],
)
def test_a_bad_address_or_language_is_refused(url, language):
    with pytest.raises(UsageError):
        SearXNG(url, language)


def test_searxngs_password_is_sent_but_not_kept(start):
    service, plain = start("searxng")
    source = SearXNG(service.url.replace("//", "//me:secret@") + "/search/", "en")
    assert source.documents("entropy")
    assert service.requests[0].headers["Authorization"] == "Basic bWU6c2VjcmV0"
    assert source.identity == plain.identity


@every_source
def test_requests_are_spaced(start, waits, kind):
    _, source = start(kind)
    source.client.pause = 1000
    for term in "abc":
        source.documents(term)
    assert waits == pytest.approx([1000, 1000], abs=60)


def test_wikipedia_is_asked_slowly_without_a_contact(start):
    service, _ = start("wikipedia")
    assert Wikipedia("en", " ", api=service.url).client.pause >= 6


@pytest.mark.parametrize(
    ("kind", "script", "expected"),
    [
        ("wikipedia", [services.MAXLAG] * 2, [5, 10]),
        ("wikipedia", [Reply(429, b"<html>", {"Retry-After": "42"})], [42]),
        ("searxng", [Reply(500, {"error": "search error"}), Reply(hang_up=True)], [5, 10]),
        ("searxng", [Reply(503, headers={"Retry-After": "soon"})], [5]),
        ("searxng", [Reply(body=b"not gzip", headers=GZIP)], [5]),
        ("brave", [brave_error(429, "RATE_LIMITED")] * 3, [5, 10, 20]),
    ],
)
def test_passing_failures_are_waited_out(start, waits, kind, script, expected):
    service, source = start(kind)
    service.script += script
    assert source.documents("entropy") == about("entropy", 10)
    assert waits == expected


def test_a_long_retry_after_ends_the_run_at_once(start, waits):
    service, source = start("wikipedia")
    for when in ["3600", formatdate(time.time() + 3600, usegmt=True)]:
        service.script.append(Reply(429, headers={"Retry-After": when}))
        with pytest.raises(ServiceError, match=r"asks for 3\d\d\d s"):
            source.documents("entropy")
    assert len(service.requests) == 2


@pytest.mark.parametrize(
    ("kind", "reply", "message", "requests"),
    [
        ("wikipedia", services.MAXLAG, "maxlag.*later", 4),
        ("wikipedia", Reply(body={"error": {"code": "bad\nvalue"}}), "badvalue", 2),
        ("wikipedia", Reply(body={"query": {"pages": [7]}}), "other than search results", 2),
        ("searxng", services.JSON_DISABLED, "json to search.formats", 1),
        ("searxng", services.ENGINES_DOWN, "engines", 2),
        ("searxng", Reply(429), "limiter", 4),
        ("searxng", Reply(500, {"error": "search error"}), "HTTP 500", 8),
        ("searxng", Reply(body=b"<html>"), "other than search results", 2),
        ("searxng", Reply(body=b"[" * 100_000), "other than search results", 2),
        ("searxng", Reply(hang_up=True), "no reply.*network", 4),
        ("searxng", Reply(body=b" " * 3_000_000), "bytes", 2),
        ("searxng", Reply(body=gzip.compress(b" " * 9_000_000), headers=GZIP), "bytes", 2),
        ("brave", brave_error(422, "SUBSCRIPTION_TOKEN_INVALID"), "key.*BRAVE_API_KEY", 1),
        ("brave", Reply(401), "key.*BRAVE_API_KEY", 1),
        ("brave", brave_error(422, "VALIDATION"), "language", 2),
        ("brave", brave_error(429, "RATE_LIMITED"), "quota", 4),
    ],
)
def test_a_failure_is_explained_and_the_next_run_resumes(
    start, tmp_path, kind, reply, message, requests
):
    service, source = start(kind)
    service.script += [None, *[reply] * requests]
    with pytest.raises(ServiceError, match=rf"^{source.name} .*{message}.*\Z"):
        fetch(source, "abc", tmp_path, silent)
    assert len(service.requests) == 1 + requests
    assert list(cached(source, "abc", tmp_path)) == ["a"]
    service.requests.clear()
    fetch(source, "abc", tmp_path, silent)
    assert service.queries == ["b", "c"]


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("wikipedia", Reply(body={"error": {"code": "cirrussearch-backend-error"}})),
        ("searxng", Reply(400, {"error": "Invalid value"})),
        ("searxng", Reply(500, {"error": "search error"})),
        ("searxng", services.ENGINES_DOWN),
        ("brave", brave_error(422, "VALIDATION")),
    ],
)
def test_rejected_terms_do_not_block_the_rest(start, tmp_path, kind, reply):
    _, source = start(kind, lambda query: reply if "bad" in query else about(query))
    terms = [*(f"bad {number}" for number in range(6)), "good"]
    fetch(source, terms, tmp_path, silent)
    assert list(cached(source, [*terms, CONTROL_TERM], tmp_path)) == ["good"]


def test_a_compressed_reply_is_read(start):
    body = gzip.compress(json.dumps({"results": [{"title": "A"}]}).encode())
    _, source = start("searxng", lambda query: Reply(body=body, headers=GZIP))
    assert source.documents("entropy") == ["A"]


@pytest.mark.slow
@pytest.mark.parametrize("part", ["headers", "body"])
def test_a_dripping_reply_is_abandoned(start, monkeypatch, part):
    monkeypatch.setattr(client, "REPLY_SECONDS", 0.2)
    monkeypatch.setattr(client, "ATTEMPTS", 1)
    _, source = start("searxng", lambda query: Reply(drip=part))
    with pytest.raises(ServiceError, match="took over"):
        source.documents("entropy")


@pytest.mark.parametrize("reply", [Reply(429, headers={"Retry-After": "99"}), Reply(drip="body")])
def test_stopping_cuts_a_wait_or_a_request_short(start, tmp_path, monkeypatch, reply):
    stop = threading.Event()

    def search(query):
        if query == "a":
            return about(query)
        stop.set()
        return reply

    monkeypatch.setattr(client, "sleep", real_sleep)
    service, source = start("searxng", search)
    source.client.pause = 0
    fetch(source, "abc", tmp_path, silent, stop=stop)
    assert service.queries == ["a", "b"]
    assert list(cached(source, "abc", tmp_path)) == ["a"]
    assert source.documents("a")


def test_each_term_is_fetched_once_even_without_hits(start, tmp_path):
    service, source = start("wikipedia", lambda query: [])
    reports = []
    for _ in range(2):
        fetch(source, ["a", "../b", "a"], tmp_path / "new", lambda *report: reports.append(report))
    assert service.queries == ["a", "b"]
    assert cached(source, ["a", "../b", "c"], tmp_path / "new") == {"a": [], "../b": []}
    assert reports == [("Asking Wikipedia", done, 2) for done in range(3)]
    assert (tmp_path / "new" / OWN_FOLDER_MARK).exists()


@pytest.mark.parametrize("damage", [b"", b'{"docum', b"\xff", b"[]", b'{"documents": [1]}'])
def test_a_damaged_file_is_fetched_again(start, tmp_path, damage):
    _, source = start("searxng")
    fetch(source, ["a"], tmp_path, silent)
    next(tmp_path.glob("*.json")).write_bytes(damage)
    assert cached(source, ["a"], tmp_path) == {}
    fetch(source, ["a"], tmp_path, silent)
    assert cached(source, ["a"], tmp_path) == {"a": about("a", 10)}


def test_a_linked_folder_is_refused(start, tmp_path, folder):
    service, source = start("searxng")
    (tmp_path / "link").symlink_to(folder)
    with pytest.raises(UsageError, match="is a link"):
        fetch(source, ["a"], tmp_path / "link", silent)
    assert service.requests == list(folder.iterdir()) == []


def test_reading_the_cache_needs_no_key_and_no_httpx(start, tmp_path, monkeypatch):
    service, source = start("brave")
    fetch(source, ["a"], tmp_path, silent)
    monkeypatch.delenv("BRAVE_API_KEY")
    script = f"""
import pathlib, sys
from lecturesearch.references import cache, fetch, web, wikipedia
wikipedia.Wikipedia("en", "me", api={service.url!r}), web.SearXNG({service.url!r}, "en")
assert cache.cached(web.Brave("en", api={service.url!r}), ["a"], pathlib.Path({str(tmp_path)!r}))
assert "httpx" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert len(service.requests) == 1


@pytest.mark.parametrize("key", ["", f"{KEY}\nX: y", f"{KEY}é"])
def test_a_missing_or_malformed_key_is_not_sent_or_shown(start, monkeypatch, key):
    service, source = start("brave")
    monkeypatch.setenv("BRAVE_API_KEY", key)
    with pytest.raises(ServiceError, match="set BRAVE_API_KEY") as raised:
        source.documents("entropy")
    assert KEY not in str(raised.value)
    assert service.requests == []


def test_the_key_goes_only_to_brave(start, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    elsewhere, _ = start("brave")
    service, source = start("brave", lambda query: [f"Your key\nis {KEY}"])
    fetch(source, ["a"], tmp_path, silent)
    texts = [source.identity, *(path.read_text() for path in tmp_path.iterdir())]
    for reply in [Reply(307, headers={"Location": elsewhere.url}), brave_error(400, KEY, KEY)]:
        service.script += [reply] * 2
        with pytest.raises(ServiceError) as raised:
            fetch(source, ["b"], tmp_path, silent)
        texts += traceback.format_exception(raised.value)
    assert KEY not in "".join([*texts, caplog.text])
    assert elsewhere.requests == []
