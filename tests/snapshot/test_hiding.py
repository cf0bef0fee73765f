"""What is hidden or deleted leaves the site first and stays off it, and a build says what moved."""

import errno
import json
import shutil
import subprocess

import pytest

from lecturesearch import Course, Portal, UnreadableError, UsageError
from lecturesearch.site import publish
from lecturesearch.snapshot import sorter
from tests.support.audio import RECORDING
from tests.support.helpers import COMMAND, contents, site_of, srt, write
from tests.support.slides import pdf

SETTINGS = "lecturesearch.toml"
REVIEW = srt(
    "The exam will ask about the quillfeather index, so learn how it is worked out.",
    "You take the pressure at two stations and divide by the distance between them.",
)
LECTURES = {"1-rain.srt": srt("Rain falls."), "2-review.srt": REVIEW, "3-hail.srt": srt("Hail.")}
HIDE = {SETTINGS: "hide = '2-review'"}


def leaks(site):
    return [name for name, data in contents(site).items() if b"quillfeather" in data.lower()]


def ids(built):
    return [lecture.id for lecture in built.status.lectures]


@pytest.fixture
def course(folder):
    """Built with all its lectures."""
    course = Course(write(folder, LECTURES))
    assert leaks(course.build().site)
    return course


@pytest.fixture
def hidden(course):
    write(course.folder, HIDE)
    assert not leaks(course.build().site)
    return course


def test_hide_covers_copies_under_any_name(hidden):
    write(hidden.folder, {"4-final.vtt": REVIEW, "old/2-review.srt": REVIEW})
    assert ids(hidden.build()) == ["1-rain", "3-hail"]


@pytest.mark.parametrize("left_behind", [{}, {"2-review.pdf": pdf([("Review", ["Pressure"])])}])
def test_hide_outlasts_a_rename(hidden, left_behind):
    (write(hidden.folder, left_behind) / "2-review.srt").rename(hidden.folder / "2-pressure.srt")
    assert ids(hidden.build()) == ["1-rain", "3-hail"]


def test_a_rename_that_nothing_remembers_stops_the_build(folder):
    files = {"2-pressure.srt": REVIEW, "2-review.pdf": pdf([("Review", ["Pressure"])])}
    with pytest.raises(UsageError, match=r"fits only 2-review\.pdf"):
        Course(write(folder, files | HIDE)).build()


def test_deleting_a_hidden_lecture_stops_no_update(hidden):
    (hidden.folder / "2-review.srt").unlink()
    write(hidden.folder, {"4-snow.srt": srt("Snow drifts.")})
    assert ids(hidden.build()) == ["1-rain", "3-hail", "4-snow"]


def test_missing_settings_go_on_hiding_until_others_say_otherwise(hidden):
    (hidden.folder / SETTINGS).unlink()
    built = hidden.build()
    assert not leaks(built.site)
    assert [problem.file for problem in built.status.problems] == [SETTINGS]
    write(hidden.folder, {SETTINGS: "hide = []"})
    assert leaks(hidden.build().site)


def test_a_record_kept_in_format_1_opens(folder):
    record = {"format": 1, "entries": {"": {"hide": ["2-review"], "publish_recordings": False}}}
    write(folder, LECTURES | {".lecturesearch/hidden/settings.json": json.dumps(record)})
    assert ids(Course(folder).build()) == ["1-rain", "3-hail"]


def test_hide_holds_in_a_subfolder_and_from_the_folder_above(tmp_path):
    write(tmp_path / "course/week 1", LECTURES | HIDE)
    assert not leaks(Course(tmp_path / "course").build().site)
    write(tmp_path / "other", {SETTINGS: "hide = 'week 1/2-review'"})
    assert not leaks(Course(write(tmp_path / "other/week 1", LECTURES)).build().site)


def test_hide_covers_a_recording_whose_captions_are_empty(folder):
    name = "GMT20260302-140000_Recording"
    files = {f"{name}.transcript.vtt": "", f"{name}_1920x1080.mp3": RECORDING.read_bytes()}
    write(folder, files | {"a.srt": REVIEW, SETTINGS: f"hide = '{name}'"})
    verdicts = Course(folder).summary().verdicts
    assert {file for file, role, _ in verdicts if role == "hidden"} == set(files)


def break_a_template(folder, _):
    write(folder, HIDE | {"lecturesearch-templates/home.html": "{% if %}"})


