import shutil

import numpy as np
import pytest

from lecturesearch import Course
from lecturesearch.model import Method
from lecturesearch.terms.redundancy import redundant
from lecturesearch.terms.signal_phrases import is_named
from lecturesearch.terms.spelling import usual_spellings
from tests.support.helpers import FILLER, SAMPLE, candidates_of, write

SELF_CONTAINED = [method for method in Method if not (method.is_supervised or method.needs_outside)]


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


@pytest.mark.parametrize(
    "term",
    [
        "COVID-19",
        "type 2 diabetes",
        "Apollo 11",
        "bottom-up",
        "zero vector",
        "right triangle",
        "gain from trade",
        "marginal rate of technical substitution",
    ],
)
def test_a_term_may_have_digits_small_words_and_five_words(term):
    found = spellings(f"We come to {term}. It is {term}, they say.")
    assert found[term] == 2
    assert not {"COVID", "19", "type 2", "11", "up", "right", "gain from"} & found.keys()


@pytest.mark.parametrize(
    ("said", "names_it"),
    [("It is called the", True), ("We call this the", True), ("Put it in terms of the", False)],
)
def test_in_terms_of_names_nothing(said, names_it):
    candidates = candidates_of(f"{said} isobar.")
    assert candidates.total(is_named(candidates))[candidates.keys.index("isobar")] == names_it


@pytest.mark.parametrize(
    ("better", "worse", "is_echo"),
    [
        ("linear regression", "linear regression model", True),
        ("Ohm's law", "Ohm", True),
        ("orthogonality", "orthogonal", True),
        ("Fourier", "Fourier transform", False),
        ("cost function", "cost", False),
    ],
)
def test_an_echo_of_a_better_term_is_struck(better, worse, is_echo):
    candidates = candidates_of(f"It is the {better}. It is the {worse}. " * 2)
    good = [candidates.keys.index(candidates.corpus.language.key(one)) for one in (better, worse)]
    struck = redundant(candidates, np.array(good))
    assert [one in struck for one in good] == [False, is_echo]


def test_the_sample_course_gets_its_glossary_without_filler_or_fragments(sample):
    terms = {term.term for term in sample.terms()}
    assert 30 < len(terms) < 250
    assert len({"troposphere", "latent heat", "dew point", "Hadley cell", "air mass"} & terms) >= 4
    assert not {"thing", "today", "lecture", "dew", "Hadley", "latent", "air masses"} & terms


@pytest.mark.parametrize("method", SELF_CONTAINED)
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
    taught = {"relative humidity", "dew point", "vapor pressure", "condensation"}
    assert len(terms) < 60
    assert len(taught & set(terms)) >= 3


@pytest.mark.parametrize(
    "speech", ["Osmosis.", "So it is.", "1 2 3", "rain " * 500, "天氣很好。", "x" * 5000]
)
def test_hardly_any_speech_still_builds(folder, speech):
    course = Course(write(folder, {"a.txt": speech}))
    assert (course.build().site / "lectures/a.html").is_file()
    assert all(len(course.terms(method=method)) <= 2 for method in SELF_CONTAINED)
    assert course.search(speech[:20]).hits


def test_two_names_for_one_thing_are_one_key_term(folder):
    said = (
        "This is called the deadweight loss. A tax makes a dead weight loss. The dead weight loss, "
    )
    said += "or DWL, grows. We add the DWL to the deadweight loss. " + FILLER
    course = Course(
        write(
            folder,
            {
                "a.txt": said * 4
                + (SAMPLE / "4-storms/08-thunderstorms-and-hurricanes.txt").read_text()
            },
        )
    )
    names = {"deadweight loss", "dead weight loss", "DWL"}
    assert len(names & {term.term for term in course.terms()}) == 1
    assert all(course.search(name).total == course.search("DWL").total > 0 for name in names)


def test_a_running_example_and_a_variable_rank_below_a_term_said_just_as_they_are(sample_folder):
    said = "This is called the {0}. We talk about the {0}. A {0} is a big thing. Mind the {0}. "
    words = ["drought", "chicken", "rainTotal"]
    write(sample_folder, {"5.txt": " ".join(f"{FILLER} {said.format(word) * 2}" for word in words)})
    write(sample_folder, {"lecturesearch.toml": 'include = ["5.txt"]'})
    ranked = [term.term for term in Course(sample_folder).terms(top=9999)]
    assert not {"chicken", "rainTotal"} & set(ranked[: ranked.index("drought")])
