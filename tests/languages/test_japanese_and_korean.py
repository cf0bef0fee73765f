import re
import sys
import tomllib
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from lecturesearch import Course
from lecturesearch.languages import analysers
from lecturesearch.languages.choice import language_for
from lecturesearch.model import Cue, Lecture
from lecturesearch.text.segments import segment
from lecturesearch.text.tokens import words
from tests.support.browser import SUBMIT, generated_queries, in_python, open_search, shown
from tests.support.helpers import COURSES, contents, site_of, srt, write

GLOSSARIES = tomllib.loads((COURSES / "glossaries.toml").read_text(encoding="utf-8"))
CODES = {"japanese": "ja", "korean": "ko"}
ALIKE = [
    ("japanese", "損失関数", ["損失関数とは何ですか？", "損失 関数", "損失関数って何"]),
    ("japanese", "パラメーター", ["パラメータ", "ﾊﾟﾗﾒｰﾀｰ", normalize("NFD", "パラメーター")]),
    ("japanese", "防ぐ", ["防ぎます", "防いで", "防げば"]),
    ("japanese", "ReLU", ["reluとは", "ＲｅＬＵ"]),
    ("korean", "세마포어", ["세마포어는", "세마포어에서는", "세마포어란 무엇인가요?"]),
    ("korean", "교착 상태", ["교착상태", "교착상태가 뭐야"]),
    ("korean", "기다리면", ["기다리다", "기다립니다", "기다렸다", "기다린"]),
    ("korean", "TLB", ["tlb가 뭔가요"]),
]


def speech_of(name):
    return "".join(data.decode() for _, data in sorted(contents(COURSES / name).items()))


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    built = {}
    for name in CODES:
        built[name] = Course(write(tmp_path_factory.mktemp(name), contents(COURSES / name)))
        assert built[name].build().status.problems == []
    return built


@pytest.mark.parametrize("name", CODES)
def test_a_course_is_recognised_and_its_best_terms_are_its_glossary(courses, name):
    best = {term.term for term in courses[name].terms(top=30)}
    assert courses[name].language() == CODES[name]
    assert len(best.intersection(GLOSSARIES[name])) > 0.7 * len(GLOSSARIES[name])
    assert not [term for term in best if re.search("(?:니다|[을를는]|ます|[をは])$", term)]


@pytest.mark.parametrize(
    ("code", "text", "key"),
    [
        ("ja", "固有値を求めました", "固有値 を 求める まし た"),
        ("ja", "逆行列と線型変換", "逆行列 と 線形 変換"),
        ("ja", "C++の関数", "c++ の 関数"),
        ("ko", "역행렬을 만드는", "역행렬 을 만들다 는"),
        ("ko", "선형변환의", "선형 변환 의"),
        ("ko", "DNA가 그래디언트를", "dna 가 그래디언트 를"),
    ],
)
def test_words_keep_their_affixes_and_lose_their_particles(code, text, key):
    assert normalize("NFC", language_for(code, text).key(text)) == key


def test_a_korean_noun_is_known_by_the_rest_of_the_course():
    assert language_for("ko", "내적을 구합니다").split("내적과")[1::2] == ["내적", "과"]


@pytest.mark.parametrize("code", CODES.values())
@settings(deadline=None)
@given(st.text("のはデータ行列々ーﾊﾟ゙벡터가ᄀᆫ漢 q3C+、。", max_size=30))
def test_any_text_is_split_with_nothing_lost(code, text):
    pieces = language_for(code, text).split(text)
    assert "".join(pieces) == text
    assert all(pieces[1::2])
    assert [part for word in pieces[1::2] for part in words(word)] == words(text)


def test_a_run_too_long_for_the_analyser_is_read():
    assert language_for("ja").split("行列の" * 7000).count("行列") > 6900


@pytest.mark.parametrize(("name", "query", "same"), ALIKE)
def test_particles_inflections_and_questions_find_the_same_moments(courses, name, query, same):
    assert in_python(courses[name], query)
    for other in same:
        assert in_python(courses[name], other) == in_python(courses[name], query), other
        assert courses[name].search(other).corrected is None, other


