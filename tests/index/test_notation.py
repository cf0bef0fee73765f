import pytest

from lecturesearch import Course
from tests.support.browser import in_python, open_search
from tests.support.helpers import FILLER, site_of, srt, write

# What is said in a lecture of its own, and the queries that must find it.
SAID = {
    "Merge sort takes order n log n steps.": ["O(n log n)", "what is O(n log n)"],
    "A scan is big O of n, no more.": ["O(n)"],
    "The natural log of x grows slowly.": ["ln x", "ln(x)"],
    "Then e to the x is its own slope.": ["e^x"],
    "This carbon is sp 3 all round.": ["sp3"],
    "That one is sp2 and flat.": ["sp 2", "SP2"],
    "We start at the five prime end.": ["5 prime", "5' end"],
    "Now the third law.": ["3rd law"],
    "A yoyo rolls down its string.": ["yo-yo"],
    "There are 7 layers.": ["seven layers"],
    "We compare with double equals.": ["==", "what does == do"],
    "The test is a != b here.": ["!="],
    "The modulo gives what is left.": ["%"],
    "Use ?? for a default.": ["??"],
    "Here delta G is negative.": ["ΔG", "∆G"],
    "The wavelength is lambda.": ["λ", "𝜆"],
    "The angle θ is small.": ["theta", "θ"],
    "Ethene has a pi bond.": ["π bond"],
    "An acid gives up H plus.": ["H+"],
    "A base gives OH- ions.": ["OH-"],
    "The server runs on .NET today.": [".NET"],
    "Open an ImageStreamReader first.": ["StreamReader", "stream reader", "image stream reader"],
    "The yield to maturity is a rate. Find the yield to maturity.": ["YTM"],
    "A regular expression matches text. Write a regular expression.": ["regex"],
}
DECOYS = "We go on and on, with a net, an ex, and an H, to the log by the x. Oh well."


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    lectures = {f"{n:02}.srt": srt(FILLER, said, FILLER) for n, said in enumerate(SAID, start=1)}
    settings = 'pin = ["yield to maturity", "regular expression"]\ninclude = ["*.srt"]'
    files = {"00.srt": srt(DECOYS), **lectures, "lecturesearch.toml": settings}
    course = Course(write(tmp_path_factory.mktemp("course"), files))
    course.build()
    return course


@pytest.mark.parametrize(
    ("lecture", "query"),
    [(f"{n:02}", query) for n, queries in enumerate(SAID.values(), start=1) for query in queries],
)
def test_notation_is_found_as_it_is_written_or_said(course, lecture, query):
    results = course.search(query)
    assert (results.hits[0].lecture, results.missing) == (lecture, ())


def test_the_browser_reads_notation_as_python_does(course, page):
    for query in (query for queries in SAID.values() for query in queries):
        assert open_search(page, site_of(course).as_uri(), q=query) == in_python(course, query), (
            query
        )


def test_a_formula_that_is_not_said_is_named_as_typed_and_finds_no_bare_number(course):
    results = course.search("CO2")
    assert (results.hits, results.missing) == ([], ("CO2",))


def test_a_typo_beside_a_symbol_is_corrected(course):
    assert course.search("wavelenght + angle").corrected == "wavelength plus angle"


@pytest.mark.parametrize("query", ["dijkstra", "djikstra"])
def test_a_misspelling_in_the_captions_is_found_with_its_word(folder, query):
    files = {
        "a.srt": srt("Dijkstra finds paths.", "Dijkstra is greedy."),
        "b.srt": srt("Djikstra again."),
    }
    assert [hit.lecture for hit in Course(write(folder, files)).search(query).hits] == ["a", "b"]


def test_a_real_word_put_for_another_in_a_term_is_found_with_the_term(folder):
    wrong = ["The principle quantum number is n.", "Raise the principle quantum number."]
    files = {
        "a.srt": srt("The principal idea is a number.", "It is quantum."),
        "b.srt": srt(*wrong),
    }
    course = Course(write(folder, files))
    assert course.search("principal quantum number").hits[0].lecture == "b"
    assert [hit.lecture for hit in course.search("principal").hits] == ["a"]
