import mimetypes
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from lecturesearch import UsageError
from lecturesearch.live.server import WaitingPage, serving
from lecturesearch.site.publish import publish
from tests.support.helpers import write


def ask(address, path, method="GET", **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=20)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


@pytest.fixture
def site(tmp_path):
    publish(tmp_path / "site", {"index.html": b"0123456789", "link.html": b""})
    return tmp_path / "site"


def test_ranges_are_answered(site):
    with serving(site, 0) as address:
        assert ask(address, "/")[:2] == (200, b"0123456789")
        assert ask(address, "/", Range="bytes=2-4")[:2] == (206, b"234")
        assert ask(address, "/", Range="bytes=0-")[:2] == (206, b"0123456789")
        assert ask(address, "/", Range="bytes=99-")[0] == 416


def test_a_page_is_sent_again_only_once_it_has_changed(site):
    with serving(site, 0) as address:
        headers = ask(address, "/")[2]
        assert (headers["Cache-Control"], headers.get_content_type()) == ("no-cache", "text/html")
        known = {"If-None-Match": headers["ETag"]}
        assert ask(address, "/", **known)[0] == 304
        publish(site, {"index.html": b"new"})
        assert ask(address, "/", **known)[:2] == (200, b"new")


def test_only_what_a_build_published_is_given_out(site, tmp_path):
    write(tmp_path, {"private.html": "mine", "site/.git/config": "mine", "site/exam.html": "mine"})
    (site / "link.html").unlink()
    (site / "link.html").symlink_to(tmp_path / "private.html")
    outside = ["/../private.html", "/%2e%2e/private.html", "/courses/../index.html", "/link.html"]
    with serving(site, 0) as address:
        for path in [*outside, "/exam.html", "/.git/config", "/.lecturesearch-files", "/%00"]:
            assert ask(address, path)[0] == 404, path
        assert ask(address, "/", "POST")[0] == 405
        assert ask(address, "/", Host="elsewhere.example")[0] == 400
        assert urlsplit(address).hostname == "127.0.0.1"


@pytest.mark.slow
def test_a_class_is_served_at_once_during_updates_and_past_stalled_phones(site):
    pages = [b"a" * 100_000, b"b" * 50_000]
    publish(site, {"index.html": pages[0]})
    with serving(site, 0) as address, ExitStack() as stalled, ThreadPoolExecutor(100) as students:
        for _ in range(30):
            phone = socket.create_connection(("127.0.0.1", urlsplit(address).port))
            stalled.enter_context(phone).sendall(b"GET / HTT")
        replies = students.map(lambda _: ask(address, "/")[1], range(400))
        for number in range(30):
            publish(site, {"index.html": pages[number % 2]})
        assert set(replies) <= set(pages)


def test_a_busy_port_is_a_wrong_call(site):
    with (
        serving(site, 0) as address,
        pytest.raises(UsageError, match="--port"),
        serving(site, urlsplit(address).port),
    ):
        pass


def test_a_page_shows_the_progress_until_there_is_a_site(tmp_path):
    waiting = WaitingPage()
    with serving(tmp_path / "site", 0, waiting=waiting) as address:
        waiting.note("Reading <b>.srt", 1, 4)
        status, page, headers = ask(address, "/terms.html")
        assert (status, headers["Refresh"]) == (503, "1")
        assert b"Reading &lt;b&gt;.srt" in page
        publish(tmp_path / "site", {"index.html": b"Home"})
        assert ask(address, "/")[:2] == (200, b"Home")


def test_a_script_is_sent_as_one_whatever_the_system_says(site, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    publish(site, {"static/a.js": b""})
    with serving(site, 0) as address:
        assert ask(address, "/static/a.js")[2].get_content_type() == "text/javascript"


def test_a_proxy_may_pass_on_the_name_in_the_settings_and_no_other(site):
    with serving(site, 0, public_name="lectures.example.org") as address:
        assert ask(address, "/", Host="lectures.example.org")[0] == 200
        status, page, _ = ask(address, "/", Host="other.example.org")
        assert (status, b"set `url`" in page) == (400, True)
