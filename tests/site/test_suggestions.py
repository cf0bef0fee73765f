import pytest
from playwright.sync_api import expect

from lecturesearch import Course
from tests.support.helpers import srt, write

TERMS = ["tuple", "buffer", "buffer solution", "theory", "matrix", "nucleus", "strip"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    files = {
        "1.srt": srt(*(f"This is a {term}." for term in TERMS)),
        "lecturesearch.toml": f"pin = {TERMS}",
    }
    site = Course(write(tmp_path_factory.mktemp("course"), files)).build().site
    return (site / "index.html").as_uri()


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("tuples", ["tuple"]),
        ("buffers", ["buffer", "buffer solution"]),
        ("buffer solutions", ["buffer solution"]),
        ("theories", ["theory"]),
        ("matrices", ["matrix"]),
        ("nuclei", ["nucleus"]),
        ("string", []),
    ],
)
def test_suggestions_stay_when_a_plural_is_typed(home, page, typed, suggested):
    page.goto(home)
    page.get_by_role("combobox").fill(typed[:3])
    expect(page.get_by_role("option").first).to_be_visible()
    page.get_by_role("combobox").fill(typed)
    expect(page.get_by_role("option")).to_have_text(suggested)
