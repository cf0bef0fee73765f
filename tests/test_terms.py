import shutil

import pytest
from helpers import FILLER, SAMPLE, candidates_of, write

from lecturesearch import Course
from lecturesearch.model import Method
from lecturesearch.terms.spelling import usual_spellings


def spellings(text):
    candidates = candidates_of(text)
    return dict(zip(usual_spellings(candidates), candidates.frequency.tolist(), strict=True))


def test_singular_and_plural_are_one_term_shown_as_written():
    found = spellings(
        "Enzymes cut DNA. An enzyme obeys Newton's second law, as all enzymes do. "
        "Chromatin hides the DNA, by Newton’s second law. It is Newton's second law."
    )
    assert (
        found.items() >= {"enzyme": 3, "DNA": 2, "Newton's second law": 3, "chromatin": 1}.items()
    )


def test_candidates_have_the_shape_of_terms():
    said = "The rate of change, a for loop and an x-ray were seen in the lab, however. "
    found = spellings(said * 2 + FILLER * 5 + " A zeppelin.")
    assert {"rate of change", "for loop", "x-ray"} <= found.keys()
    assert not {"rate of", "the lab", "change, a", "x", "however", "zeppelin"} & found.keys()


def test_the_sample_course_gets_its_glossary_without_filler_or_fragments(sample):
    terms = {term.term for term in sample.terms()}
    assert 50 < len(terms) < 150
    assert {"troposphere", "latent heat", "dew point", "Hadley cell", "air mass"} <= terms
    assert not {"thing", "today", "lecture", "dew", "Hadley", "latent", "air masses"} & terms


@pytest.mark.parametrize("method", Method)
def test_every_method_ranks_distinct_terms_and_accepts_the_best(sample, method):
    ranked = sample.terms(top=10_000, method=method)
    accepted = sample.terms(method=method)
    scores = [term.score for term in ranked]
    assert scores == sorted(scores, reverse=True)
    assert 0 <= scores[-1] < scores[0] <= 1
    assert len({term.key for term in ranked}) == len(ranked) > len(accepted) > 10
    assert accepted == ranked[: len(accepted)]


def test_one_short_lecture_gets_sensible_terms(folder):
    shutil.copy(next(SAMPLE.rglob("03-humidity.vtt")), folder)
    terms = [term.term for term in Course(folder).terms()]
    assert len(terms) < 40
    assert {"relative humidity", "dew point", "vapor pressure", "condensation"} <= set(terms)


@pytest.mark.parametrize(
    "speech", ["Osmosis.", "So it is.", "1 2 3", "rain " * 500, "天氣很好。", "x" * 5000]
)
def test_hardly_any_speech_still_builds(folder, speech):
    course = Course(write(folder, {"a.txt": speech}))
    assert (course.build().site / "lectures/a.html").is_file()
    assert all(len(course.terms(method=method)) <= 2 for method in Method)
    assert course.search(speech[:20]).hits
