"""Every form of transcript reads back as it was written, or says what is wrong with it."""

import contextlib
import json
import zipfile
from io import BytesIO
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturesearch import Cue, UnreadableError
from lecturesearch.errors import StrayFileError
from lecturesearch.ingest.transcripts import read_cues
from tests.support.forms import FORMS, spans, word_file
from tests.support.helpers import srt

WORDS = ["air", "rises.", "café", "a<b", "List<int>", "it's", '"dew', "R&D", "x[i]", "10:30am"]
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@st.composite
def lectures(draw):
    lines, now = [], 0
    for words in draw(
        st.lists(st.lists(st.sampled_from(WORDS), max_size=5), min_size=2, max_size=6)
    ):
        lines.append([])
        for word in ["So", *words, "on"]:
            lines[-1].append((now, now := now + 10 * draw(st.integers(10, 60)), word))
        now += 10 * draw(st.integers(100, 200_000))
    return lines


def heard(text, suffix=".txt"):
    data = text if isinstance(text, bytes) else text.encode()
    return [(cue.start, cue.text) for cue in read_cues(data, suffix)]


@every_form
@settings(max_examples=15)
@given(
    lines=lectures(),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    suffix=st.sampled_from([None, ".txt"]),
)
def test_a_lecture_reads_back_with_the_same_words_and_times(form, lines, newline, encoding, suffix):
    data = form.bytes(lines)
    if form.suffix != ".docx":
        data = data.decode().replace("\n", newline).encode(encoding)
    assert heard(data, suffix or form.suffix.lower()) == [
        (form.times and (start // 1000 if form.times == "second" else start / 1000), text)
        for start, _, text in (chain(*lines) if form.times == "words" else spans(lines))
    ]


@pytest.mark.slow
@every_form
@settings(max_examples=25)
@given(
    at=st.floats(0, 1),
    length=st.sampled_from([0, 1, 7, 10**6]),
    noise=st.binary(max_size=6) | st.text('9:.,"-e<{[\n\t ', max_size=6).map(str.encode),
)
def test_a_damaged_file_gives_cues_or_a_message(form, at, length, noise):
    data = form.bytes(
        [[(t, t + 400, "Air"), (t + 400, t + 900, "rises.")] for t in (0, 5000, 9000)]
    )
    cut = int(at * len(data))
    with contextlib.suppress(UnreadableError):
        cues = read_cues(data[:cut] + noise + data[cut + length :], form.suffix.lower())
        assert all(cue.text and 0 <= (cue.start or 0) < 1e7 for cue in cues)


@pytest.mark.parametrize(
    "text",
    [
        "0:04\n4 seconds\nFog forms.\n1:05\n1 minute, 5 seconds\nIt lifts at 10:30\n",
        "Fog forms.\n0:04\nIt lifts at 10:30\n1:05\n",
        "0:04 Fog forms.\n1:05 It lifts at 10:30",
        "[00:04.00] Fog forms.\n[01:05.00] It lifts at 10:30",
        "[00:04.000 --> 00:09.000]  Fog forms.\n[01:05.000 --> 01:09.000]  It lifts at 10:30",
        "Speaker 1 (00:04):\nFog forms.\n\nThe Host (01:05):\nIt lifts at 10:30",
        "[00:00:04] The Host: Fog forms. [00:01:05] The Host: It lifts at 10:30",
        "Weather\nSUMMARY KEYWORDS\nfog, air\n\nhost  0:04\nFog forms.\n\n1:05\nIt lifts at 10:30",
        "Host 0:04\nFog forms.\nHost 1:05\nIt lifts at 10:30\nHost hat die Transkription beendet",
        "0:0:4.0 --> 0:0:9.0\nThe Host\nFog forms.\n"
        "0:1:5.0 --> 0:1:9.0\nThe Host\nIt lifts at 10:30",
        "4.0\t9.5\tFog forms.\n65.0\t69.0\tIt lifts at 10:30\n",
        'Weather\n\n"n"\t"text"\t"end"\t"start"\n"1"\t"Fog forms."\t"9000"\t"4.0E+03"\n'
        "2\tIt lifts at\xa010:30\t69000\t65000",
        "WEBVTT\n\n00:04.000 --> 00:09.000\n<v\xa0Host>Fog forms.\n\n"
        "01:05.000 --> 01:09.000\nIt lifts at 10:30",
        "王小明 00:04\nFog forms.\n\n王小明 01:05\nIt lifts at 10:30",
        "[4.00s -> 9.00s] Fog forms.\n[65.00s -> 69.00s] It lifts at 10:30",
        "00:00:04:00 - 00:00:09:02\nSpeaker 1\nFog forms.\n\n"
        "00:01:05:00 - 00:01:09:00\nSpeaker 1\nIt lifts at 10:30",
        "00:00:04 The Host\nFog forms.\n\n00:01:05 The Host\nIt lifts at 10:30",
        "Wetter\n50 Min. 3 Sek.\n0:04\n4 Sekunden\nFog forms.\n1:05\nIt lifts at 10:30",
        'start,end,text\n4000,9000,"Fog\nforms."\n65000,69000," It lifts at 10:30"',
        '{"chunks": [{"timestamp": [4, 9], "text": "Fog forms."}, '
        '{"timestamp": [65, null], "text": "It lifts at 10:30"}]}',
        '<!-- x --><tt><body><p begin="4s">Fog <i>forms.</i></p>'
        '<p begin="65s"><metadata>Host</metadata>It lifts at 10:30</p></body></tt>',
        "Start;End;Text\n4;9;Fog forms.\n;;\n65;69;It lifts at 10:30\n",
        '[{"text": "Fog forms.", "start": 4, "duration": 5}, '
        '{"text": "It lifts at 10:30", "start": 65, "duration": 4}]',
        '[{"word": "Fog forms.", "start_time": 4000, "end_time": 5000}, '
        '{"word": "It lifts at 10:30", "start_time": 65000, "end_time": 66500.5}]',
        '{"segments": [{"text": "Fog forms.", "start": 4000, "end": 9000}, '
        '{"text": "It lifts at 10:30", "start": 65000, "end": 69000}]}',
        '{"sentences": [{"text": "Fog forms.", "startTime": "0:04", "endTime": "0:09"}, '
        '{"text": "It lifts at 10:30", "startTime": "1:05", "endTime": "1:09"}]}',
        '{"name": "1", "response": {"results": [{"resultEndTime": "4s", "alternatives": [{}]}, '
        '{"alternatives": [{"transcript": "Fog forms."}], "resultEndTime": {"seconds": 65}}, '
        '{"alternatives": [{"transcript": "It lifts at 10:30"}], "result_end_time": "69s"}]}}',
        '{"results": {"gs://a/b.wav": {"transcript": {"results": [{"resultEndOffset": "4s"}, '
        '{"alternatives": [{"transcript": "Fog forms."}], "resultEndOffset": "65s"}, '
        '{"alternatives": [{"transcript": "It lifts at 10:30"}], "resultEndOffset": "69s"}]}}}}',
        '[{"RecognitionStatus": "Success", "Offset": 4e7, "DisplayText": "Fog forms."}, '
        '{"Offset": 65e7, "Duration": 4e7, "NBest": [{"Display": "It lifts at 10:30"}]}]',
        '{"monologues": [{"speaker_name": "Host", "elements": [{"type": "text", '
        '"value": "Fog forms.", "timestamp": "00:00:04,000"}, {"type": "tag", "value": "cough"}]}, '
        '{"elements": [{"value": "It lifts at 10:30", "timestamp": "00:01:05,000"}]}]}',
        '"Speaker Name","Start Time","End Time","Text"\n"Host","00;00;04;00","00;00;09;02",'
        '"Fog forms."\n"Host","00;01;05;00","00;01;09;00","It lifts at 10:30"',
        "[Script Info]\n[V4 Styles]\nFormat: Name, Fontname\n[Events]\n"
        "Format: Marked, Name, End, Start, Text\n"
        "Dialogue: Marked=0,Host,0:01:09.00,0:01:05.00,It lifts\\hat 10:30\n"
        "Comment: Marked=0,Host,0:00:09.00,0:00:05.00,Check this\n"
        "Dialogue: Marked=0,Host,0:00:09.00,0:00:04.00,{a note}Fog\\Nforms.\n"
        "Dialogue: Marked=1,Host,0:00:09.00,0:00:04.00,{\\blur2}Fog\\Nforms.\n"
        "Dialogue: Marked=0,Host,0:00:09.00,0:00:06.00,{\\p1}m 0 0 l 9 9{\\p0}",
        "<sami><style><!-- .ENCC {lang: en} .DECC {lang: de} --></style><body>"
        "<sync start='4000'><p class=DECC>Nebel.<p class=ENCC id=Source>Host"
        "<p class=ENCC><font color=red>Fog</font><BR>forms.<!-- check --></sync>"
        '<sync start="65000ms"><p class=DECC>Er steigt.<p class="encc">It lifts\nat 10:30',
        "1\n00:00:04,000 -->\nFog forms.\n\n2\n00:01:05,000 --> \nIt lifts at 10:30",
        "WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:90000,LOCAL:00:00:00.000\n\n"
        "00:04.000 --> 00:09.000\talign:start\tline:9%\n<ruby>Fog<rt>fɒɡ</rt></ruby> forms.\n"
        "WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:90000,LOCAL:00:00:00.000\n\n"
        "00:04.000 --> 00:09.000\n<ruby>Fog<rt>fɒɡ</rt></ruby> forms.\n"
        "WEBVTT\nX-TIMESTAMP-MAP=LOCAL:00:00:00.000,MPEGTS:5490000\n\n"
        "00:05.000 --> 00:09.000\nIt lifts at 10:30",
        '<transcript><text start="4" dur="5">Fog forms.</text>'
        '<text start="65">It lifts at 10:30</text></transcript>',
        '<tt><body><div begin="2s"><p begin="2000ms" dur="1s">Fog<br/>forms.</p></div><div '
        'begin="1m"><p begin="150f">It <span>lifts</span> <!-- x -->at 10:30</p></div></body></tt>',
    ],
)
def test_other_layouts_of_the_same_kinds(text):
    assert heard(text) == [(4, "Fog forms."), (65, "It lifts at 10:30")]


@pytest.mark.parametrize(
    "text",
    [
        "We meet at\n10:30 tomorrow, and again at\n11:45 on Friday, when\nit is\nwarmer.\nGood.",
        "The ratio is steady.\n\n3:10\n\nThat is all.",
        "It is in the psalms (23:10) and again (24:10), as we saw.",
        "Genesis (1:27) says so.\n\nExodus (2:10) does not.",
        "So the verse that matters today is John\n3:16\nand we read it closely.",
        "[Laughs aside, brackets] may open a lecture.",
    ],
)
def test_prose_with_times_in_it_stays_untimed_and_whole(text):
    starts, texts = zip(*heard(text), strict=True)
    assert (set(starts), " ".join(texts).split()) == ({None}, text.split())


def test_a_spoken_time_on_a_line_of_its_own_is_not_a_stamp():
    assert heard("0:04\nwe meet at\n0:06\n10:30\n0:09\nsharp") == [
        (4, "we meet at"),
        (6, "10:30"),
        (9, "sharp"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "12:59:30 --> 12:59:34\nFog.\n\n1:00:10 --> 1:00:14\nDew.",
        "[Host] 12:59:30\nFog.\n\n[Host] 1:00:10\nDew.",
        "2027-01-02 10:00:00 Fog.\n2027-01-02 10:00:40 Dew.",
    ],
)
def test_times_of_day_count_from_the_first(text):
    assert heard(text) == [(0, "Fog."), (40, "Dew.")]


def test_speech_before_the_first_stamp_is_kept():
    assert heard("Weather 101\nso here we go\n1:00\nfog\n1:05\ndew")[0] == (0, "so here we go")


def test_a_line_shown_once_for_each_underlined_word_counts_once():
    shown = srt("<u>Fog</u> forms", "Fog forms", "Fog <u>forms</u>", "Again", "Again")
    assert heard(shown) == [(0, "Fog"), (20, "forms"), (30, "Again"), (40, "Again")]


def test_a_textgrid_gives_its_speech_whatever_its_tiers_are_called():
    grid = FORMS["TextGrid"].bytes([[(0, 900, "[laughs] it is fog [noise]")]]).decode()
    assert heard(grid.replace("words", "transcript").replace("phones", "keywords")) == [
        (0, "it is fog")
    ]


def test_markdown_reads_as_it_shows():
    text = (
        "---\ntitle: x\n---\n# Fog\n\n- [0:04](https://example.org/?t=4) **Host:** A *cold* "
        "[front](https://example.org) ![map](m.png)\n- [1:05](https://example.org/?t=65) "
        "**Host:** `__init__` and a_b_c, 2 * 3 * 4"
    )
    assert heard(text, ".md") == [(4, "A cold front"), (65, "__init__ and a_b_c, 2 * 3 * 4")]


def test_word_times_survive_notes_labels_and_words_in_pieces():
    pieces = [" PROFESSOR:", " [door", " slams", " noise]", " Half", "-life", " is", " 5", " days"]
    words = [{"word": piece, "start": i, "end": i + 1} for i, piece in enumerate(pieces)]
    words[7] = {"word": " 5"}
    file = {"segments": [{"start": 0, "end": 9, "text": "".join(pieces), "words": words}]}
    assert read_cues(json.dumps(file).encode()) == [
        Cue(4, 6, "Half-life"),
        Cue(6, 7, "is 5"),
        Cue(8, 9, "days"),
    ]


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize(("length", "words"), [(1, 1), (4, 2), (30, 3), (120, 250), (900, 2000)])
def test_the_pace_of_speech_tells_seconds_from_milliseconds(unit, length, words):
    rows = [
        (n * length * unit, (n + 1) * length * unit, " ".join(f"fog{n}{i}" for i in range(words)))
        for n in range(3)
    ]
    table = "start,end,text\n" + "".join(f"{a},{b},{text}\n" for a, b, text in rows)
    listed = json.dumps([{"start": a, "end": b, "text": text} for a, b, text in rows])
    for text in (table, listed):
        assert [start for start, _ in heard(text)] == [0, length, 2 * length]


def test_a_time_code_counts_its_frames():
    assert heard("00;00;01;15 - 00;00;04;00\nFog.\n\n00;01;04;06 - 00;01;09;00\nDew.") == [
        (1.5, "Fog."),
        (64.2, "Dew."),
    ]


@pytest.mark.parametrize(
    "file",
    [
        {"chapters": [{"start": 0, "end": 60, "text": "Fog"}]},
        [{"start": "2027-01-02T10:00", "end": "2027-01-02T11:00", "text": "Office hours"}],
        {"results": [{"student": "A", "grade": 9}]},
        {"words": ["fog", "dew"]},
    ],
)
def test_other_json_is_not_taken_for_a_transcript(file):
    with pytest.raises(StrayFileError):
        heard(json.dumps(file), ".json")


JSON_FORMS = {name: form for name, form in FORMS.items() if form.suffix == ".json"}


@pytest.mark.slow
@pytest.mark.parametrize("form", JSON_FORMS.values(), ids=JSON_FORMS)
@settings(max_examples=25)
@given(data=st.data(), odd=st.sampled_from([None, True, -1, 10**400, 1e308, "", "x", [], [[]], {}]))
def test_json_with_any_value_out_of_place_gives_cues_or_a_message(form, data, odd):
    holder = [
        json.loads(
            form.bytes([[(t, t + 400, "Air"), (t + 400, t + 900, "on.")] for t in (0, 5000)])
        )
    ]
    parent, key = holder, 0
    for _ in range(data.draw(st.integers(1, 8))):
        if isinstance(value := parent[key], dict | list) and value:
            keys = list(value) if isinstance(value, dict) else range(len(value))
            parent, key = value, data.draw(st.sampled_from(keys))
    parent[key] = odd
    with contextlib.suppress(UnreadableError):
        assert heard(json.dumps(holder[0]), ".json")


def test_a_tiny_caption_file_may_have_a_long_title():
    assert heard(
        "The first lecture of the course on how the weather works\n\n" + srt("Hi."), ".srt"
    )


def test_a_stamp_in_frames_that_drops_none_runs_with_the_picture():
    rate = 'timeBase="smpte" frameRate="30" frameRateMultiplier="1000 1001"'
    assert heard(f'<tt {rate}><body><p begin="01:00:00:00">Fog.</p></body></tt>') == [
        (3603.6, "Fog.")
    ]


def repacked(part, compression=zipfile.ZIP_DEFLATED):
    with (
        zipfile.ZipFile(BytesIO(word_file(["Fog."]))) as old,
        zipfile.ZipFile(file := BytesIO(), "w", compression) as new,
    ):
        for name in old.namelist():
            new.writestr(name, part if name == "word/document.xml" else old.read(name))
    return file.getvalue()


LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: '{"segments": [{"start": 1, "text": "Fo', "cut off"),
        (lambda: '{"segments": [{"start": "soon", "text": "Fog"}]}', "not a valid transcript"),
        (lambda: '{"segments": [{"start": 1e300, "text": "Fog"}]}', "past 1,000 hours"),
        (lambda: '{"text": "", "segments": []}', "no speech"),
        (lambda: '{"start": [1, 2], "end": [2], "text": ["Fog"]}', "differ in length"),
        (lambda: '{"error": "sign in"}', "not a transcript"),
        (lambda: '// Week 1\n{"text": "Fog"}', "no captions"),
        (lambda: "[" * 5_000_000, "nested too deeply"),
        (lambda: "<tt>" + "<div>" * 300 + "</div>" * 300 + "</tt>", "depth"),
        (lambda: "<tt>" + "<p/>" * 4_000_001, "limit"),
        (lambda: '<tt frameRate="0"><body><p begin="1f">Fog</p></body></tt>', "frame rate"),
        (
            lambda: f'<?xml version="1.0"?><!DOCTYPE tt [<!ENTITY e0 "ha">{LAUGHS}]><tt>&e9;</tt>',
            "ntit",
        ),
        (lambda: "[Events]\nDialogue: 0,0:00:04.00,0:00:0", "line 2 is damaged"),
        (lambda: '[{"text": "Fog"}, {"start": 1, "end": 2, "text": "Dew"}]', "no start time"),
        (lambda: "WEBVTT " + "Fog forms at night. " * 9, "its text has no times"),
        (lambda: "<SAMI><SYNC Start=soon><P>Fog", "damaged time"),
        (lambda: "a 1 5.0 0.2 fog\nb 1 0.0 0.2 dew\n", "several recordings"),
        (lambda: "a 1 5.0 0.2 fog\na 1 5.", "line 2 is damaged"),
        (lambda: "start\tend\ttext\n0\t900\tFog\n12", "line 3 is damaged"),
        (lambda: FORMS["TextGrid"].bytes([[(0, 9, "a"), (9, 20, "b")]])[:-20], "cut off"),
        (lambda: word_file(["Fog."])[:-100], "cut off"),
        (lambda: word_file([]), "empty"),
        (lambda: repacked(b" " * 100_000_001), "unpacks to over the limit"),
        (lambda: repacked(b"<document/>", zipfile.ZIP_BZIP2), "does not open"),
    ],
)
def test_a_damaged_or_oversized_file_says_why(make, cause):
    with pytest.raises(UnreadableError, match=cause) as raised:
        heard(make(), ".vtt")
    assert not isinstance(raised.value, StrayFileError)


def test_xml_cannot_read_other_files(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("Private.")
    doctype = f'<?xml version="1.0"?><!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    for data in [
        f'{doctype}<tt><body><p begin="1s">Fog &e;</p></body></tt>',
        repacked(f"{doctype}<document><p><t>Fog &e;</t></p></document>"),
    ]:
        with pytest.raises(UnreadableError, match="never expanded"):
            heard(data)
