from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from lecturesearch import Course, UnreadableError
from lecturesearch.ingest.companions import Owners
from lecturesearch.ingest.slides import read_slides
from lecturesearch.model import Slide
from tests.support.browser import in_python, open_search
from tests.support.helpers import FILLER, contents, srt, write
from tests.support.slides import PAGES, pdf, powerpoint


def read(data):
    return read_slides(BytesIO(data))


@pytest.mark.parametrize("make", [pdf, powerpoint])
def test_each_page_has_its_heading_and_text_without_footers_or_build_ups(make):
    pages = [PAGES[0], ("Rime", ["Supercooled drops"]), PAGES[1], ("Fog", ["Low cloud"])]
    footed = [(head, [*lines, f"Weather 101, page {i}"]) for i, (head, lines) in enumerate(pages)]
    assert read(make(footed)) == [
        Slide(1, "Dew point", "Air cools to saturation · Weather 101, page 0"),
        Slide(3, "Rime", "Supercooled drops · White ice"),
        Slide(4, "Fog", "Low cloud"),
    ]


def test_a_line_that_a_pdf_wraps_is_one_line():
    lines = ["Air that cools reaches its dew", "point at night", "Fog follows"]
    assert read(pdf([("Dew", lines)]))[0].text == f"{lines[0]} {lines[1]} · {lines[2]}"


@pytest.mark.parametrize("accent_first", [True, False])
def test_an_accent_drawn_apart_joins_its_letter(accent_first):
    canvas = Canvas(file := BytesIO())
    left = 50
    for piece in ["F", "o¨", "hn in Orl", "e´", "ans: x^2 and `ls`"]:
        is_accented = len(piece) == 2
        parts = list(piece) if is_accented else [piece]
        for part in reversed(parts) if accent_first else parts:
            canvas.drawString(left + (part in "¨´"), 700, part)
        left += canvas.stringWidth(parts[0])
    canvas.save()
    assert read(file.getvalue())[0].heading == "Föhn in Orléans: x^2 and `ls`"


def test_pages_that_differ_only_in_a_number_are_all_kept():
    assert len(read(pdf([("Acids", [f"The pH is {n}"]) for n in (1, 12, 3, 4, 5)]))) == 5


def test_hidden_slides_and_notes_are_not_read():
    assert read(powerpoint(PAGES, hidden=["Dew point"])) == [
        Slide(2, "Rime", "Supercooled drops · White ice")
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<html>Sign in", "not a PDF"),
        (lambda: pdf(PAGES)[:300], "cut off"),
        (lambda: pdf(PAGES, encrypt="secret"), "password"),
        (lambda: pdf([("", [])]), "no text"),
        (lambda: pdf([("", [])] * 2001), "limit"),
        (lambda: powerpoint(PAGES)[:3000], "cut off"),
    ],
)
def test_an_unreadable_deck_says_why(make, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(make())


@pytest.mark.parametrize(
    "data", [pdf(PAGES, invariant=True), powerpoint(PAGES)], ids=["pdf", "pptx"]
)
@settings(max_examples=40)
@given(at=st.floats(0, 1), noise=st.binary(min_size=1, max_size=9))
def test_a_damaged_deck_gives_slides_or_a_message(data, at, noise):
    cut = int(at * len(data))
    try:
        assert read(data[:cut] + noise + data[cut + len(noise) :])[0].page > 0
    except UnreadableError as error:
        assert str(error).startswith(("is ", "has "))


@pytest.mark.parametrize(
    ("file", "lecture"),
    [
        ("03-fog.pdf", "03-fog"),
        ("03 Fog (slides).PPTX", "03-fog"),
        ("slides/03-fog.pdf", "03-fog"),
        ("Lecture 3.pdf", "03-fog"),
        ("week 5/slides.pdf", "week 5/captions"),
        ("week 5/video1234567890.mp4", "week 5/captions"),
        ("GMT20270102-100000_Recording_1920x1080.mp4", "GMT20270102-100000_Recording"),
        ("Hail_default.mp4", "Hail_Captions_English (United States)"),
        ("03-fog [abcdefghijk].f140.m4a", "03-fog"),
        ("exam-3.pdf", None),
        ("03-fog-solutions.pdf", None),
        ("exams/03-fog.pdf", None),
        ("week 5/homework.pdf", None),
        ("slides.pdf", None),
        ("Lecture 30.pdf", None),
    ],
)
def test_a_file_goes_with_a_lecture_only_if_its_name_leaves_no_doubt(file, lecture):
    zoom, panopto = "GMT20270102-100000_Recording", "Hail_Captions_English (United States)"
    assert Owners(["03-fog", "week 5/captions", zoom, panopto]).of(file) == lecture


@pytest.fixture
def course(folder):
    speech = srt(FILLER, "The dew point matters.", FILLER, "Mind the dew point, and the dew")
    files = {
        "a.srt": speech,
        "a.pdf": pdf(PAGES),
        "b.srt": srt("Hail."),
        "exam.pdf": pdf(PAGES[:1]),
    }
    return Course(write(folder, files | {"key.pdf": pdf([("Answers", [])]), "scan.pdf": b""}))


def test_slides_are_found_by_page_after_the_speech(course, run):
    assert [(hit.slide, hit.start) for hit in course.search("dew point").hits][-1] == (1, None)
    (hit,) = course.search("supercooled").hits
    assert (hit.lecture, hit.slide, hit.url) == ("a", 2, "lectures/a.html#slide-2")
    assert course.search('"dew dew"').hits == course.search('"saturation rime"').hits == []
    assert "A, slide 2" in run("search", course.folder, "rime")[1]
    assert "from a.srt, a.pdf" in run("status", course.folder)[1]


def test_a_pdf_of_no_lecture_is_neither_published_nor_an_error(course):
    built = course.build()
    assert built.status.problems == []
    assert [file for file, _ in course.skipped()] == ["exam.pdf", "key.pdf", "scan.pdf"]
    assert b"answers" not in b"".join(contents(built.site).values()).lower()


def test_a_broken_deck_is_reported_and_its_other_copy_used(course):
    (lecture, _), problems = Course(write(course.folder, {"a.pptx": b"PK\x03\x04"})).status()
    assert (lecture.slides, [file for file, _ in problems]) == ("a.pdf", ["a.pptx"])


def test_the_site_leads_to_the_slide(course, page):
    site = course.build().site.as_uri()
    for query in ["dew point", "dew", '"dew dew"', '"saturation rime"', '"air cools"', "white ice"]:
        assert open_search(page, site, q=query) == in_python(course, query), query
    page.get_by_role("link", name="A, slide 2").click()
    expect(page.locator(":target")).to_contain_text("Supercooled drops")


def test_a_heading_lifts_its_term(sample, sample_folder):
    before = [term.term for term in sample.terms(top=1000)]
    lifted = [term for term in before[len(sample.terms()) :] if " " in term][:6]
    write(sample_folder, {"2-water/03-humidity.pptx": powerpoint([(t, ["x"]) for t in lifted])})
    after = [term.term for term in Course(sample_folder).terms(top=1000)]
    assert sum(after.index(term) < before.index(term) for term in lifted) > len(lifted) / 2
