"""Lists of terms, and the scoring of methods against them."""

import json
import shutil
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

from lecturesearch import Course, Term
from lecturesearch.evaluation.term_lists import read_term_list
from lecturesearch.languages.english import English
from lecturesearch.terms.reference import Reference
from tests.support.helpers import GLOSSARY, SAMPLE, write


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


@pytest.mark.slow
def test_evaluate_scores_every_method_and_draws_them(sample, run, tmp_path):
    command = ["evaluate", sample.folder, "--reference", GLOSSARY, "--ablation"]
    status, out, _ = run(*command, "--json", "--chart", tmp_path / "chart.svg")
    scores = {row["method"]: row for row in json.loads(out)["scores"]}
    assert status == 0
    assert scores.keys() >= {"paper over tfidf", "kmeans", "adaboost", "neural with lexical"}
    assert scores["two-stage"]["f"] > scores["tfidf"]["f"] > 0
    assert (
        25 < scores["svm"]["f"] < 90
    )  # it would be near 100 if it saw the labels that it predicts
    assert ElementTree.parse(tmp_path / "chart.svg").getroot().tag.endswith("svg")
    row = run(*command[:-1], "--method", "tcs")[1].splitlines()[-1]
    assert row.split()[:5] == [str(value) for value in scores["tcs"].values()][:5]


@pytest.mark.slow
def test_cross_validation_learns_nothing_from_a_random_list(sample, tmp_path):
    chosen = np.random.default_rng(0).choice([term.term for term in sample.terms(top=9999)], 60)
    listed = write(tmp_path, {"random.txt": "\n".join(chosen)}) / "random.txt"
    scores = sample.evaluate([listed], methods=["svm", "adaboost", "neural"]).scores
    assert max(score.f for score in scores) < 20


def test_a_list_in_the_folder_is_not_taken_for_a_lecture(folder):
    shutil.copy(SAMPLE / "2-water/03-humidity.vtt", folder)
    course = Course(write(folder, {"list.txt": "dew point\nzeppelin\nzeppelin"}))
    assert course.evaluate([folder / "list.txt"], methods=["tfidf"])[:2] == (2, 1)


def test_evaluate_adds_up_repeated_methods_and_survives_a_course_with_no_terms(folder, run):
    write(folder.parent, {"list.txt": "rain\n"})
    asked = ["evaluate", write(folder, {"a.txt": "Hello there."}), "--reference"]
    asked.append(folder.parent / "list.txt")
    scores = json.loads(run(*asked, "--method", "tcs", "--method", "tfidf", "--json")[1])["scores"]
    assert [score["method"] for score in scores] == ["tcs", "tfidf"]
    status, _, message = run(*asked, "--ablation")
    assert (status, "to learn from it" in message) == (2, True)
