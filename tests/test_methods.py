"""The methods that learn or look outside, `evaluate`, and `--explain`."""

import json
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
import services
from helpers import COURSES, SAMPLE, contents, write

from lecturesearch import Course, Term
from lecturesearch.evaluation.term_lists import read_term_list
from lecturesearch.languages.english import English
from lecturesearch.model import Method
from lecturesearch.references import sources
from lecturesearch.terms import outside
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.explain import MEANINGS
from lecturesearch.terms.reference import Reference
from lecturesearch.terms.weights import WEIGHTS

GLOSSARY = COURSES / "weather.txt"
HUMIDITY = (SAMPLE / "2-water/03-humidity.vtt").read_bytes()
TEXTBOOK = [
    f"Dew point {n}\nThe dew point is where air saturates. A hygrometer gives the dew point {n}."
    for n in range(6)
] + [f"Sport {n}\nA goal wins the match. The team scored a goal {n}." for n in range(6)]


def ranked(*keys, accepted):
    return [Term(key, key, 0, 1, place < accepted) for place, key in enumerate(keys)]


def test_lists_are_merged_by_one_over_n_votes():
    lists = [
        [["fog"], ["Dew"]],
        [["hail"], ["rime"], ["dews"], ["sleet"]],
        [["hail"], ["snow"], ["ice"]],
    ]
    assert Fraction(1, 4) + Fraction(1, 3) > Fraction(1, 2)  # so hail is ahead of fog
    assert Reference.voted(lists, English()).concept_of.keys() == {"dew", "hail", "fog"}


def test_agreement_credits_each_concept_once():
    listed = [["DNA", "deoxyribonucleic acid"], ["dead weight"], ["gene"], ["cell"]]
    terms = ranked("dna", "deoxyribonucleic acid", "deadweight", "fly", "gene", "cell", accepted=5)
    assert Reference.voted([listed], English()).agreement(terms) == (60, 75, 600 / 9, 50, 8)


def test_a_list_is_read_as_people_write_it(tmp_path):
    data = "# Week 1\r\n\r\n1. Föhn | foehn\r\n- C#\r\n  k-means  \r\n".encode("utf-16")
    listed = read_term_list(write(tmp_path, {"a.txt": data}) / "a.txt")
    assert [[one.strip() for one in concept] for concept in listed] == [
        ["Föhn", "foehn"],
        ["C#"],
        ["k-means"],
    ]


def test_evaluate_scores_every_method_and_draws_them(sample, run, tmp_path):
    command = ["evaluate", sample.folder, "--reference", GLOSSARY, "--ablation"]
    status, out, _ = run(*command, "--json", "--chart", tmp_path / "chart.svg")
    scores = {row["method"]: row for row in json.loads(out)["scores"]}
    assert status == 0
    assert scores.keys() >= {"paper over tfidf", "kmeans", "adaboost", "neural with lexical"}
    assert scores["two-stage"]["f"] > 1.5 * scores["tfidf"]["f"] > 0
    assert (
        25 < scores["svm"]["f"] < 90
    )  # it would be near 100 if it saw the labels that it predicts
    assert ElementTree.parse(tmp_path / "chart.svg").getroot().tag.endswith("svg")
    row = run(*command[:-1], "--method", "tcs")[1].splitlines()[-1]
    assert row.split()[:5] == [str(value) for value in scores["tcs"].values()][:5]


def test_cross_validation_learns_nothing_from_a_random_list(sample, tmp_path):
    chosen = np.random.default_rng(0).choice([term.term for term in sample.terms(top=9999)], 60)
    listed = write(tmp_path, {"random.txt": "\n".join(chosen)}) / "random.txt"
    scores = sample.evaluate([listed], methods=["svm", "adaboost", "neural"]).scores
    assert max(score.f for score in scores) < 20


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


def test_a_list_in_the_folder_is_not_taken_for_a_lecture(folder):
    course = Course(write(folder, {"a.vtt": HUMIDITY, "list.txt": "dew point\nzeppelin\nzeppelin"}))
    assert course.evaluate([folder / "list.txt"], methods=["tfidf"])[:2] == (2, 1)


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
    candidates = sample._steps().analysis().dataset.candidates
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
    assert Course(folder).terms(method="tcs-documents")[0].term == "dew point"
    assert Course(folder).terms(method="wtcs")[0].term == "dew point"


def answer(query):
    return TEXTBOOK[:6] if query == "dew point" else []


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
        ("Dew Points", ["“dew point” is a key term", "+", "it is a phrase that recurs"]),
        ("Hadley", ["is not a key term", "hardly said outside a longer term"]),
        ("morning", ["is not a key term", "-"]),
        ("zeppelin", ["never said"]),
        ("of the", ["shape of a noun phrase"]),
        ("a b c d e", ["1 to 4 words"]),
    ],
)
def test_explain_says_why(sample, run, term, says):
    out = run("terms", sample.folder, "--explain", term)[1]
    assert [part for part in says if part not in out] == []


def test_every_sign_can_be_explained():
    assert MEANINGS.keys() == WEIGHTS.keys()


def test_evaluate_adds_up_repeated_methods_and_survives_a_course_with_no_terms(folder, run):
    write(folder.parent, {"list.txt": "rain\n"})
    asked = ["evaluate", write(folder, {"a.txt": "Hello there."}), "--reference"]
    asked.append(folder.parent / "list.txt")
    scores = json.loads(run(*asked, "--method", "tcs", "--method", "tfidf", "--json")[1])["scores"]
    assert [score["method"] for score in scores] == ["tcs", "tfidf"]
    status, _, message = run(*asked, "--ablation")
    assert (status, "to learn from it" in message) == (2, True)
