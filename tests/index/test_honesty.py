"""What a search says of its own results, in Python, in the terminal and on the page."""

import pytest
from playwright.sync_api import expect

from lecturesearch import Course
from tests.support.browser import SUBMIT, in_python, open_search, shown
from tests.support.helpers import FILLER, hosting, site_of, srt, write

SPEECH = {
    "a.srt": srt("The lowest step is in the other field.", "A party keeps the rate law.", FILLER),
    "b.srt": srt("The rate is high.", "An alkane burns.", "It burns, and it burns.", "It burns."),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(write(tmp_path_factory.mktemp("course"), SPEECH))
    course.build()
    return course


@pytest.mark.parametrize(
    ("typed", "suggested", "missing"),
    [
        ("slowest step", "lowest step", "slowest"),
        ("ether", "other", "ether"),
        ("yield", "field", "yield"),
        ("parity", "party", "parity"),
        ("alkene", "alkane", "alkene"),
    ],
)
def test_a_real_word_is_never_replaced_but_may_get_a_suggestion(course, typed, suggested, missing):
    results = course.search(typed)
    assert (results.corrected, results.suggested, results.missing) == (None, suggested, (missing,))


@pytest.mark.parametrize("typed", ["bees", "breed", "stripes", "lathe", "El Nino", "LH"])
def test_words_names_and_two_initials_are_left_as_typed(sample, typed):
    assert sample.search(typed).corrected is None


def test_a_stop_word_is_never_suggested(course):
    assert course.search("hen").suggested is None


def test_a_course_of_only_stop_words_builds(folder):
    course = Course(write(folder, {"a.srt": srt("the of and it is", "and so it is")}))
    course.build()
    assert len(course.search("it is").hits) == 2


def test_a_correction_can_be_undone(course, run):
    assert course.search("alkanne").corrected == "alkane"
    assert course.search("alkanne", as_typed=True) == ([], 0, None)
    assert (
        run("search", course.folder, "alkanne", "--as-typed")[2]
        == "Nothing found\nNot said: alkanne\n"
    )


def test_words_are_missing_from_the_lecture_that_is_searched(course):
    assert course.search("rate law").missing == ()
    assert course.search("rate law", lecture="b").missing == ("law",)


def test_a_question_on_another_subject_does_not_fit(sample):
    assert not sample.search("how do I bake sourdough bread in cold water").fits
    assert sample.search("why does rising air cool").fits


def test_no_file_has_a_word_that_the_course_never_says(course):
    files = b"".join(path.read_bytes() for path in site_of(course).glob("search/*"))
    assert b"alkane" in files
    assert not [word for word in (b"salary", b"xylophone") if word in files]


def test_the_page_undoes_a_correction_with_a_click(course, page):
    assert open_search(page, site_of(course).as_uri(), q="alkanne")
    page.get_by_role("link", name="as typed").click()
    expect(page.locator("#summary")).to_have_text("No moments for alkanne")


@pytest.mark.parametrize(
    ("search", "offer", "wider"),
    [
        ({"q": "party", "lecture": "b"}, "Search all lectures", "party"),
        ({"q": '"party rate"'}, "Search without the quotes", "party rate"),
        ({"q": "alkene"}, "alkane", "alkane"),
    ],
)
def test_a_dead_end_offers_a_way_on(course, page, search, offer, wider):
    assert open_search(page, site_of(course).as_uri(), **search) == []
    page.get_by_role("link", name=offer).click()
    expect(page.locator("#hits li")).not_to_have_count(0)
    assert shown(page) == in_python(course, wider)


def test_a_passage_is_shown_once_however_often_it_has_the_phrase(course, page):
    assert len(open_search(page, site_of(course).as_uri(), q='"it burns"')) == 3
    expect(page.locator("#hits p")).to_have_count(1)
    expect(page.locator("#hits a:visible")).to_have_text(["B, at 0:20", "Again at 0:30"])


def test_the_opened_page_marks_the_words_and_keeps_the_title_in_view(sample, page):
    open_search(page, site_of(sample).as_uri(), q="why do hurricanes weaken")
    title = page.locator("#hits a").first.inner_text().partition(", at ")[0]
    page.locator("#hits a").first.click()
    expect(page.locator(".targeted mark").first).to_be_in_viewport()
    expect(page.locator(".searched b")).to_have_text(title)
    expect(page.locator(".searched")).to_be_in_viewport()
    page.get_by_role("button", name="Unmark").click()
    expect(page.locator("mark")).to_have_count(0)


def test_arrowing_through_the_menu_makes_one_entry_in_the_history(sample, page):
    open_search(page, site_of(sample).as_uri(), q="air")
    before = page.evaluate("history.length")
    page.get_by_label("Lecture to search").focus()
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    assert "lecture=" in page.url
    assert page.evaluate("history.length") == before + 1


def test_a_slow_search_shows_that_it_is_at_work(sample, page):
    with hosting(sample.folder) as address:
        open_search(page, f"{address}site", q="albedo")
        held = []
        page.route("**/search/words-*", lambda route: held.append(route))
        page.evaluate(SUBMIT, ["hurricane", ""])
        expect(page.locator("#summary")).to_have_text("Searching…")
        page.unroute("**/search/words-*")
        expect(page.locator("#summary")).to_contain_text("for hurricane")
