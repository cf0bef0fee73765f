"""What the audience says is never quoted as the lecturer's definition."""

import pytest

from lecturesearch import Course
from lecturesearch.config.settings import Settings
from lecturesearch.ingest.transcripts import speech_in
from lecturesearch.model import Lecture, Slide, Term
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.pipeline.draft import draft
from lecturesearch.runner.progress import silent
from lecturesearch.snapshot.snapshot import CourseText
from tests.support.helpers import FILLER, srt, write
from tests.support.lectures import DEFINITION, USES

PIN = "pin = ['dew point']\n"
SAID = ["Fog is a low cloud.", "I saw it lift.", "The sun warms it.", "Then it is gone."]


def lecture(speaker, said=DEFINITION):
    return srt(f"PROFESSOR: {FILLER}", f"{speaker}: {said}", f"PROFESSOR: Good. {USES}", FILLER)


def cards(folder, files):
    return Course(write(folder, {"lecturesearch.toml": PIN} | files)).export("csv")


@pytest.mark.parametrize(
    "name", ["AUDIENCE", "STUDENT 2", "Audience member", "Mika Berg (Student)", "王同学"]
)
@pytest.mark.parametrize("shape", ["{}: {}", "<v {}>{}</v>", "{}\n{}", ">> {}: {}"])
def test_a_turn_lasts_until_the_next_label(name, shape):
    names = ["Host One", name, "Host One", "Host One"]
    cues, audience = speech_in(srt(*map(shape.format, names, SAID)))
    assert ([cue.text for cue in cues], audience) == (SAID, [(len(SAID[0]) + 1, SAID[1])])


def test_a_turn_crosses_cues_and_ends_at_a_mark():
    _, audience = speech_in(srt(f"{SAID[0]} STUDENT: I saw", "it lift.", f">> {SAID[2]}"))
    assert [turn.text for turn in audience] == [SAID[1]]


@pytest.mark.parametrize("name", ["GUEST SPEAKER", "STUDENT INSTRUCTOR", "PROFESSOR 2"])
def test_other_speakers_are_not_the_audience(name):
    assert speech_in(lecture(name))[1] == []


def test_a_change_of_label_alone_takes_the_quote_away(folder):
    assert DEFINITION in cards(folder, {"a.srt": lecture("PROFESSOR")})
    assert "temperature to which" not in cards(folder, {"a.srt": lecture("AUDIENCE")})


def test_a_turn_is_known_after_words_before_it_and_in_it_are_replaced(folder):
    settings = PIN + "[replace]\nmust = 'has to'\nand = 'and also'\ncooled = 'chilled'"
    for speaker, is_quoted in [("PROFESSOR", True), ("AUDIENCE", False)]:
        found = cards(folder, {"a.srt": lecture(speaker), "lecturesearch.toml": settings})
        assert ("has to be chilled" in found) == is_quoted


def test_the_lecturer_is_quoted_for_words_that_a_student_says_too(folder):
    said = f"{DEFINITION}\nPROFESSOR: {DEFINITION}"
    found = cards(folder, {"a.srt": lecture("AUDIENCE", said)})
    assert (DEFINITION in found, f"{DEFINITION} {DEFINITION}" in found) == (True, False)


def test_a_draft_sees_a_change_of_label_in_a_lecture_with_slides():
    cues, audience = speech_in(lecture("AUDIENCE"))
    lectures = [Lecture("a", "", speech_in(FILLER)[0]), Lecture("b", "", cues)]
    slides, settings = {"b": [Slide(1, "Dew", "")]}, Settings("", pin=("dew point",))
    analysis = Analysis(lectures, slides, "en", silent, settings=settings)
    last = analysis.tagged([Term("dew point", "dew point", 1, 3, accepted=True)])
    drafted, new = draft(CourseText(lectures, slides, {"b": audience}, {}, "en", settings), last)

    def quotes_it(course):
        return any(DEFINITION in one.text for own in course.segments for one in own.definitions)

    assert (new, quotes_it(last), quotes_it(drafted)) == (["b"], True, False)
