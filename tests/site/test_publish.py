import re
from pathlib import Path

import pytest

from lecturesearch import Course, UnreadableError, UsageError
from lecturesearch.site.publish import publish, sweep
from lecturesearch.storage.files import OWN_FOLDER_MARK
from tests.support.endurance import clean_build
from tests.support.helpers import contents, site_of, write

OLD = {"terms/old.html": b"", "index.html": b"terms/old.html"}
NEW = {
    "index.html": b"terms/new.html",
    "terms/new.html": b"terms/newer.html",
    "terms/newer.html": b"",
}


def pages(out):
    return {name: data for name, data in contents(out).items() if not name.startswith(".")}


def update(out, files):
    return publish(out, files) + sweep(out, files)


@pytest.fixture
def course(folder):
    return Course(write(folder, {"a.txt": "Rain falls."}))


def fail_on_call(monkeypatch, method, number):
    real, calls = getattr(Path, method), iter(range(1000))

    def failing(*args, **options):
        if next(calls) == number:
            raise OSError("disk full")
        return real(*args, **options)

    monkeypatch.setattr(Path, method, failing)


@pytest.mark.parametrize("number", range(4))
def test_a_full_disk_leaves_the_old_site_whole(tmp_path, monkeypatch, number):
    update(tmp_path, OLD)
    fail_on_call(monkeypatch, "open", number + 1)
    with pytest.raises(OSError, match="disk full"):
        update(tmp_path, NEW)
    assert pages(tmp_path) == OLD


@pytest.mark.parametrize("number", range(5))
def test_a_crash_between_renames_breaks_no_link_and_the_next_run_recovers(
    tmp_path, monkeypatch, number
):
    update(tmp_path, OLD)
    fail_on_call(monkeypatch, "replace", number)
    with pytest.raises(OSError, match="disk full"):
        update(tmp_path, NEW)
    link = "index.html"
    while link:
        link = (tmp_path / link).read_text()
    update(tmp_path, NEW)
    assert pages(tmp_path) == NEW


def test_only_what_changed_is_rewritten(tmp_path):
    assert [update(tmp_path, files) for files in (OLD, OLD, NEW)] == [2, 0, 4]


@pytest.mark.parametrize("theirs", ["thesis.docx", "index.html", "photos/a.jpg"])
def test_someone_elses_folder_is_refused_untouched(course, tmp_path, theirs):
    out = write(tmp_path / "out", {theirs: "mine"})
    with pytest.raises(UsageError, match="did not write"):
        course.build(out)
    assert contents(out) == {theirs: b"mine"}


@pytest.mark.parametrize("out", [".", "..", "a.txt"])
def test_the_site_cannot_replace_the_lectures(course, out):
    with pytest.raises(UsageError, match="cannot go in"):
        course.build(course.folder / out)


def test_files_added_to_our_site_stay(tmp_path):
    update(tmp_path, OLD)
    write(tmp_path, {"CNAME": "mine", "terms/mine.html": "mine"})
    update(tmp_path, NEW)
    assert pages(tmp_path) == NEW | {"CNAME": b"mine", "terms/mine.html": b"mine"}
    with pytest.raises(UsageError, match=re.escape("terms/mine.html")):
        publish(tmp_path, {"terms/mine.html": b"ours"})


def test_a_site_that_came_with_the_folder_cannot_reach_outside_itself(tmp_path):
    write(tmp_path, {"private/a.html": "mine", f"out/{OWN_FOLDER_MARK}": "../private/a.html"})
    update(tmp_path / "out", OLD)
    write(tmp_path, {f"out/{OWN_FOLDER_MARK}": "link/a.html"})
    (tmp_path / "out/link").symlink_to(tmp_path / "private")
    with pytest.raises(UsageError, match="link"):
        update(tmp_path / "out", {})
    assert contents(tmp_path / "private") == {"a.html": b"mine"}


def test_a_deleted_page_comes_back(course):
    (course.build().site / "index.html").unlink()
    assert [course.build().changed, course.build().changed] == [1, 0]


def test_a_damaged_list_of_our_files_is_made_again(course):
    site = course.build().site
    write(site, {OWN_FOLDER_MARK: "", "CNAME": "mine"})
    (course.folder / "a.txt").rename(course.folder / "b.txt")
    course.build()
    assert contents(site) == clean_build(course.folder)[0] | {"CNAME": b"mine"}


def test_a_folder_in_a_pages_place_is_refused_before_any_change(tmp_path):
    update(tmp_path, OLD)
    (tmp_path / "index.html").unlink()
    write(tmp_path, {"index.html/notes.txt": "mine"})
    with pytest.raises(UsageError, match="Nothing was changed"):
        update(tmp_path, NEW)
    assert not (tmp_path / "terms/new.html").exists()


def test_unreadable_lectures_leave_the_site_even_if_another_is_hidden(course):
    write(course.folder, {"b.txt": "Secret words.", "lecturesearch.toml": 'hide = "b"'})
    before = contents(course.build().site)
    write(course.folder, {"a.txt": ""})
    with pytest.raises(UnreadableError):
        course.build()
    assert contents(site_of(course)) == before
