"""A file is read as it was written, or refused. It is never garbled."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturesearch import Cue, UnreadableError
from lecturesearch.ingest.transcripts import read_cues, speech_in, text_of
from tests.support.helpers import srt

SPEECH = {
    "cp1252": "Über dem Fluss kühlt die Luft ab, und „groß“ wird die Nebelbank später.",
    "cp1251": "Ночью воздух над рекой остывает, и к утру появляется густой туман.",
    "gbk": "夜里河面上的空气变冷，到了早晨就会出现很浓的雾。",
    "big5": "夜裡河面上的空氣變冷，到了早晨就會出現很濃的霧。",
    "shift_jis": "夜になると川の上の空気が冷えて、朝には濃い霧が出ます。",
    "euc_kr": "밤에는 강 위의 공기가 식어서 아침에 짙은 안개가 생깁니다.",
}
every_code_page = pytest.mark.parametrize("code_page", SPEECH)


def lines_in(code_page):
    return [f"{number}. {SPEECH[code_page]}" for number in range(1, 11)]


def texts(data):
    return [cue.text for cue in read_cues(data)]


@every_code_page
def test_a_code_page_is_read(code_page):
    assert texts(srt(*lines_in(code_page)).encode(code_page)) == lines_in(code_page)


@every_code_page
@pytest.mark.parametrize("is_utf8", [True, False])
@settings(max_examples=15)
@given(byte=st.integers(128, 255))
def test_a_stray_byte_spoils_no_other_line(code_page, is_utf8, byte):
    data = srt(*lines_in(code_page)).encode("utf-8" if is_utf8 else code_page)
    with contextlib.suppress(UnreadableError):
        read = texts(data.replace(b"\n\n5\n", bytes([byte]) + b"\n\n5\n"))
        assert read[:3] + read[-5:] == lines_in(code_page)[:3] + lines_in(code_page)[-5:]


@every_code_page
def test_a_file_that_mixes_encodings_is_refused_with_the_line(code_page):
    first, mark, rest = srt(*lines_in(code_page)).partition("\n\n5\n")
    with pytest.raises(UnreadableError, match="mixes encodings: line 19 "):
        read_cues(first.encode() + (mark + rest).encode(code_page))


@pytest.mark.parametrize("code_page", ["gbk", "euc_kr"])
def test_a_short_file_that_lost_a_byte_is_refused(code_page):
    data = srt(*lines_in(code_page)[:2]).encode(code_page)
    at = data.index(b"1. ") + 3
    with pytest.raises(UnreadableError, match="damaged"):
        read_cues(data[:at] + data[at + 1 :])


def test_a_row_of_no_break_spaces_is_no_sign_of_damage():
    data = srt("Três\xa0\xa0\xa0\xa0\xa0mm…………").encode("cp1252")
    assert texts(data)[0].endswith("s mm…………")


def test_a_character_that_whisper_cpp_splits_between_tokens_is_whole():
    pieces = [b" Der", b" F\xc3", b"\xb6", b"hn", b" \xe9", b"\x9b", b"\xbe"]
    token = b'{"text": "%s", "offsets": {"from": %d, "to": %d}}'
    tokens = b",".join(token % (one, 1000 * n, 1000 * n + 1000) for n, one in enumerate(pieces))
    segment = b'{"offsets": {"from": 0, "to": 7000}, "text": "%s", "tokens": [%s]}'
    data = b'{"systeminfo": "", "transcription": [%s]}' % (segment % (b"".join(pieces), tokens))
    assert read_cues(data) == [Cue(0, 1, "Der"), Cue(1, 6, "Föhn"), Cue(6, 7, "雾")]


def test_the_text_of_a_file_keeps_what_its_cues_drop():
    text = text_of(srt("HOST: Föhn.").replace("\n", "\r\n").encode("utf-16"))
    assert (text, speech_in(text, ".srt")[0]) == (srt("HOST: Föhn."), [Cue(0, 9, "Föhn.")])
