import pytest
from playwright.sync_api import expect

from lecturesearch import Course
from tests.support.browser import SUBMIT, generated_queries, in_python, open_search, shown
from tests.support.helpers import hosting, site_of, srt, write
from tests.support.lectures import LECTURES


@pytest.fixture(scope="module")
def oddments(tmp_path_factory):
    odd = {
        "5 Ünï & <b>.srt": srt("🌧🌧🌧🌧 a", "b constructor ﬁord 天氣 ΟΔΟΣ"),
        "6.txt": "Untimed rain.",
        "lecturesearch.toml": 'include = ["6.txt"]',
    }
    course = Course(write(tmp_path_factory.mktemp("course"), LECTURES | odd))
    course.build()
    return course


def test_the_browser_finds_what_python_finds(sample, page):
    open_search(page, site_of(sample).as_uri())
    lectures = [lecture.id for lecture in sample.status().lectures]
    answered = 0
    for number, query in enumerate(generated_queries(sample, 400)):
        lecture = "" if number % 7 else lectures[number % len(lectures)]
        page.evaluate(SUBMIT, [query, lecture])
        hits = shown(page)
        assert hits == in_python(sample, query, lecture=lecture or None), query
        answered += bool(hits)
        results, remarks = (
            sample.search(query, lecture=lecture or None),
            page.text_content("#remarks"),
        )
        assert ("Nothing fits well" in remarks) == (bool(hits) and not results.fits), query
        assert ("Not said" in remarks) == bool(results.missing), query
        assert ("Did you mean" in remarks) == bool(results.suggested), query
        assert ("as typed" in remarks) == bool(results.corrected), query
    assert answered > 300


def test_a_cold_page_loads_all_that_its_query_needs(sample, oddments, page):
    odd = "C++,a*,r,k-means,CAFÉ,data base,halflife,W.B.G.,x y z,xyz,b,"
    odd += "constructor,fiord,天氣,οδος,rain,to be"
    for course, queries in [(sample, generated_queries(sample, 30)), (oddments, odd.split(","))]:
        for query in queries:
            assert open_search(page, site_of(course).as_uri(), q=query) == in_python(
                course, query
            ), query
    assert all(in_python(oddments, query) for query in odd.split(","))


def test_search_works_under_a_prefix_and_asks_no_one_else(sample, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with hosting(sample.folder) as address:
        assert open_search(page, f"{address}site", q="albeedo") == in_python(sample, "albedo")
        expect(page.get_by_role("status")).to_contain_text("for albedo")
        expect(page.locator("#hits mark").first).to_have_text("albedo")
        expect(page.locator("#timeline i")).to_have_count(sample.search("albedo").total)
        page.locator("#hits a").first.click()
        expect(page.locator(".targeted")).to_contain_text("albedo")
    assert all(url.startswith(f"{address}site/") for url in requests)


def test_the_keyboard_reaches_suggestions_and_hits(sample, page):
    page.goto((site_of(sample) / "lectures/2-water--03-humidity.html").as_uri())
    page.keyboard.type("/tropos")
    expect(page.get_by_role("option").first).to_have_text("troposphere")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("troposphere")
    page.wait_for_load_state()
    page.keyboard.type("/why is fog cold\n")
    page.wait_for_url("**/search.html?q=*")
    hits = shown(page)
    for key in ["/", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    page.wait_for_url(f"**/{hits[0][2]}")


def test_typing_updates_the_hits_and_the_address_and_more_can_be_shown(sample, page):
    open_search(page, site_of(sample).as_uri())
    page.keyboard.type('/"the air"')
    page.wait_for_url("**?q=%22the+air%22")
    page.get_by_role("button", name="Show more").click()
    assert shown(page) == in_python(sample, '"the air"', limit=20)


@pytest.mark.parametrize(
    ("query", "message"),
    [("", "Type a term"), ("air " * 101, "at most 100 words"), ("zqxjk", "No moments")],
)
def test_a_query_without_hits_gets_a_message(sample, page, query, message):
    assert open_search(page, site_of(sample).as_uri(), q=query) == []
    expect(page.get_by_role("status")).to_contain_text(message)


def test_a_page_left_open_over_an_update_finds_the_new_lecture(folder, browser):
    course = Course(write(folder, {"b.txt": "Rain falls."}))
    with browser.new_page() as page:
        open_search(page, course.build().site.as_uri())
        Course(write(folder, {"a.txt": "Snow drifts."})).build()
        page.evaluate(SUBMIT, ["snow", ""])
        expect(page.locator("[data-lecture=a]")).to_contain_text("Snow drifts")


def test_an_update_does_not_take_away_what_is_being_typed(folder, browser):
    course = Course(write(folder, {"b.txt": "Rain falls."}))
    with browser.new_page() as page:
        open_search(page, course.build().site.as_uri())
        Course(write(folder, {"a.txt": "Snow drifts."})).build()
        page.keyboard.type("/snow")
        expect(page.locator("#summary")).to_contain_text("Press Enter")
        page.keyboard.type(" drifts\n")
        expect(page.locator("#summary")).to_contain_text("1 moment for snow drifts")


def test_a_search_whose_data_is_lost_says_so_and_does_not_keep_reloading(folder, browser):
    site = Course(write(folder, {"b.txt": "Rain falls."})).build().site
    for shard in site.glob("search/words-*"):
        shard.unlink()
    with browser.new_page() as page:
        page.goto(f"{site.as_uri()}/search.html?q=rain", wait_until="commit")
        expect(page.get_by_role("status")).to_contain_text("The search failed")


def test_back_returns_to_the_last_search_with_all_that_was_shown(sample, page):
    open_search(page, site_of(sample).as_uri(), q='"the air"')
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#hits li")).to_have_count(20)
    page.evaluate(SUBMIT, ["zqxjk", ""])
    assert shown(page) == []
    page.go_back()
    expect(page.locator("#hits li")).to_have_count(20)


def test_a_suggestion_can_be_clicked(sample, page):
    page.goto((site_of(sample) / "index.html").as_uri())
    page.keyboard.type("/dew p")
    page.get_by_role("option", name="dew point", exact=True).click()
    expect(page.locator("h1")).to_have_text("dew point")


def test_markup_stays_text(folder, page):
    attack = "</script><img src=x onerror=alert(1)> payload"
    write(
        folder,
        {"<img src=x>.srt": srt(attack, attack), "lecturesearch.toml": f'title = "{attack}"'},
    )
    site = Course(folder).build().site
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        assert page.locator("img").count() == 0
    assert len(open_search(page, site.as_uri(), q=attack)) == 1
    assert attack in page.locator("#hits p").inner_text()
    assert page.locator("img").count() == 0


def test_every_kind_of_page_fits_a_phone(sample, page):
    page.set_viewport_size({"width": 360, "height": 640})
    lecture = "lectures/4-storms--08-thunderstorms-and-hurricanes.html"
    for name in ["index.html", "terms.html", "terms/dew-point.html", lecture, "search.html?q=air"]:
        page.goto(f"{site_of(sample).as_uri()}/{name}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
