import os

import pytest
from helpers import srt, write

from lecturesearch import Course
from lecturesearch.ingest import discover, names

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
        ("part.ii.srt", "part.ii"),
        ("loops.py.srt", "loops.py"),
        ("1.2.srt", "1.2"),
    ],
)
def test_ids_drop_only_what_exporters_add(file, lecture):
    assert names.lecture_id(file) == lecture


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("03-vectors", "3. Vectors"),
        ("06-newtons-laws-and-dna-ii", "6. Newton's laws and DNA II"),
        ("Lecture 3 [abcdefghijk]", "Lecture 3"),
        ("2024-03-05_half_life", "2024-03-05 half life"),
        ("Intro [Probability]", "Intro [Probability]"),
        ("Well-known X-rays", "Well-known X-rays"),
    ],
)
def test_titles_read_naturally(name, title):
    assert names.title(name, "we use Newton's laws on DNA, and Newton's ideas on DNA") == title


def test_files_that_share_an_id_are_one_lecture_and_the_best_is_used(folder):
    write(folder, {"a.txt": "Untimed.", "a.de.srt": srt("Luft."), "a.en.srt": SPEECH})
    (lecture,) = Course(folder).status().lectures
    assert (lecture.files, lecture.words) == (["a.en.srt", "a.txt", "a.de.srt"], 3)


def test_the_fuller_of_two_caption_files_is_used_and_a_default_name_takes_the_folders(folder):
    write(folder, {"week-1/captions.srt": srt("Warm"), "week-1/captions.vtt": SPEECH})
    (lecture,) = Course(folder).status().lectures
    assert (lecture.title, lecture.words) == ("Week 1", 3)


def test_stray_files_are_skipped(folder):
    strays = ["README.txt", "._a.srt", "__MACOSX/a.srt", ".git/a.txt", "a.pdf"]
    write(folder, {"a.srt": SPEECH} | dict.fromkeys(strays, b"\0"))
    assert Course(folder).status() == ([("a", "A", ["a.srt"], 3)], [])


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
        huge.truncate(discover.MAX_FILE_BYTES + 1)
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
