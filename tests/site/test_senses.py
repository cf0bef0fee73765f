"""A portal joins a term across courses only where they mean the same by it."""

import re

import pytest
from playwright.sync_api import expect

from lecturesearch import Portal
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.portal_course import Link, TermSummary
from lecturesearch.site.portal_pages import PortalTerm, TermInCourse
from lecturesearch.site.render import renderer
from lecturesearch.site.senses import kinship, senses
from lecturesearch.site.shards import Group
from lecturesearch.site.theme import theme_of
from tests.support.helpers import AXE, FILLER, needs, site_of, srt, violations, write

COURSES = {
    "networks": [
        "A graph is a set of vertices joined by edges.",
        "In this graph each vertex has an edge to its neighbour, along a path or a cycle.",
    ],
    "routes": [
        "A graph is a collection of nodes, with an edge from one vertex to another.",
        "The shortest path through the graph visits no vertex twice, and so has no cycle.",
    ],
    "calculus": [
        "A graph is a curve that shows a function against the horizontal axis.",
        "The slope of the tangent to the graph is the derivative, and here the curve is concave.",
    ],
}


def portal_of(folder, courses, settings=""):
    files = {"lecturesearch.toml": "portal = true"}
    for name in courses:
        files[f"{name}/lecturesearch.toml"] = f'pin = ["graph", "vertex", "slope"]\n{settings}'
        files[f"{name}/a.srt"] = srt(*[*COURSES[name], FILLER] * 3)
    portal = Portal(write(folder, files))
    portal.build()
    return portal


def graph_page(portal):
    return (site_of(portal) / "terms/graph.html").read_text("utf-8")


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    return portal_of(tmp_path_factory.mktemp("senses"), COURSES)


def test_a_terms_page_parts_its_senses(portal):
    _, *parts = graph_page(portal).split('<h2 id="sense-')
    found = {frozenset(re.findall(r"courses/(\w+)/terms/graph", part)): part for part in parts}
    assert set(found) == {frozenset(["networks", "routes"]), frozenset(["calculus"])}
    assert "slope" in found[frozenset(["calculus"])].partition("</h2>")[0]


def test_the_list_of_terms_has_an_entry_for_each_sense(portal):
    links = re.findall(
        r'href="([^"]*)">graph <', (site_of(portal) / "terms.html").read_text("utf-8")
    )
    assert sorted(link.rstrip("12") for link in links) == [
        "courses/calculus/terms/graph.html",
        "terms/graph.html#sense-",
    ]


def test_a_spelling_keeps_its_address_though_no_sense_is_shared(folder):
    portal = portal_of(folder, ["networks", "calculus"])
    assert graph_page(portal).count('<h2 id="sense-') == 2
    assert (
        ">graph<" not in (site_of(portal) / "index.html").read_text("utf-8").partition("several")[2]
    )


def test_also_taught_in_follows_the_senses(portal, page):
    for course, others in {"networks": ["Routes"], "routes": ["Networks"], "calculus": []}.items():
        page.goto(f"{site_of(portal).as_uri()}/courses/{course}/terms/graph.html")
        page.wait_for_load_state("networkidle")
        expect(page.locator("#elsewhere .name")).to_have_text(others)
    needs(AXE.is_file(), "axe-core")
    for name in ("terms/graph.html", "terms.html"):
        page.goto(f"{site_of(portal).as_uri()}/{name}")
        assert violations(page) == []


def test_a_course_that_uses_both_senses_does_not_join_them():
    edges = dict.fromkeys(["vertex", "edge", "node", "path"], 1.0)
    curves = dict.fromkeys(["slope", "tangent", "derivative", "concave"], 1.0)
    groups = senses("graph", [edges, edges | curves, curves], "en")
    assert not [group for group in groups if {0, 2} <= set(group)]


@pytest.mark.parametrize(
    ("key", "count"),
    [
        ("histogram", 1),
        ("binary tree", 1),
        ("hashing", 1),
        ("lambda", 2),
        ("epsilon", 2),
        ("bfs", 2),
        ("product rule", 2),
    ],
)
def test_a_technical_term_needs_less_likeness(key, count):
    one = dict.fromkeys(["vertex", "edge", "node", "path", "count", "size"], 1.0)
    other = dict.fromkeys(["enzyme", "protein", "membrane", "gene", "count", "size"], 1.0)
    assert len(senses(key, [one, other], "en")) == count


