import json
import shutil
import time
from threading import Event, Thread

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from lecturesearch import Course, NoLecturesError, Portal, UsageError
from lecturesearch.config.workspace import Workspace
from lecturesearch.live.server import serving
from lecturesearch.pipeline.builder import Builder
from lecturesearch.runner.runner import Runner
from lecturesearch.site import publish
from tests.support.browser import SUBMIT, generated_queries, in_python, open_search, shown
from tests.support.endurance import holds, missing_files, watching
from tests.support.helpers import (
    AXE,
    COURSES,
    DERIVED,
    contents,
    copy_sample,
    eventually,
    needs,
    site_of,
    srt,
    violations,
    write,
)

SETTINGS = "lecturesearch.toml"
SMALL = {
    SETTINGS: "portal = true",
    "air/a.srt": srt("Rain falls."),
    "sea/a.srt": srt("Waves break."),
}


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    """Two halves of the sample course, and courses in two other languages."""
    sample, folder = (
        copy_sample(tmp_path_factory.mktemp("sample"), "*.mp3"),
        tmp_path_factory.mktemp("all") / "campus",
    )
    for course, parts in {"Air 101": "[12]-*", "storms": "[234]-*"}.items():
        for part in sample.glob(parts):
            shutil.copytree(part, folder / course / part.name)
    for course in ("german", "mandarin"):
        shutil.copytree(COURSES / course, folder / course)
    portal = Portal(write(folder, {SETTINGS: "portal = true"}))
    assert portal.build().status.problems == []
    return portal


@pytest.fixture
def small(folder):
    portal = Portal(write(folder, SMALL))
    portal.build()
    return portal


def clean_site(portal, tmp_path):
    copy = shutil.copytree(portal.folder, tmp_path / "copy" / portal.folder.name, ignore=DERIVED)
    return contents(Portal(copy).build().site)


def shown_courses(portal):
    return sorted(path.name for path in site_of(portal).glob("courses/*"))


def test_each_course_keeps_the_terms_that_it_has_alone(campus, tmp_path):
    assert campus.terms() == {
        name: Course(course.folder, state=tmp_path / name).terms()
        for name, course in campus.courses().items()
    }
    assert missing_files(site_of(campus)) == []


def test_the_commands_answer_for_all_courses(campus, run):
    status = json.loads(run("status", campus.folder, "--json")[1])
    assert status["lectures"][-1]["id"].startswith("storms/4-storms/")
    assert all((campus.folder / one["files"][0]).is_file() for one in status["lectures"])
    terms = json.loads(run("terms", campus.folder, "--top", 2, "--json")[1])
    assert [row["course"] for row in terms[::2]] == ["Air 101", "german", "mandarin", "storms"]
    hits = json.loads(run("search", campus.folder, "dew pont", "--json")[1])
    assert {hit["lecture"] for hit in hits[:2]} == {
        "Air 101/2-water/03-humidity",
        "storms/2-water/03-humidity",
    }
    assert all((site_of(campus) / hit["url"].partition("#")[0]).is_file() for hit in hits)
    status, _, err = run("export", campus.folder, "--format", "csv")
    assert (status, "name a subfolder" in err) == (2, True)


def test_the_course_that_dwells_on_a_term_comes_before_one_that_mentions_it(folder):
    talk = srt(*(f"An isobar joins places of equal pressure, as on map {n}." for n in range(80)))
    aside = srt(*(f"We go on a little, and then to {n}." for n in range(200)), "See an isobar.")
    write(folder, {SETTINGS: "portal = true", "art/a.srt": aside, "weather/a.srt": talk})
    hits = Portal(folder).search("isobar").hits
    assert (hits[0].lecture, hits[-1].lecture) == ("weather/a", "art/a")


def test_the_browser_finds_what_python_finds(campus, page):
    open_search(page, site := site_of(campus).as_uri())
    queries = [q for course in campus.courses().values() for q in generated_queries(course, 33)]
    for number, query in enumerate(queries):
        course = "" if number % 7 else "storms"
        page.evaluate(SUBMIT, [query, course])
        expected = in_python(campus, query, lecture=(course and f"{course}/") or None)
        assert shown(page) == expected, query
        if number % 9 == 1 and not course:
            assert open_search(page, site, q=query) == expected, query


