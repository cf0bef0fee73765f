"""What release 0.2.0 left on users' disks opens whole. released/0.2.0/README.md says what it is."""

import csv
import json
import pickle
import shutil
import socket
import tomllib
from io import StringIO
from unicodedata import normalize

import pytest
from sklearn.base import clone
from whoosh import index, qparser, query

from lecturesearch import Course
from lecturesearch.plugin import KeyTermField, KeyTermTagger, lecture_analyzer
from tests.support import services
from tests.support.helpers import ROOT, contents, site_of, write

RELEASED = ROOT / "tests/released/0.2.0"
EXPECTED = json.loads((RELEASED / "expected.json").read_bytes())
LANGUAGES = ["en", "de"]


def opened_index(language, tmp_path):
    return index.open_dir(shutil.copytree(RELEASED / f"whoosh-{language}", tmp_path / "index"))


def found(opened, text):
    with opened.searcher() as searcher:
        hits = searcher.search(qparser.QueryParser("body", opened.schema).parse(text))
        return [hit["name"] for hit in hits]


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_index_answers_as_it_did(language, tmp_path):
    opened, expected = opened_index(language, tmp_path), EXPECTED[f"whoosh-{language}"]
    assert {text: found(opened, text) for text in expected} == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_and_term_in_an_index_is_still_reached(language, tmp_path):
    opened = opened_index(language, tmp_path)
    with opened.searcher() as searcher:
        documents = list(searcher.documents())
        for analyzer in (opened.schema["body"].analyzer, lecture_analyzer(language)):
            roots = {token.text for one in documents for token in analyzer(one["body"])}
            assert roots == set(searcher.reader().field_terms("body"))
        weights = [(one["name"], *item) for one in documents for item in one["terms"].items()]
        assert weights
        for field in (opened.schema["terms"], KeyTermField(language=language)):
            for name, term, weight in weights:
                (key,) = field.process_text(term, mode="query")
                hits = searcher.search(query.Term("terms", key))
                assert {hit["name"]: hit.score for hit in hits}[name] == pytest.approx(weight)


@pytest.mark.parametrize(("language", "term"), [("en", "dew points"), ("de", "elastische Stöße")])
def test_an_index_takes_a_new_document(language, term, tmp_path):
    opened = opened_index(language, tmp_path)
    before = found(opened, f'terms:"{term}"')
    writer = opened.writer()
    writer.add_document(name="new", body=term, terms=KeyTermTagger([term], language=language)(term))
    writer.commit(optimize=True)
    assert set(found(opened, f'terms:"{term}"')) == {*before, "new"} > {"new"}


@pytest.mark.parametrize(
    ("language", "text", "roots", "key"),
    [
        ("ar", "الطَّاقَة", "طاق", "طاقة"),
        ("fa", "نیم\u200cرسانا", "نیم رسانا", "نیم رسانا"),
        ("tr", "Işınlar", "isın", "isınlar"),
        ("pl", "siły", "sił", "siła"),
        ("no", "cellene", "celle", "celle"),
        ("hr", "stanice", "stanice", "stanice"),
        ("ko", "광합성은 DNA를", "광합성은 dna를", "광합성은 dna를"),
        ("ja", "データの関数", "データの 関 数", "データの 関 数"),
    ],
)
def test_other_languages_are_indexed_as_the_release_indexed_them(language, text, roots, key):
    tokens = lecture_analyzer(language)(text)
    assert " ".join(token.text for token in tokens) == normalize("NFD", roots)
    assert list(KeyTermField(language=language).process_text(text)) == [normalize("NFD", key)]


def test_a_pickled_extractor_keeps_its_terms_and_can_be_used_and_fitted_again():
    extractor = pickle.loads((RELEASED / "extractor.pickle").read_bytes())
    names = [term["term"] for term in EXPECTED["extractor"]]
    for term, expected in zip(extractor.terms_, EXPECTED["extractor"], strict=True):
        assert {field: getattr(term, field) for field in expected} == expected
    assert (extractor.language_, list(extractor.get_feature_names_out())) == ("en", names)
    _, columns = extractor.transform(["Isobars circle the clouds."]).nonzero()
    assert {names[column] for column in columns} == {"isobar", "cloud"}
    fresh = clone(extractor)
    assert (fresh.method, fresh.top, fresh.random_state) == ("two-stage", 6, 7)
    assert list(fresh.fit(["Osmosis."]).get_feature_names_out()) == ["osmosis"]


