"""Chapters that come with a lecture: in the settings, a track, or yt-dlp's info file."""

import csv
import hashlib
import json

import pytest

from lecturesearch import Course, Portal, UsageError
from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.snapshot import sorter
from lecturesearch.speech import match
from lecturesearch.storage.recognised import RecognitionOptions, TranscriptStore, extend
from tests.support.audio import RECORDING
from tests.support.endurance import watching
from tests.support.helpers import SAMPLE, contents, eventually, write

SETTINGS, PAGE = "lecturesearch.toml", "lectures/fog.html"
FOG = (SAMPLE / "2-water/03-humidity.vtt").read_text("utf-8")
WIND = (SAMPLE / "3-wind/05-why-the-wind-blows.srt").read_text("utf-8")
SECRET = "Quillfeather"


def track(*titles):
    cues = (f"c{n}\n0{2 * n}:00.000 --> 0{2 * n + 2}:00.000\n{t}\n" for n, t in enumerate(titles))
    return "\n".join(["WEBVTT\n", *cues])


def info(*titles, **more):
    listed = [{"start_time": 120 * n, "title": title} for n, title in enumerate(titles)]
    return json.dumps({"chapters": listed, **more})


def chapters(folder, lecture="fog"):
    rows = csv.reader(Course(folder).export("chapters").splitlines()[1:])
    return [(start, title) for name, start, title, _ in rows if name == lecture]


def titles(folder, lecture="fog"):
    return [title for _, title in chapters(folder, lecture)]


def roles(folder):
    return {file: role for file, role, _ in Course(folder).summary().verdicts}


def leaks(site):
    return [name for name, data in contents(site).items() if SECRET.encode() in data]


@pytest.fixture
def folder(folder):
    return write(folder, {"fog.vtt": FOG, "wind.srt": WIND})


def test_the_settings_come_before_a_track_and_a_track_before_an_info_file(folder):
    assert "Dew point" in " ".join(titles(folder))
    write(folder, {"fog.info.json": info("One", "Two")})
    assert chapters(folder) == [("0.0", "One"), ("120.0", "Two")]
    write(folder, {"fog.chapters.de.vtt": track("Drei", "Vier")})
    write(folder, {"fog.chapters.en.vtt": track("Three", "Four")})
    assert chapters(folder) == [("0.0", "Three"), ("120.0", "Four")]
    write(folder, {SETTINGS: '[chapters]\nfog = ["3:20.5 Six", "0:00 Five"]'})
    assert chapters(folder) == [("0.0", "Five"), ("200.5", "Six")]
    write(folder, {SETTINGS: "[chapters]\nfog = []"})
    assert chapters(folder) == []
    assert [one.id for one in Course(folder).lectures()] == ["fog", "wind"]


def test_a_tracks_titles_stay_as_written(folder):
    written = ["Proof: <b>the</b> base\ncase", "Q&amp;A [MUSIC]", "2", "Thanks for watching"]
    write(folder, {"fog.chapter.vtt": f"{track(*written)}\nNOTE {SECRET} asked\n"})
    assert titles(folder) == ["Proof: the base case", "Q&A [MUSIC]", "2", "Thanks for watching"]


def test_a_track_of_descriptions_gives_no_chapters(folder):
    found = chapters(folder)
    assert chapters(write(folder, {"fog_descriptions.vtt": track("A map", "A chart")})) == found


def test_a_title_is_text_in_the_page_and_in_a_spreadsheet(folder):
    write(folder, {"fog.info.json": info("=1+1", "pH <script>")})
    assert titles(folder) == ["'=1+1", "pH <script>"]
    assert ">pH &lt;script&gt;</h3>" in (Course(folder).build().site / PAGE).read_text("utf-8")


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ([{"start_time": 0, "title": "<Untitled Chapter 1>"}], ["Kept"]),
        ([{"start_time": 9000, "title": "After the end"}], ["Kept"]),
        ([{"start_time": -1, "title": "Before"}, {"title": "No time"}, {}], ["Kept"]),
        ([{"start_time": "30", "title": "\x1b[32mQuoted\x1b[0m"}], ["Quoted", "Kept"]),
    ],
)
def test_an_info_files_unsound_chapters_are_left_out(folder, listed, expected):
    text = json.dumps({"chapters": [*listed, {"start_time": 60.0, "title": "Kept"}]})
    assert titles(write(folder, {"fog.info.json": text})) == expected


@pytest.mark.parametrize("listed", [None, "none", [1]])
def test_an_info_file_without_sound_chapters_still_gives_its_address(folder, listed):
    found = chapters(folder)
    write(folder, {"fog.info.json": info(chapters=listed, webpage_url="https://u.test/fog")})
    assert chapters(folder) == found
    assert Course(folder).status().lectures[0].address == "https://u.test/fog"


