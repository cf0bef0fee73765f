import os

import pytest

from lecturesearch import Course
from lecturesearch.ingest import names
from tests.support.forms import word_file
from tests.support.helpers import srt, write

SPEECH = srt("Warm air rises.")


def ids(folder):
    return [lecture.id for lecture in Course(folder).status().lectures]


def test_lectures_come_in_natural_order_through_subfolders(folder):
    order = ["Week 2/Lecture 2", "Week 2/lecture-10", "Week 10/a"]
    assert ids(write(folder, {f"{name}.SRT": SPEECH for name in order})) == order


@pytest.mark.parametrize(
    ("file", "lecture"),
    [
        ("a/talk.en-US.vtt", "a/talk"),
        ("talk.transcript.vtt", "talk"),
        ("talk.mp4.en.srt", "talk"),
        ("talk.es-419.srt.txt", "talk"),
        ("talk [abcdefghijk].haw.vtt", "talk [abcdefghijk]"),
        ("talk.ger.srt", "talk"),
        ("part.ii.srt", "part.ii"),
        ("loops.py.srt", "loops.py"),
        ("1.2.srt", "1.2"),
    ],
)
def test_ids_drop_only_what_exporters_add(file, lecture):
    assert names.lecture_id(file) == lecture


def test_files_that_share_an_id_are_one_lecture_and_the_best_is_used(folder):
    write(folder, {"a.txt": "Warm air rises.", "a.de.srt": srt("Luft."), "a.en.srt": SPEECH})
    (lecture,) = Course(folder).status().lectures
    assert (lecture.files, lecture.words) == (["a.en.srt", "a.txt", "a.de.srt"], 3)


def test_a_default_name_takes_the_folders(folder):
    write(folder, {"week-1/captions.srt": SPEECH, "week-1/captions.vtt": SPEECH})
    (lecture,) = Course(folder).status().lectures
    assert (lecture.title, lecture.words) == ("Week 1", 3)


def test_stray_files_are_skipped(folder):
    strays = ["README.txt", "._a.srt", "__MACOSX/a.srt", ".git/a.txt"]
    write(folder, {"a.srt": SPEECH} | dict.fromkeys(strays, b"\0"))
    assert Course(folder).status() == ([("a", "A", ["a.srt"], 3, None, None, None)], [])


def test_our_own_output_is_never_read_wherever_it_goes(folder):
    write(folder, {"a.srt": SPEECH})
    Course(folder, state=folder / "state").build(folder / "public")
    write(folder, {"public/notes.txt": "Not a lecture.", "state/format-1/b.txt": "Nor this."})
    assert ids(folder) == ["a"]


def test_a_folder_of_lectures_may_be_called_site(folder):
    assert ids(write(folder, {"site/a.srt": SPEECH})) == ["site/a"]


def test_a_name_that_is_not_utf8_still_builds(folder):
    write(folder, {os.fsdecode(b"caf\xe9.srt"): SPEECH})
    assert Course(folder).build().status.lectures[0].id == "caf\\xe9"


def test_what_cannot_safely_be_opened_is_reported(folder, tmp_path):
    write(tmp_path, {"private.txt": "A secret.", "elsewhere.srt": SPEECH})
    (folder / "captions.srt").symlink_to(tmp_path / "elsewhere.srt")
    (folder / "leak.txt").symlink_to(tmp_path / "private.txt")
    (folder / "linked").symlink_to(tmp_path)
    (folder / "loop.srt").symlink_to(folder / "loop.srt")
    os.mkfifo(folder / "pipe.txt")
    with (folder / "huge.txt").open("wb") as huge:
        huge.truncate(20_000_001)
    lectures, problems = Course(folder).status()
    assert [lecture.id for lecture in lectures] == ["captions"]
    causes = {
        "huge.txt": "limit",
        "leak.txt": "link",
        "linked": "link",
        "loop.srt": "opened",
        "pipe.txt": "pipe",
    }
    assert [problem.file for problem in problems] == list(causes)
    assert all(causes[file] in message for file, message in problems)


def test_what_tools_leave_behind_is_skipped_and_status_says_why(folder, run):
    strays = {
        "answers.docx": word_file(
            ["Midterm", "Monday 10:00-11:00", "The answers.", "Friday 14:00", "More."]
        ),
        "cookies.txt": "# Netscape HTTP Cookie File\n.example.org\tTRUE",
        "grades.csv": "name,mark\nA,1\n",
        "messages.txt": "10:00:04 从 主持人 到 来宾(私聊):\n\tA private word.\n",
        "notes.md": "# To do",
        "other.pdf": "",
        "settings.json": '{"volume": 3}',
        "urls.txt": "https://example.org/a\nhttps://example.org/b\n",
    }
    by_name = dict.fromkeys(["a.info.json", "LICENSE.md", "chat (1).txt", "a - Chat.sbv"], "{}")
    write(folder, {"a.srt": srt(*["Warm air rises in a thermal."] * 9)} | strays | by_name)
    exports = {
        "hits.json": run("search", folder, "air", "--json")[1],
        "status.json": run("status", folder, "--json")[1],
        "terms.json": run("terms", folder, "--json")[1],
        "terms.txt": run("terms", folder, "--top", "3")[1],
    }
    course = Course(write(folder, exports))
    assert (ids(folder), course.status().problems) == (["a"], [])
    assert [file for file, _ in course.skipped()] == sorted(strays | exports)
    assert "Skipped: messages.txt: is a chat log" in run("status", folder)[1]
    assert "Skipped 12 files" in run("build", folder)[2]


def test_a_large_file_is_read_again_when_it_changes(folder):
    course = Course(write(folder, {"a.json": '{"text": "Rain."}' + " " * 1_000_000}))
    assert course.lectures()[0].cues[0].text == "Rain."
    write(folder, {"a.json": '{"text": "Snow falls."}' + " " * 1_000_000})
    assert course.lectures()[0].cues[0].text == "Snow falls."


def test_a_lecture_named_like_a_stray_file_is_read(folder):
    lectures = ["fireside chat", "robots_01", "SOURCE-CODING"]
    assert ids(write(folder, {f"{name}.txt": "Rain." for name in lectures})) == lectures


def test_an_exporters_ending_goes_where_it_joins_two_files(folder):
    files = ["a.srt", "a_Captions_English (United States).txt", "a_otter_ai.txt", "b_otter_ai.txt"]
    assert ids(write(folder, dict.fromkeys(files, SPEECH))) == ["a", "b_otter_ai"]


def test_folders_nest_only_so_deep(folder):
    write(folder, {"x/" * 32 + "a.srt": SPEECH, "x/" * 34 + "b.srt": SPEECH})
    lectures, (problem,) = Course(folder).status()
    assert (len(lectures), problem.message) == (1, "is past the limit of 32 folders within folders")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("lecturesearch.toml", 'title = "Météo"\r\n'.encode("utf-16")),
        ("LectureSearch.TOML", "Title\xa0= “Météo”".encode()),
        ("lecturesearch.toml.txt", 'title = "Météo"'.encode("utf-8-sig")),
    ],
)
def test_settings_as_people_save_them(folder, name, data):
    site = Course(write(folder, {"a.srt": SPEECH, name: data})).build().site
    assert "<h1>Météo</h1>" in (site / "index.html").read_text()
    assert ids(folder) == ["a"]
