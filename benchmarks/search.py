"""Search beside plain Whoosh and Pagefind: the top hit, typos, the command's time, a cold page."""

import gzip
import json
import random
import shutil
import string
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from statistics import mean, median
from threading import Thread
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import sync_playwright
from shared import LECTURESEARCH, Shared, print_table, run

from lecturesearch import Course

ROUNDS = 5
TYPOS_PER_TERM = 3
NETWORK = {
    "offline": False,
    "latency": 50,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}
QUERIES = {
    "rare word": "temporarily",
    "common word": "number",
    "two words": "first time",
    "exact phrase": '"the same thing"',
    "question": "what is the difference",
    "typo": "diference",
}
ASKED = ["why-how", "own-words"]  # kinds of labelled question
OURS_DONE, PAGEFIND_DONE = '#hits[aria-busy="false"]', "body[data-done]"


@contextmanager
def compressing_server(root):
    """A static host as they usually are: gzip and kept connections. Yields its address and log."""
    sent = []

    @cache
    def body(path):
        data = path.read_bytes()
        packed = gzip.compress(data)
        return (packed, "gzip") if len(packed) < len(data) else (data, "identity")

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            path = root / unquote(urlsplit(self.path).path)[1:]
            data, encoding = body(path) if path.is_file() else (b"", "identity")
            self.send_response(200 if data else 404)
            self.send_header("Content-Type", guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", encoding)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)
            sent.append(len(data))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sent
        server.shutdown()


def cold_page(browser, site, query, done):
    """Kilobytes and milliseconds from an empty cache to ten results."""
    with compressing_server(site) as (address, sent):
        times = []
        for _ in range(ROUNDS):
            with browser.new_context() as context:
                page = context.new_page()
                session = context.new_cdp_session(page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", NETWORK)
                sent.clear()
                page.goto(f"{address}/search.html?q={quote(query)}", wait_until="commit")
                finished = f"document.querySelector('{done}') && performance.now()"
                times.append(page.wait_for_function(finished).json_value())
        return sum(sent) / 1000, median(times)


def first_asked(course, kind):
    rows = (line.split("\t") for line in (course / "questions.tsv").read_text().splitlines())
    return next(question for question, own, _ in rows if own == kind)


def with_typo(term, chance):
    at = chance.choice([i for i, letter in enumerate(term[:-1]) if letter.isalpha()])
    other = chance.choice(string.ascii_lowercase.replace(term[at], ""))
    edit = chance.choice(
        [term[at + 1], other + term[at + 1], other + term[at : at + 2], term[at + 1] + term[at]]
    )
    return term[:at] + edit + term[at + 2 :]


def our_top_lecture(course, folder):
    """A function from a query to its top hit's lecture."""
    ours = Course(course / "lectures", state=folder / "state")
    return lambda query: next((hit.lecture for hit in ours.search(query, limit=1).hits), None)


def top_lectures(shared, course, folder, page, address):
    """Such a function for each engine."""

    def whoosh(query):
        command = [*shared.peers, "search", course, query, "--state", folder / "peers"]
        return next((hit["lecture"] for hit in json.loads(run(*command).output)), None)

    def pagefind(query):
        page.goto(f"{address}/search.html?q={quote(query)}")
        page.wait_for_selector(PAGEFIND_DONE, state="attached")
        return page.evaluate("document.querySelector('li')?.dataset.lecture")

    return our_top_lecture(course, folder), whoosh, pagefind


def top_hits(shared, course, folder, browser):
    """For each term, whether each engine's top hit is in a lecture that teaches it."""
    rows = [line.split("\t") for line in (course / "gold_where.tsv").read_text().splitlines()]
    with compressing_server(folder / "peers/site") as (address, _), browser.new_page() as page:
        engines = top_lectures(shared, course, folder, page, address)
        return [[top(term) in where.split(" | ") for top in engines] for term, where in rows]


def typos(shared, course, folder):
    """For each mistyped term, whether the top hit stays in the same lecture."""
    top = our_top_lecture(course, folder)
    chance = random.Random(0)
    terms = [line.split(" | ")[0] for line in shared.gold(course)]
    expected = {term: top(term) for term in terms if sum(map(str.isalpha, term)) >= 6}
    return [top(with_typo(term, chance)) == expected[term] for term in [*expected] * TYPOS_PER_TERM]


def command_times(shared, course, folder):
    lectures = course / "lectures"
    pairs = [
        (
            run(LECTURESEARCH, "search", lectures, query, "--json", "--state", folder / "state"),
            run(*shared.peers, "search", lectures, query, "--state", folder / "peers"),
        )
        for query in [*QUERIES.values()] * ROUNDS
    ]
    ours = Course(lectures, state=folder / "state")
    started = time.perf_counter()
    for query in QUERIES.values():
        ours.search(query)
    in_python = (time.perf_counter() - started) / len(QUERIES)
    return [1000 * median(one.seconds for one in side) for side in zip(*pairs, strict=True)] + [
        1000 * in_python
    ]


def percent(flags):
    return f"{100 * mean(flags):.1f}%"


def main():
    shared = Shared(__doc__)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        folders = {course: Path(scratch, course.name) for course in shared.courses}
        for course, folder in folders.items():
            Course(course / "lectures", state=folder / "state").build(folder / "site")
            run(*shared.peers, "build", course / "lectures", "--state", folder / "peers")

        located = [course for course in folders if (course / "gold_where.tsv").exists()]
        right = {one.name: top_hits(shared, one, folders[one], browser) for one in located}
        right["all"] = [row for rows in right.values() for row in rows]
        print_table(
            ["Top hit is right", "Terms", "lecturesearch", "Whoosh", "Pagefind"],
            [
                [name, len(rows), *map(percent, zip(*rows, strict=True))]
                for name, rows in right.items()
            ],
        )

        print_table(
            ["Course", "Same after a typo", "search, ms", "Whoosh, ms", "Python API, ms"],
            [
                [one.name, percent(typos(shared, one, folder)), *command_times(shared, one, folder)]
                for one, folder in folders.items()
            ],
        )

        rows = []
        for kind in [*QUERIES, *ASKED]:
            asked = {f: QUERIES.get(kind) or first_asked(one, kind) for one, f in folders.items()}
            ours = [cold_page(browser, f / "site", asked[f], OURS_DONE) for f in asked]
            theirs = [cold_page(browser, f / "peers/site", asked[f], PAGEFIND_DONE) for f in asked]
            row = [kind]
            for measure in (0, 1):
                a, b = ([pair[measure] for pair in side] for side in (ours, theirs))
                row += [
                    round(mean(a)),
                    round(mean(b)),
                    max(x / y for x, y in zip(a, b, strict=True)),
                ]
            rows.append(row)
        print_table(
            ["Cold page", "kB", "Pagefind", "Worst ratio", "ms", "Pagefind", "Worst ratio"], rows
        )


if __name__ == "__main__":
    main()