@pytest.mark.parametrize("text", ["", info("A")[:-1], info(chapters=[{"start_time": "n/a"}])])
def test_a_damaged_info_file_is_named(folder, text):
    (named,) = Course(write(folder, {"fog.info.json": text})).summary().left_out
    assert str(named).startswith("fog.info.json: is damaged")


def test_chapters_may_be_pasted_as_lines(folder):
    write(folder, {SETTINGS: '[chapters]\n"fog.vtt" = """\n0:00 - A\n\n00:02:05 2 ways\n"""'})
    assert chapters(folder) == [("0.0", "A"), ("125.0", "2 ways")]


def test_an_untimed_lectures_chapters_count_words(folder):
    text = "Rain falls on the hills. Snow lies on the peaks. Hail breaks the glass."
    for name in ("fog.vtt", "wind.srt"):
        (folder / name).unlink()
    write(folder, {"fog.txt": text, SETTINGS: '[chapters]\nfog = ["w0 Rain", "w6 Snow"]'})
    page = (Course(folder).build().site / PAGE).read_text("utf-8")
    assert page.index("hills") < page.index('<h3 id="w6">Snow</h3>') < page.index("lies on")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('fog = ["Vapour"]', "has 'Vapour'; write a time and a title"),
        ('fog = ["3:75 Vapour"]', "has '3:75 Vapour'"),
        ('fog = ["3:10"]', "has '3:10'"),
        ('fog = ["3:10 A", "0:03:10 B"]', "two chapters at 0:03:10"),
        ('fog = {"0:00" = "A"}', "a list like"),
        ("fog = [0]", "must be text"),
        ('hide = ["fog"]', "move it above"),
        ('hide = "fog"', "move it above"),
    ],
)
def test_a_line_of_the_wrong_form_is_an_error(folder, line, cause):
    with pytest.raises(UsageError, match=cause):
        Course(write(folder, {SETTINGS: f"[chapters]\n{line}"})).status()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('fogg = ["0:00 A"]', "no lecture is called 'fogg'; did you mean 'fog'?"),
        ('fog = ["1:00:00 A"]', "'A' begins after fog ends, at 1"),
        ('fog = ["w20 A"]', "'A' has no place in fog"),
    ],
)
def test_a_chapter_that_fits_nothing_is_reported(folder, line, cause):
    assert Course(folder).build().status.problems == []
    (problem,) = Course(write(folder, {SETTINGS: f"[chapters]\n{line}"})).build().status.problems
    assert cause in problem.message


@pytest.mark.parametrize(
    ("shown", "hidden"),
    [("fog", "exam"), ("exam video", "exam"), ("talk [aB3dE5gH7jk]", "talk [zY9xW7vU5ts]")],
)
def test_a_hidden_lectures_chapters_go_to_no_other(folder, shown, hidden):
    (folder / "fog.vtt").rename(folder / f"{shown}.vtt")
    (folder / "wind.srt").rename(folder / f"{hidden}.srt")
    settings = f'hide = ["{hidden}"]\n[chapters]\n"{hidden}" = ["0:00 {SECRET}"]'
    files = {f"{hidden}.chapters.vtt": track(SECRET, "B"), f"{hidden}.info.json": info(SECRET)}
    course = Course(write(folder, {SETTINGS: settings, **files}))
    assert leaks(course.build().site) == []
    assert SECRET not in course.export("chapters")
    assert [one.id for one in course.lectures()] == [shown]


@pytest.mark.parametrize("name", ["fog.chapters.vtt", "fog.info.json"])
def test_a_file_of_chapters_can_be_hidden_alone(folder, name):
    course = Course(write(folder, {name: (track if name.endswith("vtt") else info)(SECRET, "B")}))
    assert leaks(course.build().site) == [PAGE]
    write(folder, {SETTINGS: f'hide = ["{name}"]'})
    assert leaks(course.build().site) == []
    assert (folder / "site" / PAGE).is_file()


@pytest.mark.parametrize("name", ["fog.info.json", "fog.INFO.json"])
@pytest.mark.parametrize("listed", [[], ["One", "Two"]])
def test_a_hidden_info_file_gives_no_address_even_when_renamed(folder, name, listed):
    course = Course(write(folder, {name: info(*listed, webpage_url=f"https://u.test/{SECRET}")}))
    assert PAGE in leaks(course.build().site)
    write(folder, {SETTINGS: f'hide = ["{name}"]'})
    assert leaks(course.build().site) == []
    assert [str(one) for one in course.skipped()] == [f"{name}: is hidden"]
    (folder / "fog.vtt").rename(folder / "mist.vtt")
    (folder / name).rename(folder / "mist.info.json")
    assert leaks(course.build().site) == []
    assert [one.id for one in course.lectures()] == ["mist", "wind"]