def test_a_term_leads_to_the_other_courses_that_teach_it(campus, page):
    with serving(site_of(campus), 0) as address:
        page.goto(f"{address}courses/storms")
        page.get_by_role("link", name="Terms A–Z").click()
        page.get_by_role("link", name="dew point", exact=True).click()
        expect(page.locator("#elsewhere .name")).to_have_text(["Air 101"])
        page.locator("#elsewhere .inline").click()
        expect(page.locator(".targeted")).to_contain_text("dew point")
        page.get_by_role("link", name="All courses").click()
        page.wait_for_load_state()
        page.keyboard.type("/dew p")
        page.get_by_role("option").first.click()
        expect(page.locator("h1")).to_have_text("dew point")
        expect(page.locator("main h2")).to_have_count(2)
        assert set(page.locator("main h2").all_text_contents()) == {"Storms", "Air 101"}
        page.goto("about:blank")


def test_the_portals_pages_are_accessible_and_fit_a_phone(campus, page):
    needs(AXE.is_file(), "axe-core")
    page.set_viewport_size({"width": 360, "height": 640})
    own = ["index.html", "terms.html", "terms/dew-point.html", "search.html?q=air"]
    for name in [*own, "courses/storms/terms/dew-point.html"]:
        page.goto(f"{site_of(campus).as_uri()}/{name}", wait_until="networkidle")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_new_lecture_redoes_its_own_course_alone_and_ends_as_a_clean_build(small, tmp_path):
    def untouched():
        folders = [small.folder / "sea", site_of(small) / "courses/sea"]
        return {path: path.stat().st_mtime_ns for one in folders for path in one.rglob("*")}

    before = untouched()
    write(small.folder, {"air/b.srt": srt("Snow drifts.")})
    small.build()
    assert untouched() == before
    assert contents(site_of(small)) == clean_site(small, tmp_path)
    assert small.build().changed == 0


def test_the_old_portal_works_until_the_new_one_is_whole(small, tmp_path, monkeypatch):
    real = publish._write

    def full_for_the_portal(path, data):
        if "courses" not in path.parts:
            raise OSError("disk full")
        real(path, data)

    write(small.folder, {"air/a.srt": srt("Hail bounces."), "land/a.srt": srt("Hills roll.")})
    with monkeypatch.context() as disk, pytest.raises(OSError, match="disk full"):
        disk.setattr(publish, "_write", full_for_the_portal)
        small.build()
    assert missing_files(site_of(small)) == []
    assert contents(small.build().site) == clean_site(small, tmp_path)


def test_a_course_with_a_mistake_is_named_and_stays_as_it_was(small, run):
    mistakes = {f"air/{SETTINGS}": "hide = ['typo']", "air/b.srt": srt("Secret words.")}
    write(small.folder, mistakes | {"sea/b.srt": srt("Tides turn."), "sea/c.srt": "", "x.srt": "x"})
    status, _, err = run("build", small.folder)
    assert status == 1
    assert "air: lecturesearch.toml: hide: no lecture is called 'typo'" in err
    assert "sea/c.srt: is empty" in err
    assert [file for file, _ in small.skipped()] == ["x.srt"]
    site = b"".join(contents(site_of(small)).values())
    assert (b"Rain falls" in site, b"Tides turn" in site, b"Secret" in site) == (True, True, False)
    assert missing_files(site_of(small)) == []


