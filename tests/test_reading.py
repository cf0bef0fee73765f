import contextlib

import pytest
from helpers import srt, stamp
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Cue, UnreadableError
from lecturesearch.ingest.read import read_cues

LINES = st.lists(
    st.sampled_from(["air", "Wind.", "1520", "a < b", "x[i]", "café"]), min_size=1
).map(" ".join)
CUES = st.lists(
    st.tuples(st.integers(0, 20_000_000), st.lists(LINES, min_size=1, max_size=2)),
    min_size=1,
    max_size=6,
    unique_by=lambda cue: cue[0],
)


def texts(text):
    return [cue.text for cue in read_cues(text.encode())]


@given(
    cues=CUES,
    header=st.sampled_from(["", "WEBVTT\n\nNOTE by hand\n\n"]),
    label=st.sampled_from(["", "{}\n"]),
    separator=st.sampled_from(",."),
    gap=st.sampled_from(["\n\n", "\n\n\n", "\n \n"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_captions_read_back_with_the_same_words_and_times(
    cues, header, label, separator, gap, newline, encoding
):
    blocks = [
        label.format(i)
        + f"{stamp(ms / 1000, separator)} --> {stamp(ms / 1000 + 2, separator)}\n"
        + "\n".join(lines)
        for i, (ms, lines) in enumerate(cues, start=1)
    ]
    data = (header + gap.join(blocks)).replace("\n", newline).encode(encoding)
    assert read_cues(data) == [
        Cue(ms / 1000, (ms + 2000) / 1000, " ".join(lines)) for ms, lines in sorted(cues)
    ]


@given(st.integers(0, 150), st.integers(0, 150), st.binary(max_size=8))
def test_a_damaged_file_gives_speech_or_a_message(start, length, noise):
    data = srt("Warm air rises.", "<i>Cold</i> air sinks.", "PROFESSOR: Rain falls.").encode()
    with contextlib.suppress(UnreadableError):
        cues = read_cues(data[:start] + noise + data[start + length :], timed=True)
        assert cues
        assert all(cue.text and cue.start >= 0 for cue in cues)


def test_stamps_need_no_milliseconds_or_hours():
    data = b"1\n0:00:02 --> 00:00:08\nOne.\n\n2\n01:05.5 --> 01:07\nUp to 100 --> 200 feet.\n"
    assert read_cues(data) == [Cue(2, 8, "One."), Cue(65.5, 67, "Up to 100 --> 200 feet.")]


def test_webvtt_names_notes_and_settings_are_not_speech():
    vtt = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v The Lecturer>Fog &amp; mist.</v>\n\nNOTE check\nthis\n\n"
        "end\n00:03.000 --> 00:04.000\nDew."
    )
    assert texts(vtt) == ["Fog & mist.", "Dew."]


def test_rolling_captions_count_each_word_once_and_keep_true_repeats():
    shown = [
        " \nlook<00:00:01.500><c> up</c>",
        "look up\n ",
        "look up\nlook<00:00:03.500><c> up</c>",
    ]
    vtt = "WEBVTT\n\n" + "".join(
        f"00:0{i}.000 --> 00:0{i}.900\n{t}\n\n" for i, t in enumerate(shown)
    )
    assert texts(vtt) == ["look up", "look up"]


@pytest.mark.parametrize(
    ("caption", "speech"),
    [
        ('{\\an8}<font color="red"><i>Hail</i></font>', "Hail"),
        ("PROFESSOR: Hail. [LAUGHTER]", "Hail."),
        (">> Hail (class laughs )", "Hail"),
        ("- [Instructor]\nHail", "Hail"),
        ("[? Hail ?] falls", "Hail falls"),
        ("if a < b and b > c use List<int> or Box<B>", None),
        ("<script>alert(1)</script>", None),
        ("take x[index], [1, 2] and f(cough)", None),
        ("One warning: it hurts.", None),
        ("DNA: the double helix", None),
        ("see a.html?x=1&copy=2", None),
    ],
)
def test_only_speech_is_kept(caption, speech):
    assert texts(srt("Before.", caption, "After."))[1] == (speech or caption)


def test_a_name_on_most_cues_is_a_speaker():
    zoom = srt("Host One: Hello.", "Host One: One warning: start early.", "Guest (he/him): Why?")
    assert texts(zoom) == ["Hello.", "One warning: start early.", "Why?"]


def test_plain_text_is_untimed():
    assert read_cues(b"At 10:30 it\nrains.\n\nThen it stops.") == [
        Cue(None, None, "At 10:30 it rains."),
        Cue(None, None, "Then it stops."),
    ]


def test_windows_text_keeps_its_accents():
    speech = "Today’s forecaster sat in a café – a naïve choice, since the façade leaked “badly”."
    assert read_cues(srt(speech).encode("cp1252"))[0].text == speech


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"WEBVTT\n\n", "no speech"),
        (srt("[MUSIC]").encode(), "no speech"),
        (b"<!DOCTYPE html><title>Sign in</title>", "web page"),
        (bytes(range(256)), "binary"),
        (b"Just prose.", "no captions"),
        (srt("One.", "Two.").replace("00:00:19", "00:0O:19").encode(), "line 6 has a damaged"),
    ],
)
def test_an_unreadable_file_says_why(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_cues(data, timed=True)