def break_the_settings(folder, _):
    write(folder, {SETTINGS: "hide = ['2-review']\ntitel = 'Weather"})


def delete_it_and_misspell_another(folder, _):
    (write(folder, {SETTINGS: "hide = ['2-review', '9-typo']"}) / "2-review.srt").unlink()


def fill_the_disk(folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write(folder, HIDE)
    monkeypatch.setattr(publish, "_write", full)


FAILURES = [break_a_template, break_the_settings, delete_it_and_misspell_another, fill_the_disk]


@pytest.mark.parametrize("fail", FAILURES)
def test_a_hidden_lecture_leaves_the_site_though_the_build_fails(course, run, monkeypatch, fail):
    fail(course.folder, monkeypatch)
    assert run("build", course.folder)[0] != 0
    site = site_of(course)
    assert leaks(site) == []
    assert 'href="lectures/1-rain.html"' in (site / "index.html").read_text()
    monkeypatch.undo()
    shutil.rmtree(course.folder / "lecturesearch-templates", ignore_errors=True)
    write(course.folder, LECTURES | HIDE)
    clean = Course(course.folder, state=course.folder.parent / "state").build(
        site.parent.parent / "s"
    )
    assert contents(course.build().site) == contents(clean.site)


@pytest.mark.parametrize("fail", FAILURES)
def test_it_leaves_a_portal_likewise(folder, run, monkeypatch, fail):
    write(folder, {SETTINGS: "portal = true", "sea/a.srt": srt("Waves break.")})
    write(folder / "air", LECTURES)
    site = Portal(folder).build().site
    assert leaks(site)
    fail(folder / "air", monkeypatch)
    assert run("build", folder)[0] != 0
    assert leaks(site) == []
    assert (site / "courses/sea/lectures/a.html").is_file()


def test_a_mistake_in_a_portals_settings_stops_a_course_that_is_built_alone(folder):
    write(folder, {SETTINGS: "portal = true\npublish_recordings = false\ntitel = 'x'"})
    with pytest.raises(UsageError, match="titel"):
        Course(write(folder / "air", LECTURES)).build()


def test_a_dry_run_says_what_a_build_then_does(course, run):
    before = contents(site_of(course))
    write(course.folder, HIDE | {"4-snow.srt": srt("Snow drifts.")})
    news = ["4. Snow (4-snow.srt)", "2. Review (lectures/2-review.html)"]
    status, out, _ = run("build", course.folder, "--dry-run")
    assert (status, out) == (0, "Would publish: {}\nWould remove: {}\n".format(*news))
    assert contents(site_of(course)) == before
    assert "Published: {}\nRemoved: {}\n".format(*news) in run("build", course.folder)[2]
    assert "Published" not in run("build", course.folder)[2]


def test_a_first_dry_run_writes_no_site(folder):
    assert len(Course(write(folder, LECTURES)).dry_run().published) == 3
    assert not (folder / "site").exists()


def test_a_build_finishes_though_nobody_reads_its_messages(folder):
    command = [*COMMAND, "build", write(folder, LECTURES | {"bad.srt": ""})]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as build:
        build.stdout.close()
    assert (folder / "site/lectures/3-hail.html").is_file()


def test_the_last_lecture_leaves_though_a_recording_is_pending(folder, monkeypatch):
    monkeypatch.setattr(sorter, "can_recognise", lambda: True)
    course = Course(write(folder, {"2-review.srt": REVIEW}))
    assert leaks(course.build().site)
    write(folder, HIDE | {"3-talk.mp3": RECORDING.read_bytes()})
    with pytest.raises(UnreadableError, match="waits for"):
        course.build(slow_work=False)
    assert leaks(folder / "site") == []


def test_a_hidden_lecture_that_is_renamed_and_cut_is_held_back(sample_folder):
    write(sample_folder, {"lecturesearch.toml": 'hide = ["2-water/03-humidity"]'})
    Course(sample_folder).status()
    hidden = sample_folder / "2-water/03-humidity.vtt"
    cues = hidden.read_text("utf-8").split("\n\n")
    hidden.unlink()
    write(sample_folder, {"2-water/03-moisture.vtt": "\n\n".join(cues[: len(cues) * 2 // 3])})
    for _ in range(2):
        left_out = " ".join(map(str, Course(sample_folder).summary().left_out))
        assert "03-moisture.vtt: is held back: it shares much of its text with" in left_out
