"""The methods that learn or look outside, and `--explain`."""

import numpy as np
import pytest

from lecturesearch import Course
from lecturesearch.evaluation.term_lists import read_term_list
from lecturesearch.languages.english import English
from lecturesearch.model import Method
from lecturesearch.references import sources
from lecturesearch.terms import outside
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.explain import MEANINGS
from lecturesearch.terms.network import BIAS, Network
from lecturesearch.terms.reference import Reference
from lecturesearch.terms.weights import WEIGHTS
from tests.support import services
from tests.support.helpers import COURSES, GLOSSARY, SAMPLE, contents, write

HUMIDITY = (SAMPLE / "2-water/03-humidity.vtt").read_bytes()
TEXTBOOK = [
    f"Dew point {n}\nThe dew point is where air saturates. A hygrometer gives the dew point {n}."
    for n in range(6)
] + [f"Sport {n}\nA goal wins the match. The team scored a goal {n}." for n in range(6)]


@pytest.mark.slow
@pytest.mark.parametrize("method", ["svm", "adaboost", "neural"])
def test_a_classifier_trained_on_one_course_finds_anothers_terms(sample, tmp_path, method):
    other = Course(COURSES / "german", state=tmp_path)
    terms = other.terms(method=method, reference=[GLOSSARY], train_on=sample, top=30)
    assert (
        len(
            {"Beschleunigung", "Inertialsystem", "Impuls", "Trägheit", "kinetische Energie"}
            & {t.term for t in terms}
        )
        >= 2
    )


def test_each_first_stage_teaches_the_svm_something_else(sample):
    tops = {
        tuple(sample.terms(method="paper", first_stage=one, top=20))
        for one in ("tcs", "tfidf", "two-stage")
    }
    assert len(tops) == 3
    assert tuple(sample.terms(method="paper", top=20)) in tops


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--method", "svm"], "--reference"),
        (["--method", "paper", "--first-stage", "kmeans"], "is one of"),
        (["--first-stage", "tfidf"], "is for --method paper"),
        (["--reference", GLOSSARY], "does not learn"),
        (["--method", "svm", "--reference", "absent.txt"], "cannot be opened"),
        (["--method", "svm", "--reference", COURSES / "README.md"], "at least 3"),
        (["--method", "tcs-web"], "searxng or brave"),
        (["--method", "wtcs"], "no outside documents"),
    ],
)
def test_a_method_says_what_it_lacks(sample, run, options, cause):
    status, _, err = run("terms", sample.folder, *options)
    assert (status, cause in err) == (2, True)


def test_tcs_outside_is_high_where_documents_agree():
    scores = outside.tcs_in([f"{text} The city." for text in TEXTBOOK], English())
    assert scores["dew point"] > 2 * scores["city"] > 0


def test_wtcs_is_tuned_towards_the_source_that_knows(sample):
    candidates = sample._pipeline().compute().analysis().dataset.candidates
    reference = Reference.voted([read_term_list(GLOSSARY)], English())
    knows = dict(zip(candidates.keys, reference.is_listed(candidates.keys) * 1.0, strict=True))
    misleads = {key: 1 - value for key, value in knows.items()}
    dataset = Dataset(candidates, outside={"web": misleads, "wikipedia": knows})
    weights = outside.tuned_weights(dataset, reference)
    assert sum(weights.values()) == pytest.approx(1)
    assert weights["wikipedia"] > weights["course"]
    best = np.argmax(outside.wtcs(dataset, {"course": 0, "web": 0, "wikipedia": 1}))
    assert knows[candidates.keys[best]] == 1


def test_a_folder_of_documents_is_a_source_and_no_lecture(folder):
    book = {f"book/{number}.txt": text for number, text in enumerate(TEXTBOOK)}
    write(folder, {"a.vtt": HUMIDITY, "lecturesearch.toml": 'documents = "book"'} | book)
    assert len(Course(folder).status().lectures) == 1
    for method in ("tcs-documents", "wtcs"):
        assert "dew point" in [term.term for term in Course(folder).terms(method=method, top=3)]


def answer(query):
    return TEXTBOOK[:6] if query == "dew point" else []


@pytest.mark.slow
def test_only_build_asks_the_services_and_only_once(folder, run):
    with services.no_waiting(), services.wikipedia(answer) as wiki, services.searxng(answer) as web:
        addresses = f'wikipedia_api = "{wiki.url}"\n'
        Course(write(folder, {"a.vtt": HUMIDITY, "lecturesearch.toml": addresses})).build()
        write(folder, {"lecturesearch.toml": f'{addresses}wikipedia = true\nsearxng = "{web.url}"'})
        assert "`build` asks it" in run("terms", folder, "--method", "tcs-wikipedia")[2]
        assert wiki.requests == web.requests == []
        assert run("build", folder)[0] == 0
        asked = len(wiki.requests), len(web.requests)
        for method in (Method.TCS_WIKIPEDIA, Method.TCS_WEB, Method.WTCS):
            assert "dew point" in [t.term for t in Course(folder).terms(method=method, top=3)]
        result = Course(folder).evaluate([GLOSSARY])
        assert result.wtcs_weights.keys() == {"course", "wikipedia", "web"}
        assert "paper over wtcs" in {score.method for score in result.scores}
        assert run("build", folder)[0] == 0
        assert (len(wiki.requests), len(web.requests)) == asked > (20, 20)


def test_a_failing_service_is_reported_and_no_key_is_kept(folder, run, monkeypatch):
    write(folder, {"a.vtt": HUMIDITY, "lecturesearch.toml": "brave = true"})
    with services.no_waiting(), services.brave(answer) as brave:
        real = sources.Brave
        monkeypatch.setattr(sources, "Brave", lambda language: real(language, api=brave.url))
        monkeypatch.setenv("BRAVE_API_KEY", "a-wrong-key")
        status, _, err = run("build", folder)
        assert (status, "Brave" in err, "a-wrong-key" in err) == (1, True, False)
        assert (folder / "site/lectures/a.html").is_file()
        monkeypatch.setenv("BRAVE_API_KEY", services.KEY)
        assert run("build", folder)[0] == 0
    assert services.KEY.encode() not in b"".join(contents(folder).values())


@pytest.mark.parametrize(
    ("term", "says"),
    [
        ("Dew Points", ["“dew point” is a key term", "+"]),
        ("Hadley", ["is not a key term", "hardly said outside a longer term"]),
        ("morning", ["is not a key term", "-"]),
        ("zeppelin", ["never said"]),
        ("of the", ["shape of a noun phrase"]),
        ("a b c d e f", ["1 to 5 words"]),
    ],
)
def test_explain_says_why(sample, run, term, says):
    out = run("terms", sample.folder, "--explain", term)[1]
    assert [part for part in says if part not in out] == []


def test_explain_gives_its_reasons_in_words(sample):
    lines = sample.explain("dew point")
    assert any(meaning in line for meaning, _ in MEANINGS.values() for line in lines)


def test_the_points_that_explain_a_score_add_up_to_it():
    network = Network.of(WEIGHTS, list(MEANINGS))
    row = np.random.default_rng(0).normal(size=len(MEANINGS))
    score, average = network.scores(np.array([row, 0 * row]))
    assert network.points(row).sum() == pytest.approx(score - average)


def test_every_sign_can_be_explained():
    assert MEANINGS.keys() == WEIGHTS.keys() - {BIAS}