@pytest.mark.parametrize(
    ("name", "query", "lecture", "found"),
    [
        ("japanese", "「勾配と反対の向き」", "02", "勾配と反対の向き"),
        ("japanese", "伝播", "02", "伝播法"),
        ("korean", '"같은순서로 잡으면"', "02", "같은 순서로 잡으면"),
        ("korean", '"스래싱"', "03", "스래싱"),
    ],
)
def test_a_phrase_or_part_of_a_word_is_found_where_it_is(courses, name, query, lecture, found):
    hit = courses[name].search(query).hits[0]
    assert hit.lecture.startswith(lecture)
    assert hit.text[hit.match :].startswith(found)


def test_an_unknown_loanword_is_not_found_by_its_pieces(courses):
    assert courses["japanese"].search("ゼロ").hits
    assert courses["japanese"].search("ゼロックス").hits == []


@pytest.mark.parametrize(
    ("cues", "query", "text"),
    [
        (["これはベク", "トルと\nいうものです。"], "ベクトル", "これはベクトルというものです。"),
        (["이것이 기저", "벡터라는\n것입니다."], "기저벡터", "이것이 기저 벡터라는 것입니다."),
    ],
)
def test_japanese_cues_join_without_spaces_and_korean_ones_with(folder, cues, query, text):
    (hit,) = Course(write(folder, {"1.srt": srt(*cues)})).search(query).hits
    assert (hit.text, hit.start) == (text, 0)


@pytest.mark.parametrize("name", CODES)
def test_a_segment_is_several_sentences_long(name):
    text = " ".join(speech_of(name).split())
    for part in segment(Lecture("a", "A", [Cue(0, None, text)]))[:-1]:
        assert 150 < len(part.text) < 500
        assert part.text[-1] in ".。？"


@pytest.mark.parametrize("name", CODES)
def test_the_browser_finds_what_python_finds(courses, page, name):
    course, site = courses[name], site_of(courses[name]).as_uri()
    runs = re.findall(r"\w[\w ]{2,14}", speech_of(name))[::8]
    forms = [one for own, _, same in ALIKE if own == name for one in same]
    queries = [*generated_queries(course, 33), *runs, *(f'"{run}"' for run in runs[::4]), *forms]
    open_search(page, site)
    for query in [*queries, "ゼロックスのデータ", "고래와 커널"]:
        page.evaluate(SUBMIT, [query, ""])
        assert shown(page) == in_python(course, query), query
    for query in forms:  # from cold
        assert open_search(page, site, q=query) == in_python(course, query), query


@pytest.mark.parametrize(
    ("name", "typed", "term"),
    [("japanese", "勾配降下法とは", "勾配降下法"), ("korean", "세마포어는", "세마포어")],
)
def test_a_term_with_a_particle_is_marked_and_suggested(courses, page, name, typed, term):
    open_search(page, site_of(courses[name]).as_uri(), q=typed)
    expect(page.locator("#hits mark", has_text=term).first).to_have_text(term)
    for text in (typed, term[1:3]):
        page.get_by_role("combobox").first.fill(text)
        expect(page.locator("#suggestions").get_by_text(term, exact=True)).to_be_visible()


@pytest.mark.parametrize(
    ("name", "query"), [("japanese", "ドロップアウトとは"), ("korean", "스래싱은")]
)
def test_without_the_analyser_a_course_is_searched_and_names_the_command(
    folder, run, monkeypatch, name, query
):
    monkeypatch.setattr(analysers, "_is_installed", lambda module: False)
    for module in ("sudachipy", "fugashi"):
        monkeypatch.setitem(sys.modules, module, None)
    status, _, err = run("build", write(folder, contents(COURSES / name)))
    assert status == 1
    assert f"pip install 'lecturesearch[{name}]'" in err
    assert Course(folder).search(query).hits[0].lecture.startswith("03")