SORTING = dict.fromkeys(["heap", "array", "insertion", "recursion"], 1.0)
SWITCHES = dict.fromkeys(["switch", "input", "packet", "congestion", "array"], 1.0)


def test_a_technical_phrase_is_one_term_whatever_its_examples():
    assert senses("binary tree", [SORTING, SWITCHES], "en") == [[0, 1]]
    assert senses("tree", [SORTING, SWITCHES], "en") == [[0], [1]]


def test_courses_in_one_field_need_less_likeness():
    field = dict.fromkeys(["algorithm", "python", "loop", "variable", "compiler"], 5.0)
    other = dict.fromkeys(["enzyme", "protein", "membrane", "gene", "cell"], 5.0)
    for second, count in [(field, 1), (other, 2)]:
        kin = kinship([[SORTING, field], [SWITCHES, second]])
        assert len(senses("tree", [SORTING, SWITCHES], "en", kin)) == count


@pytest.mark.parametrize(("other", "shown"), [("networks", ["Networks"]), ("calculus", [])])
def test_a_second_name_joins_courses_that_mean_the_same(folder, page, other, shown):
    files = {
        "lecturesearch.toml": "portal = true",
        f"{other}/lecturesearch.toml": 'pin = ["graph"]',
        f"{other}/a.srt": srt(*[*COURSES[other], FILLER] * 3),
        "routes/lecturesearch.toml": '[rename]\ngraph = "web"',
        "routes/a.srt": srt(*[*COURSES["routes"], FILLER] * 3),
    }
    site = Portal(write(folder, files)).build().site
    page.goto(f"{site.as_uri()}/courses/routes/terms/web.html")
    page.wait_for_load_state("networkidle")
    expect(page.locator("#elsewhere .name")).to_have_text(shown)
    assert (site / "terms/graph.html").exists() == bool(shown)
    if shown:
        assert "courses/routes/terms/web.html" in (site / "terms/graph.html").read_text("utf-8")
        page.goto(f"{site.as_uri()}/courses/networks/terms/graph.html")
        expect(page.locator("#elsewhere .name")).to_have_attribute("href", re.compile("web.html$"))


def test_a_term_with_no_company_stands_alone():
    assert senses("graph", [{}, {}], "en") == [[0], [1]]


def test_a_quote_links_to_the_lecture_that_it_comes_from(folder):
    uses = ["We drew this graph with each vertex and edge, and walked a path in that graph."] * 60
    write(folder, {"networks/b-graph.srt": srt(*(f"{u} {n}." for n, u in enumerate(uses)))})
    page = graph_page(portal_of(folder, ["networks", "routes"]))
    quotes = re.findall(r'<blockquote>(.*?)</blockquote>.*?href="\.\./(.*?)#', page, re.DOTALL)
    assert quotes
    for quote, lecture in quotes:
        assert quote in re.sub("<.*?>", "", (folder / "site" / lecture).read_text())


def test_the_instructors_definition_is_no_quote(folder):
    page = graph_page(
        portal_of(folder, ["networks", "routes"], '[define]\ngraph = "Dots and lines."')
    )
    assert "Dots and lines." in page
    assert "<blockquote>" not in page


def test_a_term_without_a_definition_shows_only_where_it_is_taught():
    own = TermSummary("graph", "graph", 3, "", None, Link("A, at 0:10", "lectures/a.html#t10"), {})
    teachings = [TermInCourse(Group(name, name, 1, f"courses/{name}/"), own) for name in "xy"]
    values = {"course": SiteInfo("All", "", "", "en"), "portal": None}
    term = PortalTerm("graph", teachings, 0, [])
    page = renderer(theme_of([]))("terms/graph.html", "portal-term.html", senses=[term], **values)
    assert b"courses/y/lectures/a.html#t10" in page
    assert not re.search(b"<blockquote>|lede", page)
