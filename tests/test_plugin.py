import os
import re
import subprocess
import sys

import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from whoosh import fields, index, qparser

from lecturesearch.plugin import KeyTermExtractor, KeyTermField, KeyTermTagger, lecture_analyzer
from tests.support.helpers import ROOT, needs


@pytest.fixture(scope="module")
def cues(sample):
    return [lecture.cues for lecture in sample.lectures()]


@pytest.mark.slow
@pytest.mark.parametrize("version", ["(3, ", "(2, 7, 4)"])
def test_the_example_in_the_docs(sample, tmp_path, version):
    environment = dict(os.environ)
    if version == "(2, 7, 4)":
        environment["PYTHONPATH"] = str(old := ROOT / ".venv/whoosh-2.7.4")
        needs(old.is_dir(), "Whoosh 2.7.4, which .ci/run installs")
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/plugin.md").read_text(), re.DOTALL)[1]
    texts = {one.title: " ".join(cue.text for cue in one.cues) for one in sample.lectures()}
    script = tmp_path / "example.py"
    script.write_text(f"import whoosh; print(whoosh.__version__)\ntexts = {texts!r}\n{example}")
    printed = subprocess.check_output(
        [sys.executable, script], cwd=tmp_path, env=environment, text=True
    )
    assert printed.startswith(version)
    assert printed.endswith("\n3. Humidity\n")


def test_the_analyzer_and_field_work_in_a_reopened_index_of_ones_own(tmp_path):
    schema = fields.Schema(
        n=fields.STORED, body=fields.TEXT(lecture_analyzer()), topics=KeyTermField()
    )
    tag = KeyTermTagger(["half-life", "C++"])
    with index.create_in(tmp_path, schema).writer() as writer:
        for n, text in enumerate(
            ["A half life in C.", "This is called the half-life in C++.", "Nuclei"]
        ):
            writer.add_document(n=n, body=text, topics=tag(text))
    reopened = index.open_dir(tmp_path)
    with reopened.searcher() as searcher:

        def found(query):
            return [
                hit["n"]
                for hit in searcher.search(
                    qparser.QueryParser("body", reopened.schema).parse(query)
                )
            ]

        assert found('topics:"Half Lives"') == [1, 0]
        assert found("c++") == found("topics:C++") == [1]
        assert found("nucleus") == [2]


def test_the_tagger_weighs_repeats_and_pieces_of_longer_terms():
    tag = KeyTermTagger(["cost", "marginal cost", "tax", "rent"])
    weights = tag("Taxes, tax and tax raise marginal costs.")
    assert list(weights) == ["tax", "marginal cost", "cost"]
    assert weights["tax"] > weights["marginal cost"] == 1 > weights["cost"] > 0
    assert tag("") == tag("Nothing here.") == {}


@pytest.mark.parametrize("term", ["E. coli", "TCP/IP", "AT&T", "rate of change of the angle"])
def test_the_tagger_finds_any_term_but_not_across_a_sentence_end(term):
    assert list(KeyTermTagger([term, "dew point"])(f"See the {term} in dew. Point up.")) == [term]


def test_strings_and_cues_give_the_same_terms(cues):
    texts = [" ".join(cue.text for cue in lecture) for lecture in cues]
    terms = KeyTermExtractor().fit(texts).terms_
    assert terms == KeyTermExtractor().fit(cues).terms_
    assert "latent heat" in [term.term for term in terms]


def test_the_extractor_follows_scikit_learns_conventions(cues):
    extractor = clone(KeyTermExtractor(top=5).set_params(top=20, random_state=None))
    with pytest.raises(NotFittedError):
        extractor.transform(cues)
    assert make_pipeline(extractor, Normalizer()).fit_transform(iter(cues)).shape == (9, 20)
    assert (extractor.transform(cues)[[2]] != extractor.transform(cues[2:3])).nnz == 0
    assert list(extractor.fit(["Osmosis."]).get_feature_names_out()) == ["osmosis"]


@pytest.mark.parametrize(
    ("options", "documents", "cause"),
    [
        ({}, "text", "list of documents"),
        ({}, {"title": "text"}, "not a dict"),
        ({}, [["a", "b"]], "one string"),
        ({}, ["", "?"], "no words"),
        ({"method": "x"}, ["a"], "Method"),
    ],
)
def test_fit_checks_its_input(options, documents, cause):
    with pytest.raises(ValueError, match=cause):
        KeyTermExtractor(**options).fit(documents)