def test_the_portal_orders_titles_and_hides_its_courses(small):
    settings = 'portal = true\nurl = "https://example.org"\norder = "sea"\n[titles]\nsea = "Oceans"'
    write(small.folder, {SETTINGS: settings, "lecturesearch-templates/static/custom.css": "a {}"})
    site = small.build().site
    assert list(small.courses()) == ["sea", "air"]
    assert small.search("waves").hits[0].title == "Oceans › A"
    assert "https://example.org/courses/sea/" in small.courses()["sea"].export("jsonl")
    assert (site / "courses/air/static/custom.css").read_text() == "a {}"
    write(small.folder, {SETTINGS: 'portal = true\nhide = "air"'})
    assert b"Rain" not in b"".join(contents(small.build().site).values())
    write(small.folder, {f"sea/{SETTINGS}": 'hide = "a"'})
    with pytest.raises(NoLecturesError):
        small.build()
    assert not any(site.rglob("*.html"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [('hide = "air/a"', "no course is called"), ('ban = "rain"', "ban is for one course")],
)
def test_a_setting_that_belongs_in_a_course_stops_the_portal(small, line, cause):
    write(small.folder, {SETTINGS: f"portal = true\n{line}"})
    with pytest.raises(UsageError, match=cause):
        small.build()


def test_a_portal_that_loses_its_settings_does_not_publish_what_a_course_hides(small):
    write(small.folder, {f"air/{SETTINGS}": 'hide = "b"', "air/b.srt": srt("Secret words.")})
    (small.folder / SETTINGS).unlink()
    with pytest.raises(UsageError, match="set portal = true"):
        Course(small.folder).build()
    (small.folder / "air" / SETTINGS).unlink()
    site = contents(Course(small.folder).build().site)
    assert "lectures/air--a.html" in site
    assert not any(b"Secret" in data or name.startswith("courses/") for name, data in site.items())


def test_courses_that_all_vanish_leave_the_site(small):
    for course in ("air", "sea"):
        shutil.rmtree(small.folder / course)
    with pytest.raises(NoLecturesError):
        small.build()
    assert shown_courses(small) == ["air", "sea"]


def test_a_course_that_is_unmounted_stays_until_its_folder_is_deleted(small):
    before = contents(site_of(small))
    shutil.rmtree(small.folder / "sea")
    (small.folder / "sea").mkdir()
    assert ("sea", "stays on the site as it was") in small.build().status.problems
    assert contents(site_of(small)) == before
    (small.folder / "sea").rmdir()
    assert (small.build().status.problems, shown_courses(small)) == ([], ["air"])


def test_a_word_that_two_languages_read_differently_is_found_in_both(folder, page):
    shutil.copytree(COURSES / "french", folder / "analyse")
    said = {
        "analyse/z.srt": srt("Les hypothèses sont fausses."),
        "tests/a.txt": "Two hypotheses compete.",
    }
    portal = Portal(
        write(folder, said | {f"analyse/{SETTINGS}": "include = 'z'", SETTINGS: "portal = true"})
    )
    hits = in_python(portal, "hypotheses")
    assert {"analyse/z", "tests/a"} <= {lecture for lecture, _, _ in hits}
    assert open_search(page, portal.build().site.as_uri(), q="hypotheses") == hits


def test_a_course_named_alone_has_the_portals_settings_and_state(folder, tmp_path, run):
    write(folder, SMALL | {SETTINGS: 'portal = true\nlanguage = "de"\n[define]\n'})
    Portal(folder, state=tmp_path / "state").build()
    status, out, err = run("status", folder / "air", "--state", tmp_path / "state")
    assert (status, out.endswith("Language: de\n"), err) == (0, True, "")


def test_a_course_with_a_mistake_is_withdrawn_once_recordings_are_unwanted(small):
    settings = {SETTINGS: "portal = true\npublish_recordings = false", f"air/{SETTINGS}": "oops"}
    write(small.folder, settings)
    small.build()
    assert shown_courses(small) == ["sea"]


def test_hiding_a_numbered_course_hides_no_other(folder):
    numbered = {"6/a.txt": "Rain.", "6.006/a.txt": "Snow."}
    write(folder, numbered | {SETTINGS: 'portal = true\nhide = "6.006"'})
    assert list(Portal(folder).courses()) == ["6"]


def test_with_state_and_site_elsewhere_the_folder_is_untouched(folder, tmp_path):
    Portal(write(folder, SMALL), state=tmp_path / "state").build(tmp_path / "site")
    assert contents(folder).keys() == SMALL.keys()


@pytest.mark.slow
def test_a_watcher_follows_a_portal(small, tmp_path):
    with watching(small.folder):
        write(small.folder, {"air/b.srt": srt("Snow drifts."), "land/a.srt": srt("Hills roll.")})
        write(small.folder, {f"sea/{SETTINGS}": 'title = "Oceans"'})
        expected = clean_site(small, tmp_path)
        assert eventually(lambda: holds(site_of(small), expected))


def test_a_writer_waits_for_a_busy_course_and_takes_no_old_summary(small):
    write(small.folder, {"air/b.srt": srt("Hail bounces.")})
    is_held = Event()

    def hold():
        with FileLock(small.folder / "air/.lecturesearch/format-1/lock"):
            is_held.set()
            time.sleep(0.5)

    Thread(target=hold).start()
    is_held.wait()
    with Builder(Workspace.at(small.folder), site_of(small)).pipeline(Runner()) as pipeline:
        assert "air/b" in [lecture.id for lecture in pipeline.summary().status.lectures]
