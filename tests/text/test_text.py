from math import log

import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch.errors import LectureSearchError
from lecturesearch.languages import language
from lecturesearch.languages.english import English
from lecturesearch.languages.language import frequencies, log_frequency
from lecturesearch.model import Cue, Lecture
from lecturesearch.text.segments import MAX_WORDS, MIN_WORDS, segment
from lecturesearch.text.tokens import WORD, folded_text, split, words

PIECES = st.sampled_from(
    ["air", "it's", "rain.", "C++", "--", "“Why?”", "half-life", "天氣", "D.N.A."]
)
RUNS = st.tuples(st.lists(PIECES, min_size=1, max_size=6), st.integers(1, 40))
TEXTS = st.lists(RUNS.map(lambda run: " ".join(run[0] * run[1])), min_size=1, max_size=12)


def lecture(texts, seconds_apart=1.0):
    return Lecture("a", "A", [Cue(i * seconds_apart, None, text) for i, text in enumerate(texts)])


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("C++, C# and A* in R", "c++ c# and a* in r"),
        ("k-means, Half-Life", "k means half life"),
        ("Schrödinger’s CAFÉ", "schrodinger cafe"),
        ("don't a*b l'œil", "don't a b l œil"),
        ("用C++和A*寫", "用 c++ 和 a* 寫"),
        ("D.N.A. ends.Next", "dna ends next"),
    ],
)
def test_words_are_folded_for_comparison(text, folded):
    assert folded_text(text) == folded


@pytest.mark.parametrize(
    "pair",
    "clouds:cloud masses:mass theories:theory nuclei:nucleus matrices:matrix poles:pole "
    "mitochondria:mitochondrion axes:axis APIs:api thunks:thunk hypotheses:hypothesis "
    "physics:physics species:species lens:lens data:data cirrus:cirrus binding:binding "
    "opera:opera".split(),
)
def test_plurals_and_only_plurals_become_singular(pair):
    written, lemma = pair.split(":")
    assert English().lemma(written) == lemma


def test_frequencies_read_from_wordfreqs_file_equal_its_own():
    listed = wordfreq.get_frequency_dict("en", "small")
    assert all(log_frequency(word, "en") == log(share) for word, share in listed.items())
    assert set(language._WORDFREQ_LANGUAGES) == set(wordfreq.available_languages("small"))


def test_a_missing_word_list_is_an_error_unless_the_language_has_none(monkeypatch):
    assert frequencies("th") == {}
    monkeypatch.setattr(language, "_WORDFREQ_LANGUAGES", ["xx"])
    with pytest.raises(LectureSearchError, match=r"small_xx.* is missing; reinstall wordfreq"):
        frequencies("xx")


@given(TEXTS)
def test_segments_keep_every_word_with_its_cue_time(texts):
    heard = [
        (word[0], part.time_at(word.start()))
        for part in segment(lecture(texts))
        for word in WORD.finditer(part.text)
    ]
    assert heard == [(word, i) for i, text in enumerate(texts) for word in words(text)]


@given(TEXTS)
def test_segments_are_window_sized_with_distinct_anchors(texts):
    segments = segment(lecture(texts, seconds_apart=0.1))
    sizes = [len(words(part.text)) for part in segments]
    assert all(size >= MIN_WORDS for size in sizes[:-1])
    assert all(0 < size <= MAX_WORDS for size in sizes)
    assert len({part.anchor for part in segments}) == len(segments)


def test_a_segment_ends_with_a_sentence_and_keeps_its_anchor_as_the_lecture_grows():
    cues = ["The air over the sea", "is warm and damp. It", "rises."] * 40
    short, long = segment(lecture(cues[:60])), segment(lecture(cues))
    assert all(part.text.endswith(".") for part in long)
    assert [part.anchor for part in short] == [part.anchor for part in long[: len(short)]]


@given(st.text("aCst5 .'+#*_-"))
def test_the_quick_pattern_finds_the_same_words_in_ascii(text):
    assert split(text) == WORD.split(text)
