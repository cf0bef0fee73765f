import re
import tomllib

import pytest
from playwright.sync_api import expect
from whoosh import fields, index, qparser

from lecturesearch import Course, UsageError
from lecturesearch.languages.choice import language_for
from lecturesearch.plugin import KeyTermExtractor, KeyTermField, KeyTermTagger, lecture_analyzer
from tests.support.browser import SUBMIT, generated_queries, in_python, open_search, shown
from tests.support.helpers import COURSES, contents, site_of, srt, write

GLOSSARIES = tomllib.loads((COURSES / "glossaries.toml").read_text(encoding="utf-8"))
SAVED_AS = {"mandarin": "big5", "german": "utf-8", "french": "cp1252", "spanish": "utf-16"}
CODES = {"mandarin": "zh", "german": "de", "french": "fr", "spanish": "es"}


def lectures(name):
    return {file: data.decode() for file, data in sorted(contents(COURSES / name).items())}


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    built = {}
    for name, encoding in SAVED_AS.items():
        files = {file: text.encode(encoding) for file, text in lectures(name).items()}
        built[name] = Course(write(tmp_path_factory.mktemp(name), files))
        built[name].build()
    return built


def matched(course, query, length):
    hit = course.search(query).hits[0]
    return hit.text[hit.match : hit.match + length]


@pytest.mark.parametrize("name", CODES)
def test_a_course_is_recognised_and_gets_most_of_its_glossary(courses, name):
    course, key = courses[name], language_for(CODES[name]).key
    glossary = {key(term).replace(" ", "") for term in GLOSSARIES[name]}
    found = {key(term.term).replace(" ", "") for term in course.terms()}
    assert course.language() == CODES[name]
    assert len(found & glossary) > 0.7 * len(glossary)
    assert len(found) < 1.6 * len(glossary)
    tag = CODES[name].replace("zh", "zh-Hant")
    assert f'<html lang="{tag}">' in (site_of(course) / "index.html").read_text()


def test_mandarin_has_phrases_in_both_languages_shown_as_written(courses):
    terms = {term.term for term in courses["mandarin"].terms()}
    assert len({"語音辨識", "高斯混合模型", "音框"} & terms) >= 2
    assert {"hidden Markov model", "viterbi algorithm"} & terms
    assert not {"高斯", "辨識", "Markov", "我們", "什麼", "solution"} & terms


@pytest.mark.parametrize(
    ("name", "query", "same"),
    [
        ("mandarin", "聲學模型", ["声学模型", "什麼是聲學模型", "声学模型是什么？", "聲學 模型"]),
        ("mandarin", '"我們的solution是viterbi"', ["「我们的 solution 是 Viterbi」"]),
        ("german", "elastischer Stoß", ["elastische Stöße", "Was ist ein elastischer Stoss?"]),
        ("german", "Kraft", ["Kräfte", "KRAFT"]),
        ("french", "dérivée", ["derivees", "qu'est-ce qu'une dérivée ?", "la dérivée"]),
        ("spanish", "canal iónico", ["canales ionicos", "¿qué es un canal iónico?"]),
    ],
)
def test_forms_and_questions_find_the_same_moments(courses, name, query, same):
    assert in_python(courses[name], query)
    for other in same:
        assert in_python(courses[name], other) == in_python(courses[name], query), other


def test_part_of_a_compound_finds_it(courses):
    assert matched(courses["mandarin"], "向量", 4) in ("特徵向量", "向量")
    assert any("Zentripetalkraft" in h.text for h in courses["german"].search("Zentripetal").hits)
    hits = courses["german"].search("Erhaltung Impuls").hits
    assert any("Impulserhaltung" in hit.text for hit in hits[:3])


def test_any_run_of_chinese_is_found_however_it_was_segmented(courses):
    speech = "".join(lectures("mandarin").values())
    for run in re.findall("[一-鿿]{6}", speech)[::15]:
        assert run in "".join(hit.text for hit in courses["mandarin"].search(run).hits), run


def test_an_unknown_chinese_word_finds_nothing_by_its_characters(courses):
    assert (
        courses["mandarin"].search("詞彙鯨").hits == courses["mandarin"].search("鯨魚").hits == []
    )


def test_chinese_cues_and_lines_join_without_spaces(folder, run):
    speech = srt("老師：這叫做語言", "模型，英文是\nlanguage", "model，很\n有用（笑）", "It is.")
    course = Course(write(folder, {"第一講.srt": speech}))
    (hit,) = course.search("语言模型").hits
    assert hit.text == "這叫做語言模型，英文是language model，很有用It is."
    assert (hit.start, course.status().lectures[0].words) == (0, 17)
    assert (course.build().site / hit.url.partition("#")[0]).is_file()


