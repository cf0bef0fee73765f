"""Speakers' labels are dropped in any shape, and speech that looks like one stays."""

import json

import pytest

from lecturesearch.ingest.transcripts import read_cues
from tests.support.forms import word_file
from tests.support.helpers import srt

SAID = ["Fog is a low cloud.", "Why does it lift?", "The sun warms it.", "Then it is gone."]
TYPED = [
    "tomas vrba",
    "kwong88",
    "Adeyemi, Folake",
    "Ruben's iPhone",
    "Nour al-Haddad",
    "Joana dos Reis (she/her)",
    "t.vrba@example.edu",
    "+1 555-010-0199",
    "1555****199",
    "🌧 Mika 🌧",
    "Пётр Ильин",
    "王小明",
    "김하늘",
    "[TA] li",
    "Will An",
    "Dr. Ola Berg, PhD - Dept. of Earth and Planetary Sciences",
]
CAPITALISED = ["Mika", "Tomas Vrba", "Adeyemi, Folake", "Nour al-Haddad", "Éva Kovács", "kwong88"]


def speech(text):
    data = text if isinstance(text, bytes) else text.encode()
    return " ".join(cue.text for cue in read_cues(data))


def turns(name, shape):
    """The four sentences, of which the second is a student's."""
    names = ["Host One", name, "Host One", "Host One"]
    return [
        shape.format(name=one, said=said, at=f"00:00:{10 * i:02}")
        for i, (one, said) in enumerate(zip(names, SAID, strict=True))
    ]


@pytest.mark.parametrize("name", TYPED)
@pytest.mark.parametrize(
    "export",
    [
        lambda name: srt(*turns(name, "{name}: {said}")),
        lambda name: srt(*turns(name, "{name}: {said}")[:3], SAID[3]),
        lambda name: srt(*turns(name, "<v {name}>{said}</v>")),
        lambda name: srt(*turns(name, "{name}\n{said}")),
        lambda name: srt(SAID[0], f">> {name}: {SAID[1]}", f">> {SAID[2]}", SAID[3]),
        lambda name: "\n".join(turns(name, "{name}: {said}")),
        lambda name: "\n\n".join(turns(name, "{name}\n{said}")),
        lambda name: "\n\n".join(turns(name, "{name}  {at}\n{said}")),
        lambda name: "\n\n".join(turns(name, "{name} {at}\n{said}")),
        lambda name: "\n\n".join(turns(name, "{name} ({at}):\n{said}")),
        lambda name: "\n\n".join(turns(name, "[{name}] {at}\n{said}")),
        lambda name: "\n".join(turns(name, "[{at}] {name}: {said}")),
        lambda name: "\n".join(turns(name, "{name}    {at}    {said}")),
    ],
)
def test_a_name_is_dropped_whatever_was_typed_though_it_occurs_once(export, name):
    assert speech(export(name)) == " ".join(SAID)


@pytest.mark.parametrize("name", CAPITALISED)
@pytest.mark.parametrize(
    "shape", ["{}: ", "- {}: ", "[{}] ", "[{}]: ", "({}) ", "({})\n", "({}): ", ">> [{}] "]
)
def test_the_only_label_in_a_file_is_dropped(shape, name):
    assert speech(srt(SAID[0], shape.format(name) + SAID[1], *SAID[2:])) == " ".join(SAID)


@pytest.mark.parametrize("name", ["tomas vrba", "Mika", "OLA", "王小明"])
def test_where_changes_of_speaker_are_marked_a_new_label_is_a_speaker(name):
    lines = [f"PROFESSOR: {SAID[0]}", SAID[1], f"{name}: {SAID[2]}", SAID[3]]
    assert speech(srt(*lines)) == " ".join(SAID)


def test_a_seminar_where_each_speaks_once_has_no_names():
    names = ["Tomas Vrba", "Folake Adeyemi", "mika", "Ola Berg"]
    assert speech(srt(*map("{}: {}".format, names, SAID))) == " ".join(SAID)


def test_speech_with_a_colon_stays_after_a_label():
    lines = ["Hello.", "The question is: Why?", "Osmosis: Water moves.", "Bye."]
    for shape in ("[kwong88] {}", "Host One: {}"):
        assert speech(srt(*map(shape.format, lines))) == " ".join(lines)


def test_a_label_inside_a_line_or_among_timed_words_is_dropped():
    text = "PROFESSOR: {} OLA BERG: {} >> Mika: {} PROFESSOR: {}".format(*SAID)
    words = [[str(400 * i), word] for i, word in enumerate(text.split())]
    assert speech(text) == speech(json.dumps({"words": words})) == " ".join(SAID)


def test_words_that_are_cut_off_by_another_speaker_stay():
    lines = [f"PROFESSOR: {SAID[0]}", f"Or-- SPEAKER 2: {SAID[1]}"]
    assert speech(srt(*lines)) == f"{SAID[0]} Or-- {SAID[1]}"


def test_a_meeting_lists_nobody_who_attended():
    lines = turns("tomas vrba", "{name}: {said}")
    opening = ["Attendees", "Host One, tomas vrba, Mika Berg", "Transcript"]
    closing = ["Mika Berg left the meeting", "Meeting ended after 00:45:12 👋"]
    assert speech(word_file([*opening, *lines, *closing])) == " ".join(SAID)


@pytest.mark.parametrize("host", ["", "PROFESSOR: "])
@pytest.mark.parametrize(
    "line",
    [
        "DNA: the double helix.",
        "Definition: A front is a boundary.",
        "Step 2: Cool it.",
        "Chain Rule: Work from the outside in.",
        "Boyle's Law: Pressure rises.",
        "Low Cloud: Below two kilometres.",
        "The question is: Why?",
        "Here's the thing: I forgot.",
        ">> Remember this: It cools.",
        "as it was put by\nOla Berg: It cools.",
        "Beispiel: Die Luft steigt.",
        "例如：空气上升。",
        "(Ax + B) Over x.",
        "(see above) it cools.",
        "[Fe] Rises.",
        "[Sun] warms it.",
        "[실습 2]는 내일입니다.",
        "[1, 2] Is a list.",
    ],
)
def test_speech_that_looks_like_a_label_stays(host, line):
    kept = line.removeprefix(">> ").replace("\n", " ")
    assert read_cues(srt(host + SAID[0], line, *SAID[1:]).encode())[1].text == kept


def test_an_acronym_that_is_defined_once_stays():
    lines = [SAID[0], "RNA: The messenger.", *SAID[1:]]
    assert speech(srt(*lines)) == " ".join(lines)
