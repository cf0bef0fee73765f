import csv
import json
from io import StringIO

import pytest

from lecturesearch import Course
from tests.support.helpers import srt, write

SETTINGS = """url = "https://u.test/weather"
pin = ["dew point", "fog"]
[titles]
a = "=SUM(A1) *bold*"
[define]
fog = '@low <b>"cloud"</b>'
"""
SAID = "The dew point is the temperature at which cooling air first becomes saturated with water."


@pytest.fixture
def course(folder):
    speech = srt("We reach the dew point soon enough today.", SAID, "Then fog forms.")
    return Course(write(folder, {"a.srt": speech, "lecturesearch.toml": SETTINGS}))


def test_the_glossary_as_csv_has_no_formula(course):
    rows = {row["term"]: row for row in csv.DictReader(StringIO(course.export("csv")[1:]))}
    assert rows["dew point"] == {
        "term": "dew point",
        "definition": f"{SAID} Then fog forms.",
        "lecture": "'=SUM(A1) *bold*",
        "start": "10.0",
        "url": "https://u.test/weather/lectures/a.html#t10",
        "count": "2",
    }
    assert rows["fog"]["definition"] == '\'@low <b>"cloud"</b>'


def test_the_glossary_as_markdown_keeps_text_as_text(course):
    line = next(line for line in course.export("markdown").splitlines() if "[fog]" in line)
    assert line.startswith(
        '**[fog](<https://u.test/weather/terms/fog.html>)**: @low \\<b\\>"cloud"'
    )
    assert "\\*bold\\*, at 0:20](<https://u.test/weather/lectures/a.html#t20>)" in line


def test_anki_cards_link_back(course):
    lines = course.export("anki").splitlines()
    cards = dict(csv.reader(lines[5:], delimiter="\t"))
    assert lines[:2] == ["#separator:Tab", "#html:true"]
    assert cards["fog"].startswith("@low &lt;b&gt;&quot;cloud")
    assert '<a href="https://u.test/weather/lectures/a.html#t10">' in cards["dew point"]


def test_a_term_that_is_not_defined_gets_no_definition_and_no_card(folder):
    speech = srt("So the dew point is really very interesting.", "We like the dew point.")
    course = Course(write(folder, {"a.srt": speech, "lecturesearch.toml": 'pin = ["dew point"]'}))
    rows = {row["term"]: row for row in csv.DictReader(StringIO(course.export("csv")[1:]))}
    assert rows["dew point"]["definition"] == ""
    assert "dew point" not in course.export("anki")
    assert "Where it is introduced" in (course.build().site / "terms/dew-point.html").read_text()


def test_a_terms_top_hit_is_where_it_is_defined_or_mainly_taught(sample):
    rows = list(csv.DictReader(StringIO(sample.export("csv")[1:])))
    assert sum(bool(row["definition"]) for row in rows) > len(rows) / 3
    for row in rows:
        assert row["url"].endswith(sample.search(row["term"]).hits[0].url), row["term"]


def test_anki_looks_for_cards_to_update_in_the_course_deck_alone(course):
    headers = [line for line in course.export("anki").splitlines() if line.startswith("#")]
    assert headers[2:] == ["#notetype:Basic", "#match scope:notetype + deck", "#deck:Course"]


def test_segments_as_json_lines_hold_all_that_was_said(sample, run):
    rows = list(map(json.loads, run("export", sample.folder, "--format", "jsonl")[1].splitlines()))
    said = " ".join(cue.text for lecture in sample.lectures() for cue in lecture.cues)
    assert " ".join(row["text"] for row in rows) == said
    assert len({row["id"] for row in rows}) == len(rows)
    assert {term for row in rows for term in row["terms"]} == {t.term for t in sample.terms()}


def test_exports_left_in_the_folder_are_not_lectures(course, run):
    for format, name in [
        ("csv", "g.csv"),
        ("markdown", "g.md"),
        ("anki", "g.txt"),
        ("jsonl", "g.jsonl"),
    ]:
        assert (
            run("export", course.folder, "--format", format, "--out", course.folder / name)[0] == 0
        )
    assert (len(course.status().lectures), course.status().problems) == (1, [])