@pytest.fixture
def course(tmp_path):
    folder = shutil.copytree(RELEASED / "course", tmp_path / "course")
    for kept in ("recognised", "replies"):
        shutil.copytree(RELEASED / kept, folder / ".lecturesearch" / kept)
    return Course(folder)


@pytest.fixture
def offline(monkeypatch):
    """The servers that the settings name are gone, and nothing may be sent to their addresses."""
    monkeypatch.setattr(socket.socket, "connect", lambda _, to: pytest.fail(f"called {to}"))


def test_a_recognised_transcript_gives_every_word_and_time(course, offline):
    (kept,) = (RELEASED / "recognised").glob("*.json")
    words = [word for one in json.loads(kept.read_bytes())["segments"] for word in one["words"]]
    lecture = course.lectures()[-1]
    assert (lecture.id, course.pending()) == ("03-maps", [])
    assert [(cue.start, cue.end, cue.text) for cue in lecture.cues] == [
        (word["start"], word["end"], word["word"]) for word in words
    ]
    (hit,) = course.search('"curving lines"').hits
    assert hit.start == 5.824  # the first word of its sentence


@pytest.mark.parametrize(
    ("method", "term"),
    [("tcs-wikipedia", "dew point"), ("tcs-web", "storm surge"), ("tcs-documents", "latent heat")],
)
def test_cached_replies_and_documents_score_their_terms(course, offline, run, method, term):
    """Each source speaks of one of these terms alone."""
    status, out, _ = run("terms", course.folder, "--method", method, "--top", 100, "--json")
    scores = {row["term"]: row["score"] for row in json.loads(out)}
    others = {"dew point", "storm surge", "latent heat"} - {term}
    assert status == 0
    assert scores[term] > max(scores.get(other, 0) for other in others)


@pytest.mark.slow
def test_the_settings_of_lectures_and_terms_hold(course, offline):
    lectures, problems = course.status()
    assert ([one.id for one in lectures], problems) == (["02-storms", "01-humidity", "03-maps"], [])
    assert lectures[0].address == "https://example.org/storms.mp4"
    assert (lectures[1].title, course.language()) == ("Damp Air", "en")
    assert {"humid night", "storm eye", "hurricane"} <= {term.term for term in course.terms()}
    assert not {"water vapor", "eye", "typhoon"} & {term.term for term in course.terms(top=999)}
    assert course.search('"hygrometer"').total == 1
    rows = {row["term"]: row for row in csv.DictReader(StringIO(course.export("csv")[1:]))}
    assert rows["latent heat"]["definition"] == "Heat that changes a state and not a temperature."
    assert rows["latent heat"]["url"].startswith("https://example.org/weather/lectures/")


@pytest.mark.slow
def test_the_course_builds_and_what_was_kept_stays_as_it_is(course, run):
    text = (course.folder / "lecturesearch.toml").read_text()
    old = tomllib.loads(text)
    with (
        services.no_waiting(),
        services.wikipedia(lambda _: []) as wiki,
        services.searxng(lambda _: []) as web,
    ):
        text = text.replace(old["wikipedia_api"], wiki.url).replace(old["searxng"], web.url)
        status, _, err = run("build", write(course.folder, {"lecturesearch.toml": text}))
    assert status == 0, err
    assert old["contact"] in wiki.requests[0].headers["User-Agent"]
    assert web.requests
    site = contents(site_of(course))
    assert all(old[key].encode() in site["index.html"] for key in ("title", "description"))
    assert b"isobar" in site["lectures/03-maps.html"]
    assert not any(name.startswith("media/") or b"zeppelin" in data for name, data in site.items())
    for kept in ("recognised", "replies"):
        now = contents(course.folder / ".lecturesearch" / kept)
        before = {path.name: path.read_bytes() for path in (RELEASED / kept).glob("*.json")}
        assert now.items() >= before.items()


def test_the_settings_of_a_portal_hold(tmp_path, offline, run, caplog):
    folder = shutil.copytree(RELEASED / "portal", tmp_path / "portal")
    rows = json.loads(run("terms", folder, "--top", 1, "--json")[1])
    assert [row["course"] for row in rows] == ["air"]
    err = run("terms", folder / "air", "--method", "tcs-web")[2]
    assert "Brave" in err + caplog.text