@pytest.mark.parametrize("name", ["fog_chapters_en.vtt", "chapters/fog.vtt", "contents.vtt"])
def test_a_hidden_track_stays_hidden_when_renamed(folder, name):
    files = {"fog.chapters.vtt": track(SECRET, "B"), "wind.chapters.vtt": track("Gusts", "B")}
    course = Course(write(folder, {SETTINGS: 'hide = ["fog.chapters.vtt"]', **files}))
    course.build()
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / "fog.chapters.vtt").rename(folder / name)
    for _ in range(2):
        assert leaks(course.build().site) == []
    assert roles(folder)[name] == "hidden"
    assert titles(folder, "wind") == ["Gusts", "B"]


@pytest.mark.parametrize(
    "name", ["2-water/chapters/03-humidity.vtt", "Chapters/2-water/03-humidity.en.vtt"]
)
def test_a_track_in_a_folder_of_chapters_is_its_lectures(sample_folder, name):
    write(sample_folder, {name: track(SECRET, "B")})
    assert titles(sample_folder, "2-water/03-humidity") == [SECRET, "B"]
    write(sample_folder, {SETTINGS: 'hide = ["2-water/03-humidity"]'})
    assert leaks(Course(sample_folder).build().site) == []
    assert roles(sample_folder)[name] == "hidden"


def test_a_folder_called_chapters_may_hold_lectures(tmp_path):
    files = {"chapters/fog.vtt": FOG, "chapters/wind.srt": WIND, "chapters/rain.vtt": "WEBVTT"}
    found = roles(write(tmp_path / "book", files))
    assert [found[name] for name in files] == ["transcript", "transcript", "unreadable"]


@pytest.mark.parametrize("name", ["rain.chapters.vtt", "rain.info.json"])
def test_timed_chapters_for_an_untimed_lecture_are_named(tmp_path, name):
    text = " ".join(cue.text for cue in read_cues(FOG.encode(), ".vtt"))
    files = {"rain.txt": text, name: (track if name.endswith("vtt") else info)("A", "B")}
    (named,) = Course(write(tmp_path / "untimed", files)).summary().left_out
    assert str(named).startswith(f"{name}: gives no chapters, as rain has no times")


def test_the_track_of_a_version_that_was_set_aside_is_not_used(folder):
    write(folder, {"old/fog.vtt": FOG, "old/fog.chapters.vtt": track(SECRET, "B")})
    assert leaks(Course(folder).build().site) == []


def test_a_track_whose_lecture_is_gone_is_no_lecture(sample_folder):
    name = "2-water/03-humidity.chapters.vtt"
    write(sample_folder, {name: track("Water vapor", "Relative humidity", "The dew point")})
    (sample_folder / "2-water/03-humidity.vtt").unlink()
    assert roles(sample_folder)[name] == "held"


def test_a_track_is_not_taken_for_a_recordings_captions(tmp_path, monkeypatch):
    monkeypatch.setattr(sorter, "can_recognise", lambda: True)
    monkeypatch.setattr(match, "mismatch", lambda *_, **__: None)
    files = {"Lecture 3.mp3": RECORDING.read_bytes(), "Lecture 3.chapters.vtt": track("Isobars")}
    heard = write(tmp_path / "heard", files)
    assert roles(heard)["Lecture 3.mp3"] == "pending"

    store = TranscriptStore(heard / ".lecturesearch")
    content = hashlib.sha256(RECORDING.read_bytes()).hexdigest()[:32]
    transcript = store.begun(content, RecognitionOptions())
    extend(transcript, read_cues(FOG.encode(), ".vtt")[:40])
    store.save(content, transcript, is_finished=True)
    assert titles(heard, "Lecture 3") == ["Isobars"]


def test_a_portal_follows_a_courses_chapters(folder):
    portal = Portal(write(folder.parent, {SETTINGS: "portal = true"}))
    page = portal.build().site / "courses/course" / PAGE
    for name, text, title in [
        ("fog.info.json", info("One"), "One"),
        ("fog.chapters.vtt", track("Two"), "Two"),
        (SETTINGS, '[chapters]\nfog = ["0:00 Three"]', "Three"),
    ]:
        write(folder, {name: text})
        portal.build()
        assert f">{title}</h3>" in page.read_text("utf-8")


@pytest.mark.slow
def test_a_watcher_follows_the_chapters(folder):
    page = folder / "site" / PAGE
    with watching(folder):
        for name, text, title in [
            ("fog.info.json", info("One"), "One"),
            ("fog.chapters.vtt", track("Two"), "Two"),
            ("fog.chapters.vtt", track("Six"), "Six"),
            (SETTINGS, '[chapters]\nfog = ["0:00 Three"]', "Three"),
        ]:
            write(folder, {name: text})
            heading = f">{title}</h3>"
            assert eventually(lambda: page.is_file() and heading in page.read_text("utf-8"))  # noqa: B023
