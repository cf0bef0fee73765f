"""One thing under several names is one term, and two things that look alike stay two."""

import pickle

import pytest
from whoosh.fields import Schema
from whoosh.filedb.filestore import RamStorage
from whoosh.qparser import QueryParser

from lecturesearch import Course
from lecturesearch.index.analyzer import term_key
from lecturesearch.model import Term
from lecturesearch.plugin import KeyTermExtractor, KeyTermField, KeyTermTagger
from lecturesearch.terms.namesakes import namesakes
from lecturesearch.terms.second_names import also_called
from tests.support.helpers import FILLER, SAMPLE, candidates_of, site_of, srt, write

USUAL, RARE = "Schrodinger equation", "Schroedinger equation"
WORDS = "singular value decomposition"
WEATHER = (SAMPLE / "4-storms/08-thunderstorms-and-hurricanes.txt").read_text()
RECALL = f"Recall the {RARE}, which has waves in it. So much for the {RARE}."
TAUGHT = f"This is called the {USUAL}. The {USUAL} is a law. We solve the {USUAL}. {FILLER} "
LECTURES = {
    "a.txt": TAUGHT * 3 + WEATHER,
    "b.srt": srt(RECALL, *[f"Step {n} of the sum then gives {n * n} in all." for n in range(20)]),
}


def are_one(one, other):
    candidates = candidates_of(f"It is the {one}, or else the {other}. " * 2)
    pair = {candidates.keys.index(candidates.corpus.language.key(name)) for name in (one, other)}
    return any(pair <= set(group) for group in namesakes(candidates))


@pytest.mark.parametrize(
    "names",
    [
        (USUAL, RARE),
        ("Dijkstra", "Djikstra"),
        ("collinearity", "colinearity"),
        ("water vapor", "water vapour"),
        ("ionisation energy", "ionization energy"),
        ("induction hypothesis", "inductive hypothesis"),
        ("linear independence", "linearly independent"),
        ("decay rate", "rate of decay"),
        ("singular value decomposition", "SVD"),
    ],
)
def test_names_of_one_thing_are_grouped(names):
    assert are_one(*names)


@pytest.mark.parametrize(
    "names",
    [
        ("microparasite", "macroparasite"),
        ("alkene", "alkyne"),
        ("desert", "dessert"),
        ("transcript", "transcription"),
        ("DNA sequence", "DNA sequencing"),
        ("elastic demand", "elasticity demand"),
        ("cost function", "function of cost"),
        ("wave number", "number of waves"),
        ("amino acid", "AA"),
    ],
)
def test_things_that_look_alike_are_not(names):
    assert not are_one(*names)


def test_a_second_name_counts_for_its_term_everywhere(folder):
    course = Course(write(folder, LECTURES))
    course.build()
    mentions = {term.term: term.mentions for term in course.terms()}
    assert (mentions[USUAL], RARE in mentions) == (11, False)
    assert {hit.lecture for hit in course.search(USUAL).hits} == {"a", "b"}
    for page in ("lectures/b.html", "terms/schroedinger-equation.html"):
        assert "schrodinger-equation.html" in (site_of(course) / page).read_text()
    assert f"also said as “{RARE}”" in " ".join(course.explain(USUAL))
    assert "another name for “schrodinger equation”" in " ".join(course.explain(RARE))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (f"pin = ['{USUAL}', '{RARE}']", {USUAL: 9, RARE: 2}),
        (f"pin = ['{RARE}']", {RARE: 11}),
        (f"ban = ['{USUAL}']", {}),
        (f"ban = ['{RARE}']", {}),
        (f"ban = ['{RARE}']\npin = ['{USUAL}']", {USUAL: 9}),
        (f"ban = ['{USUAL}']\n[define]\n'{RARE}' = 'A law.'", {RARE: 2}),
        (f"[define]\n'{RARE}' = 'A law.'", {USUAL: 11}),
        (f"[define]\n'{RARE}' = 'A law.'\n'{USUAL}' = 'Another.'", {USUAL: 9, RARE: 2}),
        (f"[rename]\n'{USUAL}' = 'Erwin equation'", {"Erwin equation": 11}),
    ],
)
def test_the_instructor_has_the_last_word(folder, settings, expected):
    course = Course(write(folder, LECTURES | {"lecturesearch.toml": settings}))
    assert {t.term: t.mentions for t in course.terms() if " equation" in t.term} == expected
    assert course.search(RARE).hits


