import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturesearch import Course
from lecturesearch.definitions.find import find_definitions, gather
from lecturesearch.definitions.sentences import Sentences
from lecturesearch.languages.choice import language_for
from lecturesearch.model import Cue, Lecture, Slide
from lecturesearch.tagging.vocabulary import vocabulary
from lecturesearch.terms.aliases import meanings
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.script import joined
from lecturesearch.text.segments import segment, slide_segment
from tests.support.helpers import COURSES, FILLER
from tests.support.lectures import DEFINITION, USES


def spoken(*texts):
    lectures = (Lecture(f"l{n}", "", [Cue(None, None, text)]) for n, text in enumerate(texts))
    return [one for lecture in lectures for one in segment(lecture)]


def corpus_of(segments, code="en"):
    return Corpus.of(segments, language_for(code, " ".join(one.text for one in segments)))


def inputs(corpus, terms):
    keys = [corpus.language.key(term) for term in terms]
    mentions = vocabulary(Candidates.of(corpus, keys))
    return mentions, meanings(mentions, {}), dict(zip(keys, terms, strict=True))


def found_in(corpus, *terms):
    found = find_definitions(*inputs(corpus, terms))
    return {term: [definition for _, definition in own] for term, own in found.items()}


def dew_point(*texts):
    return found_in(corpus_of(spoken(*texts)), "dew point").get("dew point", [])


def sentences_in(text, code="en"):
    sentences = Sentences.of(corpus_of(spoken(text), code))
    return [sentences.text(number, number) for number in range(len(sentences))]


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("en", ["We grow E. coli here.", "Dr. Lee has 2.5 grams.", "Is that enough?"]),
        ("en", ['"Dew" is a short word.', 'He said "rain."', "(It did not.)", "Good."]),
        ("en", ["these have no capitals.", "they still have stops.", "so we use those."]),
        ("es", ["Mirad.", "¿Qué es esto?", "¡Una célula!"]),
        ("fr", ["Regardez bien.", "« Limite » est le mot.", "Pourquoi ?"]),
        ("zh", ["我們開始上課。", "「語音」是什麼？", "就是聲音。"]),
    ],
)
def test_sentences_keep_their_marks(code, sentences):
    assert sentences_in(joined(sentences), code) == sentences


def test_the_definition_beats_a_preview_and_later_uses():
    preview = f"Later today we will talk about the dew point. {FILLER}"
    best, *others = dew_point(preview, f"{FILLER} {DEFINITION} {USES}", f"{FILLER} {USES}")
    assert DEFINITION in best.text
    assert best.is_shown
    assert others
    assert not any(other.is_shown for other in others)


def test_a_sentence_that_opens_with_its_term_needs_none_before_it():
    best = dew_point(f"{FILLER} We reach that soon enough. {DEFINITION} {USES}")[0]
    assert best.text.startswith(DEFINITION)


def test_a_naming_sentence_is_quoted_with_what_it_names():
    meaning = "Cool the air, and there comes a temperature at which it is saturated."
    best = dew_point(f"{FILLER} {meaning} That is called the dew point. {USES}")[0]
    assert f"{meaning} That is called the dew point." in best.text
    assert best.is_shown


@pytest.mark.parametrize(
    "remark",
    [
        "So the dew point is really very interesting.",
        "Let's not talk about that yet, because we haven't talked about the dew point yet.",
        "Next week we are going to discuss something called the dew point.",
        "Yesterday the dew point fell from 12 to 9 by 6 o'clock.",
    ],
)
def test_a_remark_is_kept_but_not_shown(remark):
    (only,) = dew_point(f"{FILLER} {remark} {FILLER}")
    assert not only.is_shown


def test_in_terms_of_names_nothing():
    corpus = corpus_of(spoken("Think in terms of frost. We use the term frost."))
    assert list(gather(*inputs(corpus, ["frost"])).uses.signs["named"]) == [0, 1]


@pytest.mark.parametrize(
    "speech",
    [
        f"{FILLER} So is the dew point the temperature at which air is saturated? No. {FILLER}",
        f"{FILLER} What is the dew point? {FILLER}",
        f"{FILLER} The dew point is the temperature to which... {FILLER}",
        f"{FILLER} The dew point is the temperature to which",
        f"which we call the dew point, as you know. {FILLER}",
        re.sub(r"[.,]", "", f"{FILLER} {DEFINITION} {USES} {FILLER}".lower()),
        DEFINITION.lower().rstrip("."),
    ],
)
def test_questions_and_broken_sentences_are_never_quoted(speech):
    assert dew_point(speech) == []


