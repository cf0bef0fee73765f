"""The lecture, term and home pages, in a real browser."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from lecturesearch import Course
from lecturesearch.live.server import serving
from lecturesearch.plugin import KeyTermTagger
from tests.support.audio import RECORDING, record, speech
from tests.support.helpers import AXE, copy_sample, hosting, needs, site_of, violations, write

SPOKEN = "lectures/4-storms--09-reading-a-weather-map.html"
YOUTUBE, PANOPTO = "lectures/2-water--03-humidity.html", "lectures/2-water--04-clouds-and-rain.html"
KINDS = [
    "index.html",
    "terms.html",
    "terms/dew-point.html",
    "terms/isobar.html",
    "search.html?q=air",
    "404.html",
    "lectures/4-storms--08-thunderstorms-and-hurricanes.html",
    SPOKEN,
    YOUTUBE,
    PANOPTO,
]
MEDIA = """
[media]
"2-water/03-humidity" = "https://youtu.be/aB3dE5gH7jk"
"2-water/04-clouds-and-rain" = "https://u.test/Panopto/Pages/Viewer.aspx?id=1"
"""
# The part of YouTube's IFrame API that we use.
FAKE_YOUTUBE = """
window.YT = { Player: class {
  constructor(holder, options) {
    Object.assign(window, { tube: this }).tube.options = options;
    setTimeout(() => options.events.onReady({ target: this }));
  }
  seekTo(seconds) { this.time = seconds; }
  playVideo() { this.state = 1; }
  pauseVideo() { this.state = 2; }
  setPlaybackRate(rate) { this.rate = rate; }
  getCurrentTime() { return this.time; }
  getPlayerState() { return this.state; }
} };
onYouTubeIframeAPIReady();
"""
VIDEO = "document.querySelector('video')"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = copy_sample(tmp_path_factory.mktemp("pages"), "*.mp3")
    record(folder / "4-storms" / RECORDING.with_suffix(".webm").name, speech(), picture=75)
    write(folder, {"lecturesearch.toml": MEDIA})
    assert Course(folder).build().status.problems == []
    return Course(folder)


@pytest.fixture(scope="module")
def site(course):
    """Under a prefix."""
    with hosting(course.folder) as address:
        yield f"{address}site/"


@pytest.fixture
def outside(page):
    """The requests meant for third parties. None of them leaves the browser."""
    asked = []

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(body=FAKE_YOUTUBE, content_type="text/javascript")

    page.context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), answer)
    return asked


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_kind_of_page_is_accessible_and_fits(site, page, outside, scheme, width):
    needs(AXE.is_file(), "axe-core; see docs/development.md")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 740})
    for name in KINDS:
        page.goto(site + name)
        assert violations(page) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
    page.goto(f"{site}terms/isobar.html")
    page.locator("#moments .play").first.click()
    assert violations(page) == []
    assert outside == []


def test_from_a_file_no_page_errs_or_asks_a_third_party(course, page, outside):
    for name in [*KINDS, f"{YOUTUBE}#t100"]:
        page.goto(f"{site_of(course).as_uri()}/{name}")
    expect(page.locator(".poster")).to_have_attribute("href", re.compile("youtube.com/watch"))
    assert outside == []


def test_pages_read_and_link_without_javascript(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site)
        page.locator(".overview a").first.click()
        page.locator(".definition a.name").click()
        expect(page.locator(":target")).to_be_visible()
        page.goto(site + PANOPTO)
        link = page.locator(".watch").nth(1).get_attribute("href")
        assert re.fullmatch(r"https://u\.test/.*id=1&start=[1-9]\d+", link)


def test_a_printed_lecture_has_all_its_text_and_no_controls(site, page):
    page.goto(site + SPOKEN)
    page.emulate_media(media="print")
    assert page.locator("button:visible, video:visible, input:visible").count() == 0
    assert (
        page.locator(".transcript p:visible").count() == page.locator(".transcript p").count() > 1
    )


def test_a_line_seeks_and_the_transcript_follows(site, page):
    page.goto(site + SPOKEN)
    lines = page.locator("span[data-start]")
    lines.nth(5).click()
    expect(lines.nth(5)).to_have_attribute("aria-current", "time")
    expect(lines.nth(6)).to_have_attribute("aria-current", "time")
    assert page.locator("span[aria-current]").count() == 1
    page.keyboard.press("End")
    expect(page.get_by_label("Follow")).not_to_be_checked()


def test_from_a_file_a_time_links_out_to_youtube(course, page, outside):
    page.goto(f"{site_of(course).as_uri()}/{YOUTUBE}")
    passage = page.locator(".transcript li").nth(2)
    with page.context.expect_event("request", lambda one: "youtube.com" in one.url) as request:
        passage.locator(".time").press("Enter")
    assert request.value.url.endswith(f"&t={passage.get_attribute('id')[1:]}s")


def test_any_word_of_an_untimed_lecture_has_an_address(site, page):
    page.goto(f"{site}lectures/4-storms--08-thunderstorms-and-hurricanes.html")
    passage = page.locator(".transcript li").last
    page.goto(f"{page.url}#w{int(passage.get_attribute('id')[1:]) + 3}")
    expect(passage).to_have_class("targeted")
    expect(passage).to_be_in_viewport()


def test_the_last_next_keeps_the_focus_in_the_player(site, page, outside):
    page.goto(f"{site}terms/dew-point.html")
    page.get_by_role("button", name="Play them in a row").click()
    while page.locator("#next").is_visible():
        page.locator("#next").press("Enter")
    expect(page.locator("#close")).to_be_focused()


def test_speed_and_place_are_remembered(site, page):
    page.goto(f"{site}{SPOKEN}#t50")  # no passage starts just then
    page.get_by_label("Speed").select_option("1.5")
    page.evaluate(f"{VIDEO}.play()")
    page.wait_for_function("Object.values(localStorage).some((value) => value >= 50)")
    page.goto(site)
    page.goto(site + SPOKEN)
    page.get_by_role("button", name=re.compile(r"Resume at 0:5\d")).press("Enter")
    page.wait_for_function(f"{VIDEO}.currentTime >= 50 && {VIDEO}.playbackRate === 1.5")


def test_youtube_loads_on_a_click_and_then_obeys(site, page, outside):
    page.goto(f"{site}{YOUTUBE}#t100")
    assert outside == []
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator("#copy-now").click()
    expect(page.get_by_role("status")).to_have_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.locator(".poster").press("Enter")
    expect(page.locator("#player :focus")).to_have_count(1)
    page.wait_for_function("window.tube?.time === 100")
    assert outside == ["https://www.youtube.com/iframe_api"]
    assert page.evaluate("tube.options.videoId") == "aB3dE5gH7jk"
    page.locator(".chapters a").last.press("Enter")
    expect(page.locator(".chapters a").last).to_have_attribute("aria-current", "step")
    assert page.evaluate("tube.time") == float(page.locator(":target").get_attribute("data-start"))
    expect(page.locator(".targeted h3")).to_have_text(page.locator(".named").last.inner_text())


def test_a_terms_moments_play_in_a_row_across_hosts(site, page, outside):
    page.goto(f"{site}terms/dew-point.html")
    playable = page.locator("#moments .play:not([data-kind=link])")
    page.get_by_role("button", name="Play them in a row").click()
    for button in playable.all():
        expect(button).to_have_attribute("aria-current", "true")
        start, end = (float(button.get_attribute(f"data-{name}")) for name in ("start", "end"))
        time = (
            "window.tube?.time"
            if button.get_attribute("data-kind") == "youtube"
            else f"{VIDEO}.currentTime"
        )
        page.wait_for_function(f"{time} >= {start} && {time} < {end}")
        Event().wait(0.4)  # it must be seen playing before its end counts
        page.evaluate(f"{time.replace('?', '')} = {end}")
    assert {button.get_attribute("data-kind") for button in playable.all()} == {"youtube", "video"}
    expect(page.locator(".play[aria-current]")).to_have_count(0)


def test_a_moments_link_can_be_copied(site, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site + PANOPTO)
    passage = page.locator(".transcript li").nth(2)
    passage.get_by_role("button").first.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Link copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{site}{PANOPTO}#{passage.get_attribute('id')}"


def test_a_term_that_is_gone_offers_a_search(course, browser):
    with serving(site_of(course), 0) as address, browser.new_page() as page:
        assert page.goto(f"{address}terms/cold-morning.html").status == 404
        page.get_by_role("button", name="Search").click()
        page.wait_for_url(f"{address}search.html?q=cold+morning")
        expect(page.locator("#hits li").first).to_be_visible()


@pytest.mark.slow
def test_a_term_page_quotes_the_definition_and_what_it_builds_on(course):
    html = (site_of(course) / "terms/dew-point.html").read_text()
    assert re.search(r"<blockquote>[^<]*<mark>dew point</mark>[^<]* cool the air", html)
    builds_on = re.search(r"Builds on</h2>(.*?)</ul>", html, re.DOTALL)[1]
    assert re.search("humidity|vapor|saturat", builds_on)
    assert "thunderstorm" not in builds_on


@pytest.mark.slow
def test_chapters_cover_a_lecture_in_order(course):
    html = (site_of(course) / YOUTUBE).read_text()
    starts = [int(at) for at in re.findall(r'<li><a href="#t(\d+)"><span class="time">', html)]
    assert starts == sorted(set(starts))
    assert starts[0] < 10 < starts[1]
    names = re.findall(r'<span class="named">(.*?)<', html)
    assert len(set(names)) == len(starts)
    (cues,) = (one.cues for one in course.lectures() if one.id == "2-water/03-humidity")
    terms = [term.term for term in course.terms()]
    for name, start, end in zip(names, starts, [*starts[1:], cues[-1].end], strict=True):
        said = KeyTermTagger(terms)([cue for cue in cues if start <= cue.start <= end])
        first = name[0].lower() + name.split(", ")[0][1:]
        assert first in said or (name, start) == ("Opening", starts[0])
