"""Servers on 127.0.0.1 that answer as Wikipedia, SearXNG and Brave are documented to.

Each takes a function from a query to its documents, best first, or to a `Reply` to send instead.
A document's first line is its title. Replies put in `service.script` are sent before any other.
"""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from lecturesearch.references import client

KEY = "BSA-key-for-tests-0123456789"


class Request(NamedTuple):
    path: str
    parameters: dict[str, str]
    headers: Any

    @property
    def query(self):
        return self.parameters.get("q") or self.parameters.get("gsrsearch", "")


@dataclass
class Reply:
    status: int = 200
    body: Any = b""  # bytes, or else sent as JSON
    headers: dict[str, str] = field(default_factory=dict)
    drip: str = ""  # "headers" or "body": that part never ends
    hang_up: bool = False


@dataclass
class Service:
    url: str
    requests: list[Request] = field(default_factory=list)
    script: list[Reply | None] = field(default_factory=list)  # None lets one request through

    @property
    def queries(self):
        return [request.query for request in self.requests]


def brave_error(status, code, detail=""):
    error = {"status": status, "code": code, "detail": detail}
    return Reply(status, {"type": "ErrorResponse", "error": error})


MAXLAG = Reply(
    body={"error": {"code": "maxlag", "info": "Waiting for db1", "host": "db1", "lag": 7}},
    headers={"Retry-After": "1", "X-Database-Lag": "7"},
)
JSON_DISABLED = Reply(403, b"<h1>Forbidden</h1>")
ENGINES_DOWN = Reply(body={"results": [], "unresponsive_engines": [["bing", "timeout"]]})


@contextmanager
def no_waiting():
    """Skip the pauses between requests, and list their lengths."""
    waits = []
    with patch.object(client, "sleep", lambda seconds, stop: waits.append(seconds)):
        yield waits


def wikipedia(search, *, pages_as_list=True, page_size=20, extracts=20):
    def answer(request, documents):
        asked = request.parameters
        start, first = int(asked.get("gsroffset", 0)), int(asked.get("excontinue", 0))
        end = start + min(int(asked.get("gsrlimit", 10)), page_size)
        last = first + (min(int(asked.get("exlimit", 20)), extracts) if "exintro" in asked else 1)
        pages = [
            {"pageid": 1000 - rank, "ns": 0, "title": title, "index": rank + 1}
            | ({"extract": text} if first <= rank - start < last else {})
            for rank, title, text in documents[start:end]
        ][::-1]  # the order of pages is not their rank
        body = {"batchcomplete": True}
        if last < len(pages):
            offset = {"gsroffset": start} if start else {}
            body = {"continue": {"excontinue": last, "continue": "||", **offset}}
        elif end < len(documents):
            body["continue"] = {"gsroffset": end, "continue": "gsroffset||"}
        if pages:
            by_id = {str(page["pageid"]): page for page in pages}
            body["query"] = {"pages": pages if pages_as_list else by_id}
        return Reply(body=body)

    return _serve("/w/api.php", "/w/api.php", search, answer)


def searxng(search, *, page_size=10):
    def refusal(request):
        if request.parameters.get("format") != "json":
            return Reply(body=b"<html></html>")
        if not request.query or int(request.parameters.get("pageno", 1)) < 1:
            return Reply(400, {"error": "No query"})
        if any(word.startswith("!!") for word in request.query.split()):
            return Reply(302, headers={"Location": "/elsewhere"})
        return None

    def answer(request, documents):
        start = (int(request.parameters.get("pageno", 1)) - 1) * page_size
        results = [
            {"url": f"https://example.org/{rank}", "title": title, "content": text, "score": 1.0}
            for rank, title, text in documents[start : start + page_size]
        ]
        return Reply(body={"query": request.query, "results": results, "unresponsive_engines": []})

    return _serve("", "/search", search, answer, refusal)


def brave(search, *, key=KEY, page_size=20):
    def refusal(request):
        if request.headers["X-Subscription-Token"] != key:
            return brave_error(422, "SUBSCRIPTION_TOKEN_INVALID")
        is_sound = (
            0 < len(request.query) <= 400
            and len(request.query.split()) <= 50
            and 1 <= int(request.parameters.get("count", 20)) <= 20
            and 0 <= int(request.parameters.get("offset", 0)) <= 9
        )
        return None if is_sound else brave_error(422, "VALIDATION")

    def answer(request, documents):
        size = min(int(request.parameters.get("count", 20)), page_size)
        start = int(request.parameters.get("offset", 0)) * size
        results = [
            {"url": f"https://example.org/{rank}", "title": title}
            | ({"description": escape(text)} if text else {})
            for rank, title, text in documents[start : start + size]
        ]
        query = {"original": request.query, "more_results_available": start + size < len(documents)}
        web = {"web": {"results": results}} if results else {}
        return Reply(body={"type": "search", "query": query, **web})

    return _serve("/res/v1/web/search", "/res/v1/web/search", search, answer, refusal)


@contextmanager
def _serve(public_path, path, search, answer, refusal=lambda request: None):
    closing = threading.Event()

    def reply_to(request):
        service.requests.append(request)
        if service.script and (scripted := service.script.pop(0)):
            return scripted
        if request.path != path:
            return Reply(404, b"<h1>Not found</h1>")
        found = refusal(request) or search(request.query)
        if isinstance(found, Reply):
            return found
        return answer(request, [(n, *text.partition("\n")[::2]) for n, text in enumerate(found)])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts = urlsplit(self.path)
            reply = reply_to(Request(parts.path, dict(parse_qsl(parts.query)), self.headers))
            if not reply.hang_up:
                with suppress(ConnectionError):
                    self.send(reply)

        def send(self, reply):
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            if reply.drip == "headers":
                self.flush_headers()
            else:
                self.end_headers()
                self.wfile.write(body)
            while reply.drip and not closing.wait(0.01):
                self.wfile.write(b"x")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service = Service(f"http://127.0.0.1:{server.server_port}{public_path}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            closing.set()
            server.shutdown()