def test_a_quote_runs_across_segments_even_in_mid_sentence():
    lead = " ".join(["And so we go on a little."] * 12)
    long = DEFINITION.replace("air", "the air" + " over the hill and" * 10 + " beyond")
    segments = spoken(f"{lead} {long} {USES}")
    best = found_in(corpus_of(segments), "dew point")["dew point"][0]
    assert not segments[0].text.endswith(".")
    assert long in best.text
    assert segments[0].text.startswith("dew point", best.mention)


def test_a_quote_stays_within_its_lecture():
    assert [one.text for one in dew_point(FILLER, DEFINITION, FILLER)] == [DEFINITION]


def test_a_quote_neither_holds_nor_spans_a_notice():
    whole = corpus_of(spoken(f"{DEFINITION} Please donate to the dew point fund. {FILLER}"))
    sentence = np.cumsum(whole.opens_sentence)
    corpus = whole.cut_before(whole.opens_sentence & (sentence <= 3)).only(sentence != 2)
    assert [one.text for one in found_in(corpus, "dew point")["dew point"]] == [DEFINITION]


def test_a_slide_is_never_quoted():
    slide = slide_segment("l0", Slide(1, "", DEFINITION))
    assert found_in(corpus_of([*spoken(FILLER), slide]), "dew point") == {}
    found = found_in(corpus_of([*spoken(USES), slide]), "dew point")["dew point"]
    assert [one.text for one in found] == [USES]


def test_a_term_is_defined_under_its_acronym():
    meaning = "The LCL is the height at which rising air becomes saturated."
    names = "Find the lifting condensation level, the LCL, on your chart."
    corpus = corpus_of(spoken(meaning, names))
    found = found_in(corpus, "lifting condensation level")["lifting condensation level"]
    assert found[0].text == meaning


def test_the_sample_course(sample):
    segments = [one for lecture in sample.lectures() for one in segment(lecture)]
    expected = {
        "boundary layer": "The slice of atmosphere that feels the surface directly",
        "convergence": "When more air flows into a region than flows out",
        "supercell": "A thunderstorm with a long-lived, rotating updraft",
        "vapor pressure": "the share that's due to water vapor",
    }
    found = found_in(corpus_of(segments), *expected)
    for term, words in expected.items():
        assert words in found[term][0].text
        assert found[term][0].is_shown
        confidences = [one.confidence for one in found[term]]
        assert confidences == sorted(confidences, reverse=True)
        for one, other in combinations(found[term], 2):
            assert not set(sentences_in(one.text)) & set(sentences_in(other.text))


@pytest.mark.parametrize(
    ("folder", "code", "named", "words", "only_used"),
    [
        ("french", "fr", "somme de Riemann", "petits rectangles", "fonction"),
        ("german", "de", "Inertialsystem", "ein Bezugssystem, in dem", "Körper"),
        ("spanish", "es", "ósmosis", "El agua se va hacia", "proteína"),
        ("mandarin", "zh", "剪枝", "把沒希望的路徑丟掉", "聲學模型"),
    ],
)
def test_other_languages_show_only_what_is_cued(folder, code, named, words, only_used, tmp_path):
    lectures = Course(COURSES / folder, state=tmp_path).lectures()
    corpus = corpus_of([one for lecture in lectures for one in segment(lecture)], code)
    found = found_in(corpus, named, only_used)
    assert words in found[named][0].text
    assert found[named][0].is_shown
    assert not found[only_used][0].is_shown


def test_a_language_without_cue_words_shows_nothing():
    speech = "Het dauwpunt is de temperatuur waarbij de lucht verzadigd raakt. " * 4
    found = found_in(corpus_of(spoken(speech), "nl"), "dauwpunt")["dauwpunt"]
    assert not found[0].is_shown


PIECES = [DEFINITION, "dew point", "Dew point.", "is", "Why?", "...", '"', "Dr.", "露點。", FILLER]


@settings(deadline=None, max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join), min_size=1, max_size=3)
)
def test_any_quote_is_a_run_of_the_transcript(texts):
    segments = spoken("So.", *texts)
    for one in found_in(corpus_of(segments), "dew point").get("dew point", []):
        assert one.text in joined(each.text for each in segments)
        assert 0 <= one.confidence <= 1