def test_chinese_excerpts_keep_their_context(courses, run):
    out = run("search", courses["mandarin"].folder, "觀測機率", "--limit", "1")[1]
    assert re.search(r".{15}觀測機率.{15}", "".join(out.split()))
    page = "".join(p.read_text() for p in (site_of(courses["mandarin"]) / "terms").iterdir())
    assert re.search(r"… [^<]{30,90}<mark>[^<]+</mark>[^<]{30}", page)


@pytest.mark.parametrize("name", CODES)
def test_the_browser_finds_what_python_finds(courses, page, name):
    course = courses[name]
    queries = generated_queries(course, 44) + GLOSSARIES[name][:10]
    if name == "mandarin":
        runs = re.findall(r"\w{3,9}", "".join(lectures(name).values()))[::25]
        runs += map(language_for("zh").folded, runs[:20])
        queries += [
            *runs,
            *(f'"{run}"' for run in runs[::4]),
            "什么是音框",
            "鯨魚模型",
            "高斯混和模型",
        ]
    open_search(page, site_of(course).as_uri())
    for query in queries:
        page.evaluate(SUBMIT, [query, ""])
        assert shown(page) == in_python(course, query), query
    for query in queries[-4:]:  # from cold
        assert open_search(page, site_of(course).as_uri(), q=query) == in_python(course, query)


def test_a_simplified_query_is_marked_and_completed_in_traditional_text(courses, page):
    open_search(page, site_of(courses["mandarin"]).as_uri(), q="观测机率")
    expect(page.locator("#hits mark").first).to_have_text("觀測機率")
    page.get_by_role("combobox").first.fill("声学")
    page.get_by_role("option", name="聲學模型", exact=True).first.click()
    expect(page.locator("h1")).to_have_text("聲學模型")


def test_among_translations_the_courses_language_wins_and_can_be_set(folder):
    german, french = (next(iter(lectures(name).values())) for name in ("german", "french"))
    course = Course(write(folder, {"a.fr.txt": french, "a.de-orig.txt": german}))
    assert (course.language(), course.status().lectures[0].files[0]) == ("de", "a.de-orig.txt")
    write(folder, {"lecturesearch.toml": 'language = "French"'})
    assert (course.language(), course.status().lectures[0].files[0]) == ("fr", "a.fr.txt")
    write(folder, {"lecturesearch.toml": 'language = "xx"'})
    with pytest.raises(UsageError, match="language 'xx' is unknown"):
        course.terms()


def test_german_without_capitals_still_has_nouns(folder):
    write(folder, {file: text.lower() for file, text in lectures("german").items()})
    terms = {term.term for term in Course(folder).terms()}
    assert len({"beschleunigung", "kinetische energie", "inertialsystem"} & terms) >= 2


def test_another_language_keeps_its_small_words_out_of_the_terms(folder):
    said = "La pressione della colonna di aria cala con la quota, e che cosa fa il barometro? "
    course = Course(write(folder, {"a.txt": said * 9 + "Il barometro misura le pressioni. " * 9}))
    assert course.language() == "it"
    assert {term.term for term in course.terms(top=50)} >= {"barometro", "pressione"}
    assert not {term.term for term in course.terms(top=50)} & {"della", "che", "il", "con"}


@pytest.mark.parametrize(
    ("code", "pairs"),
    [
        ("de", "Kräfte:kraft Stößen:stoss linearen:linear Impulses:impuls DNA:dna"),
        ("fr", "dérivées:derivee marginaux:marginal travaux:travail flux:flux œufs:oeuf"),
        ("es", "raíces:raiz funciones:funcion derivadas:derivada crisis:crisis bases:base"),
    ],
)
def test_word_forms(code, pairs):
    written, lemmas = zip(*(pair.split(":") for pair in pairs.split()), strict=True)
    assert tuple(map(language_for(code).lemma, written)) == lemmas


@pytest.mark.parametrize(
    ("name", "query"),
    [("german", 'Stöße terms:"elastische Stöße"'), ("mandarin", '"声学" terms:声学模型')],
)
def test_the_plugin_takes_a_language(tmp_path, name, query):
    texts = list(lectures(name).values())
    extractor = KeyTermExtractor().fit(texts)
    tag = KeyTermTagger(extractor.terms_, language=(code := extractor.language_))
    schema = fields.Schema(
        body=fields.TEXT(lecture_analyzer(code)), terms=KeyTermField(language=code)
    )
    with index.create_in(tmp_path, schema).writer() as writer:
        for text in texts:
            writer.add_document(body=text, terms=tag(text))
    with (opened := index.open_dir(tmp_path)).searcher() as searcher:
        assert searcher.search(qparser.QueryParser("body", opened.schema).parse(query))
    assert extractor.transform(texts).sum(axis=0).min() > 0
