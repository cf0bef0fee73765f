import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Course, UsageError
from tests.support.helpers import FILLER, srt, write
from tests.support.lectures import LECTURES


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(write(tmp_path_factory.mktemp("course"), LECTURES))


def places(course, query, **options):
    return [(hit.lecture, hit.start) for hit in course.search(query, **options).hits]


@pytest.mark.parametrize(
    "query", ["heat engine", "heat engines", "What is a heat engine?", "explain heat engines"]
)
def test_the_explanation_comes_before_previews_and_recaps_as_one_moment(course, query):
    first, *others = places(course, query)
    assert first == ("2-machines", 20)
    assert sorted(others) == [("1-overview", 0), ("3-review", 0)]


@pytest.mark.parametrize(
    ("query", "start"),
    [
        *[(query, 0) for query in ["C++", "r", "a*", "k-means", "K means", "kmeans"]],
        *[(query, 10) for query in ["c", "CAFE", "batteries", "batt"]],
        *[(query, 20) for query in ["half life", "half-lives", "halflife", "data base"]],
        *[(query, 30) for query in ["wet bulb globe", "wbg", "W.B.G."]],
        *[(query, 40) for query in ["xyz", "F#", "get method", "what is get"]],
        ("condense", 50),
        ("to be or not to be", 50),
    ],
)
def test_queries_as_people_type_them(course, query, start):
    assert places(course, query)[0] == ("4-oddments", start)


def test_an_acronym_and_its_words_find_each_other(folder):
    said = "The wet bulb globe, or WBG, is a wet bulb globe."
    write(folder, {"a.txt": said, "b.txt": "Read the WBG.", "c.txt": "Clean the wet bulb globe."})
    for query in ("wbg", "wet bulb globe"):
        assert sorted(places(Course(folder), query)) == [("a", None), ("b", None), ("c", None)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tropopshere", "troposphere"),
        ("kondensation", "condensation"),
        ("stratosfere", "stratosphere"),
        ("latent haet", "latent heat"),
        ("latenth eat", "latent heat"),
        ("latent he", "latent heat"),
        ("relative hu", "relative humidity"),
        ("what is albeedo", "what is albedo"),
    ],
)
def test_typos_and_prefixes_are_corrected_and_shown(sample, typed, meant):
    assert sample.search(typed) == sample.search(meant)._replace(corrected=meant)
    assert sample.search(meant).corrected is None


@pytest.mark.parametrize(
    "question",
    [
        "{} definition",
        "can you explain {}",
        "tell me about {}",
        "what is the purpose of the {}",
        "how does {} work",
    ],
)
def test_a_question_leads_where_its_subject_does(sample, question):
    for term in ("albedo", "latent heat", "troposphere"):
        assert places(sample, question.format(term))[0] == places(sample, term)[0]


def test_words_that_the_answer_lacks_do_not_hide_it(sample):
    for term in ("albedo", "latent heat", "troposphere"):
        best = sample.search(f"why is {term} so famous").hits[0]
        assert term in best.text.lower()
        assert best.lecture == sample.search(term).hits[0].lecture


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("how cold must the air get before water comes out of it", "dew point"),
        ("how much sunlight a surface bounces back", "albedo"),
        ("cold front vs warm front", "warm front"),
    ],
)
def test_a_description_finds_what_it_describes(sample, question, words):
    assert any(words in hit.text.lower() for hit in sample.search(question, limit=3).hits)


def test_a_hit_opens_at_the_sentence_where_the_answer_starts(folder):
    speech = srt("Good morning.", "As you can see,", "the barometer falls.", "That is all.")
    course = Course(write(folder, {"a.srt": speech}))
    for query in ("barometer", '"you can see"', "why does the barometer fall"):
        (hit,) = course.search(query).hits
        assert (hit.start, hit.url, hit.end) == (
            10,
            "lectures/a.html#t10",
            course.lectures()[0].cues[-1].end,
        )
        assert hit.text[hit.match :].startswith(("barometer", "you can"))


