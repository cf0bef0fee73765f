import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from lecturesearch import Course
from lecturesearch.cli import main as cli
from tests.support.helpers import copy_sample, needs

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# These start a browser, a cluster, a watcher or a portal's workers, or analyse a recording.
SLOW_FIXTURES = {"browser", "campus", "heard", "scheduler", "spoken_sample", "watched"}


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def private_signing_key(tmp_path_factory):
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("user-state"))


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample course without its recording, built. Tests must not change it."""
    course = Course(copy_sample(tmp_path_factory.mktemp("sample"), "*.mp3"))
    course.build()
    return course


@pytest.fixture(scope="session")
def spoken_sample(tmp_path_factory):
    course = Course(copy_sample(tmp_path_factory.mktemp("spoken")))
    course.build()
    return course


@pytest.fixture
def sample_folder(tmp_path):
    return copy_sample(tmp_path, "*.mp3")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course").mkdir()
    return tmp_path / "course"


@pytest.fixture
def run(capsys):
    """Run a command in this process: its exit status, stdout and stderr."""
    return lambda *argv: (cli.run(list(map(str, argv))), *capsys.readouterr())


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    needs(chromium, "Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A page that fails the test if it logs an error."""
    errors = []

    def note(entry):
        # A page goes on asking for updates after the test's server has stopped.
        if entry.type == "error" and "search/version.js" not in entry.location["url"]:
            errors.append(entry.text)

    with browser.new_page() as page:
        page.set_default_timeout(15_000)
        page.on("pageerror", errors.append)
        page.on("console", note)
        yield page
    assert errors == []
