"""Paths, small course folders, and ways to wait for and serve them."""

import logging
import os
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest
from werkzeug import Request
from werkzeug.serving import make_server
from werkzeug.utils import send_from_directory

from lecturesearch.languages.english import English
from lecturesearch.model import Cue, Lecture
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.segments import segment

ROOT = Path(__file__).parents[2]
COURSES = ROOT / "tests/courses"
SAMPLE = ROOT / "sample_corpus"
GLOSSARY = COURSES / "weather.txt"  # of the sample course
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
COMMAND = [sys.executable, "-m", "lecturesearch"]
DERIVED = shutil.ignore_patterns("site", ".lecturesearch")

# One segment's worth of speech that is about nothing.
FILLER = " ".join(["And so we go on a little, and then we go on a little more."] * 6)


def needs(found, what):
    """Skip a test for want of a tool, except in CI, which must run them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def site_of(course):
    return course.folder / "site"


def state_of(course):
    return course.folder / ".lecturesearch/format-1"


def stamp(seconds, separator=","):
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{separator}{milliseconds:03}"


def srt(*texts):
    """A caption every ten seconds."""
    return "".join(
        f"{i + 1}\n{stamp(10 * i)} --> {stamp(10 * i + 9)}\n{text}\n\n"
        for i, text in enumerate(texts)
    )


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def copy_sample(parent, *without):
    derived = shutil.ignore_patterns("site", ".lecturesearch", *without)
    return Path(shutil.copytree(SAMPLE, parent / "course", ignore=derived))


def candidates_of(text):
    return Candidates.of(Corpus.of(segment(Lecture("a", "A", [Cue(None, None, text)])), English()))


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


@contextmanager
def hosting(folder):
    """A plain web server for a whole folder, so that a site can be tried under a prefix."""

    @Request.application
    def application(request):
        name = request.path[1:] + ("index.html" if request.path.endswith("/") else "")
        return send_from_directory(folder, name, request.environ)

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, application, threaded=True)
    Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}/"
    finally:
        server.shutdown()


def violations(page):
    """Those of WCAG 2.2 AA that axe-core finds in the open page."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    levels = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate("runOnly => axe.run({runOnly, preload: false})", levels)["violations"]
    return [
        (one["id"], one["nodes"][0]["html"], one["nodes"][0]["failureSummary"]) for one in found
    ]