def test_a_hit_does_not_open_long_before_its_words(folder):
    cues = [
        (1, "As you can see,"),
        (3, "the barometer"),
        (9, "falls fast,"),
        (59, "and rain follows."),
    ]
    speech = "".join(
        f"{n}\n00:00:{at:02},000 --> 00:00:{at:02},900\n{text}\n\n"
        for n, (at, text) in enumerate(cues, 1)
    )
    course = Course(write(folder, {"a.srt": speech}))
    starts = [
        course.search(query).hits[0].start
        for query in ('"the barometer"', '"falls fast"', "fast", "rain")
    ]
    assert starts == [1, 9, 1, 59]


def test_without_full_stops_a_hit_opens_at_its_line(folder):
    course = Course(write(folder, {"a.srt": srt("good morning", "the barometer falls")}))
    assert places(course, "barometer") == [("a", 10)]


def test_scores_fall_and_are_over_one_only_with_the_whole_query(sample):
    hits = sample.search("dew point", limit=50).hits
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert hits[0].score == 2
    assert all(("dew point" in hit.text.lower()) == (hit.score > 1) for hit in hits)


def test_a_question_does_not_narrow_an_exact_phrase(course):
    assert places(course, 'define "heat engines"') == places(course, '"heat engines"')


def test_an_exact_phrase_has_a_hit_for_each_time_it_was_said(course):
    assert sorted(places(course, "“Heat engines”")) == [("1-overview", 0), *[("3-review", 0)] * 3]
    assert places(course, '"heat enginez"') == places(course, '"cold heat"') == []


def test_an_exact_phrase_runs_over_cues_and_segments_but_not_lectures(folder):
    write(folder, {"a.srt": srt(FILLER[:-1], "red.", "Sky at night"), "b.srt": srt("delights")})
    (hit,) = Course(folder).search('"more red sky"').hits
    assert (hit.start, hit.text[hit.match :]) == (0, "more red. Sky at night")
    assert places(Course(folder), '"night delights"') == []


def test_words_beside_an_exact_phrase_narrow_it(course):
    assert places(course, '"heat engine" perfect') == [("2-machines", 60)]
    assert places(course, '"heat engines" "last time"') == [("3-review", 0)] * 3


def test_a_line_remembered_without_quotes_comes_first(sample):
    line = "is how far you'd have to cool"
    assert sample.search(line).hits[0].url == sample.search(f'"{line}"').hits[0].url


def test_the_lecture_filter(course):
    assert places(course, "heat engine", lecture="3-review") == [("3-review", 0)]
    assert places(course, "heat engine", lecture="OVERVIEW") == [("1-overview", 0)]
    with pytest.raises(UsageError, match="no lecture has 'nine'"):
        course.search("heat", lecture="nine")


@pytest.mark.parametrize(
    "query", ['"heat engine', 'heat engine"', "(heat engine*)", "+heat: engine~"]
)
def test_stray_quotes_and_operators_are_only_punctuation(course, query):
    assert places(course, query)[0] == ("2-machines", 20)


@pytest.mark.parametrize(
    "query", ["", "  ", '""', "*", "zqxjk", "cloudocean", "what is a zqxjk", "how does zqxjk work"]
)
def test_nothing_to_find(sample, query):
    assert sample.search(query).hits == []


@pytest.mark.parametrize("query", ["air " * 101, "a" * 1001])
def test_a_huge_query_is_refused(course, query):
    with pytest.raises(UsageError, match="at most 100 words"):
        course.search(query)


@pytest.mark.slow
@given(
    st.lists(st.sampled_from(['"', "heat", "the", "what", " "]) | st.text(max_size=4), max_size=8)
)
def test_any_query_gets_an_answer(course, pieces):
    results = course.search("".join(pieces), limit=3)
    assert len(results.hits) == min(3, results.total)