def with_acronym(folder, settings=""):
    said = f"The {WORDS}, or SVD, is a tool. We take the SVD. The SVD has parts. {FILLER} "
    files = {"a.txt": said * 3 + WEATHER, "lecturesearch.toml": settings}
    course = Course(write(folder, files))
    assert course.build().status.problems == []
    return course


def test_a_definition_under_a_second_name_goes_to_the_term(folder):
    course = with_acronym(folder, f"[define]\n'{WORDS}' = 'Three factors.'")
    assert '"SVD","Three factors.",' in course.export("csv")
    assert f"Also called {WORDS}" in (site_of(course) / "terms/svd.html").read_text()


@pytest.mark.parametrize(
    "settings",
    [f"[rename]\nSVD = '{WORDS}'", f"[merge]\n'{WORDS}' = ['SVD']", f"pin = ['{WORDS}']"],
)
def test_a_term_that_takes_its_second_name_still_shows_the_first(folder, settings):
    course = with_acronym(folder, settings)
    assert {term.term for term in course.terms()} & {"SVD", WORDS} == {WORDS}
    page = site_of(course) / "terms/singular-value-decomposition.html"
    assert "Also called SVD" in page.read_text()


def test_a_second_name_is_listed_and_suggested(folder):
    site = site_of(with_acronym(folder))
    listed = f'href="terms/svd.html">{WORDS}, <i lang="en">see</i> SVD</a>'
    assert listed in (site / "terms.html").read_text()
    assert f'["{WORDS}","terms/svd.html"]' in (site / "search/terms.js").read_text()


def test_only_a_distinct_name_is_shown_beside_a_term():
    names = [Term(name.lower(), name, 0, 2, False) for name in ("BFS", "breath first search")]
    assert also_called({"breadth first search": names, "x": []}) == {
        "breadth first search": ["BFS"]
    }


def test_a_plural_with_its_own_sense_is_its_own_term_but_keeps_its_plugin_key():
    candidates = candidates_of("In the future, futures trade. The future is for futures.")
    counts = dict(zip(candidates.keys, candidates.frequency.tolist(), strict=True))
    assert (counts["future"], counts["futures"], term_key("futures")) == (2, 2, "future")


def test_the_plugin_tags_a_second_name_as_its_term():
    extractor = pickle.loads(pickle.dumps(KeyTermExtractor().fit([LECTURES["a.txt"], RECALL])))
    assert extractor.aliases_[USUAL] == [RARE]
    column = extractor.get_feature_names_out().tolist().index(USUAL)
    assert extractor.transform([f"See the {RARE}."])[0, column] == 1
    tag = KeyTermTagger(["tax"], aliases={"tax": ["levy"], "rent": ["lease"]})
    assert tag("A levy on a lease.") == {"tax": 1, "levy": 1}


@pytest.mark.parametrize("name", ["SVD", WORDS])
def test_a_whoosh_query_by_either_name_finds_both(name):
    tag, schema = KeyTermTagger(["SVD"], aliases={"SVD": [WORDS]}), Schema(terms=KeyTermField())
    index = RamStorage().create_index(schema)
    with index.writer() as writer:
        for text in ["Take the SVD.", f"Take the {WORDS}.", "Take five."]:
            writer.add_document(terms=tag(text))
    with index.searcher() as searcher:
        assert len(searcher.search(QueryParser("terms", schema).parse(f'"{name}"'))) == 2
