import re
from itertools import cycle
from textwrap import wrap

import pytest

from lecturesearch import Course
from lecturesearch.model import Cue, Lecture, Slide
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.pipeline.draft import draft
from lecturesearch.plugin import KeyTermExtractor
from lecturesearch.runner.progress import silent
from lecturesearch.text.tokens import words
from tests.support.browser import generated_queries, in_python, open_search
from tests.support.helpers import COURSES, hosting, srt, write

LICENCE = (
    "This recording is distributed by the Harbour Trust under the terms of an open teaching "
    "licence. The Harbour Trust is a charity that depends on donations from generous viewers. "
    "To donate, or to browse our catalogue, visit harbourtrust dot org."
)
REWORDED = LICENCE.replace("This recording", "What follows").replace("generous", "its")
SPONSOR = (
    "Today's episode is sponsored by Nimblebox, the easiest way to back up your laptop. "
    "Subscribers get a twenty percent discount with the coupon printed below."
)
FAREWELL = "Thanks for watching, please subscribe to the channel, and leave a comment below."
DEFINITION = "The dew point is the temperature to which air must be cooled to become saturated."
THEOREM = "Rising air expands and cools, and sinking air is compressed and warms."
NEW_WORD = "A katabat is a slender torrent of chilled vapour that tumbles off an icy plateau."


@pytest.fixture(scope="module")
def speeches(sample):
    """What the sample's lectures say."""
    return [" ".join(cue.text for cue in lecture.cues) for lecture in sample.lectures()]


def amid(speech, insert):
    middle = speech.index(". ", len(speech) // 2) + 2
    return f"{speech[:middle]}{insert} {speech[middle:]}"


def lectures_of(texts):
    """Each is cut into cues of another length."""
    return [
        Lecture(str(n), "", [Cue(4.0 * i, 4.0 * i + 4, line) for i, line in enumerate(lines)])
        for n, text in enumerate(texts)
        for lines in [wrap(text, 40 + 7 * n, break_on_hyphens=False)]
    ]


def notices(texts, language="en"):
    """What is set aside in each lecture."""
    course = Analysis(lectures_of(texts), {}, language, silent).tagged([])
    return [
        " ".join(course.segments[at].segment.text for at in one.spoken if course.is_notice(at))
        for one in course.lectures
    ]


@pytest.mark.parametrize("count", [3, 4, 8])
def test_openings_closings_and_sponsors_are_found_to_the_word(speeches, count):
    texts = [f"{LICENCE} {amid(speech, SPONSOR)} {FAREWELL}" for speech in speeches[:count]]
    assert notices(texts) == [f"{LICENCE} {SPONSOR} {FAREWELL}"] * count


@pytest.mark.parametrize(
    "openings",
    [
        [LICENCE, REWORDED, LICENCE],
        [LICENCE, REWORDED, LICENCE.replace("browse our catalogue", "see more lectures")],
        [LICENCE, SPONSOR, LICENCE, SPONSOR],
        [LICENCE, "", LICENCE, "", LICENCE, "", "", ""],
    ],
)
def test_variants_are_found_in_a_few_lectures(speeches, openings):
    texts = [f"{opening} {speech}" for opening, speech in zip(openings, speeches, strict=False)]
    assert notices(texts) == openings


def test_a_notice_needs_no_punctuation(speeches):
    def bare(text):
        return " ".join(words(text.lower()))

    assert notices([bare(f"{LICENCE} {one}") for one in speeches[:4]]) == [bare(LICENCE)] * 4


@pytest.mark.parametrize(
    ("course", "language", "notice"),
    [
        ("german", "de", "Diese Aufnahme fördert die Stiftung Hafenlicht. Spenden sind absetzbar."),
        (
            "french",
            "fr",
            "Ce cours est offert par la fondation Belrive, grâce à vos dons généreux.",
        ),
        ("mandarin", "zh", "本節目由海港基金會贊助播出，歡迎訂閱頻道並捐款支持我們。"),
    ],
)
def test_notices_are_found_in_other_languages(course, language, notice):
    texts = [f"{notice} {file.read_text('utf-8')}" for file in sorted((COURSES / course).iterdir())]
    assert notices(texts, language) == [notice] * len(texts)


def test_the_sample_has_no_notice(speeches):
    assert set(notices(speeches)) == {""}


@pytest.mark.parametrize("count", [3, 8])
@pytest.mark.parametrize("restated", [DEFINITION, THEOREM])
def test_what_is_restated_is_teaching_even_beside_a_notice(speeches, restated, count):
    chosen = speeches[-count:] if restated == THEOREM else speeches[2 : 2 + count]
    for place in (amid, lambda speech, insert: f"{insert} {speech}"):
        texts = [f"{LICENCE} {place(speech, restated)}" for speech in chosen]
        assert notices(texts) == [LICENCE] * len(texts)


def test_a_definition_is_teaching_though_its_words_are_said_nowhere_else(speeches):
    assert set(notices([amid(speech, NEW_WORD) for speech in speeches[:5]])) == {""}


@pytest.mark.parametrize("takes", [2, 3])
def test_takes_of_one_script_are_teaching(speeches, takes):
    texts = [amid(speeches[0], f"This is take {n}.") for n in range(takes)] + speeches[1:4]
    assert notices([f"{LICENCE} {text}" for text in texts]) == [LICENCE] * len(texts)


def test_the_subject_of_a_stock_opening_stays(speeches):
    topics = ["albedo", "wind shear", "hail", "sea fog"]
    texts = [
        f"{LICENCE} Today we are going to look at {topic}. {speech}"
        for topic, speech in zip(topics, speeches, strict=False)
    ]
    assert notices(texts) == [LICENCE] * 4


@pytest.mark.parametrize("is_timed", [True, False])
def test_links_to_a_lecture_outlast_the_finding_of_its_notice(speeches, is_timed):
    lectures = lectures_of(f"{LICENCE} {amid(speech, SPONSOR)}" for speech in speeches[:3])
    if not is_timed:
        lectures = [
            one._replace(cues=[Cue(None, None, c.text) for c in one.cues]) for one in lectures
        ]
    alone, together = (
        [one.segment for one in course.segments if one.segment.lecture == "0"]
        for some in (lectures[:1], lectures)
        for course in [Analysis(some, {}, "en", silent).tagged([])]
    )
    assert {one.anchor for one in alone} < {one.anchor for one in together}
    assert len({one.anchor for one in together}) == len(together)
    assert " ".join(one.text for one in together) == " ".join(one.text for one in alone)
    assert together[1].anchor == ("t24" if is_timed else f"w{len(words(LICENCE))}")


def test_a_notice_stays_aside_in_a_course_with_slides(speeches):
    lectures = lectures_of(f"{LICENCE} {speech}" for speech in speeches[:3])
    course = Analysis(lectures, {"0": [Slide(1, "Isobars", "")]}, "en", silent).tagged([])
    assert "isobar" in course.lexicon.senses
    assert "harbour" not in course.lexicon.lemmas


def test_the_plugin_takes_no_term_from_a_notice(speeches):
    extractor = KeyTermExtractor(top=1000).fit([f"{LICENCE} {one}" for one in speeches[:4]])
    assert not [term for term in extractor.terms_ if "harbour" in term.key]


def captions(text):
    return srt(*wrap(text, 120, break_on_hyphens=False))


@pytest.fixture(scope="module")
def course(speeches, tmp_path_factory):
    texts = [
        f"{opening} {amid(speech, DEFINITION)} {FAREWELL}"
        for opening, speech in zip(cycle([LICENCE, REWORDED]), speeches[:6])
    ]
    texts[1] = f"{LICENCE} {' '.join(speeches[6:])}"  # long enough for chapters
    files = {f"{n}.srt": captions(text) for n, text in enumerate([*texts, LICENCE])}
    course = Course(write(tmp_path_factory.mktemp("notices"), files))
    course.build()
    return course


def test_a_notice_makes_no_term_and_no_definition(course):
    assert not [term for term in course.terms(top=1000) if "harbour" in term.key]
    assert "Harbour" not in course.export("csv")
    pages = (course.folder / "site/terms").iterdir()
    assert not [page for page in pages if "Harbour" in page.read_text("utf-8")]


def test_no_hit_opens_on_a_notice_or_quotes_it(course, speeches):
    assert course.search('"Harbour Trust"').total == 0
    assert course.search("donations catalogue").total == 0
    hit = course.search(f'"{" ".join(words(speeches[0])[:7])}"').hits[0]
    assert (hit.url, hit.text[:30]) == ("lectures/0.html#t20", speeches[0][:30])
    assert course.search(f'"{DEFINITION}"').total >= 5


def test_a_notice_stays_in_the_transcript_but_opens_no_chapter(course):
    page = (course.folder / "site/lectures/1.html").read_text("utf-8")
    assert LICENCE in page
    assert re.search(r'class="chapters">\s*<li><a href="#(\w+)"', page)[1] == "t20"


def test_the_browser_agrees_with_python_around_notices(course, page):
    across = f'"dot org {course.search("air").hits[0].text.split()[0]}"'
    with hosting(course.folder / "site") as site:
        for query in ["harbour", '"comment below"', across, *generated_queries(course, 22)]:
            assert open_search(page, site, q=query)[:10] == in_python(course, query, limit=10)


def test_a_draft_knows_the_notices_of_the_other_lectures(speeches):
    class CourseText:
        lectures = lectures_of(f"{LICENCE} {one}" for one in speeches[:4])
        slides, audience, language = {}, {}, "en"

    last = Analysis(CourseText.lectures[:3], {}, "en", silent).tagged([])
    drafted, _ = draft(CourseText, last)
    first = drafted.lectures[3].segments[0]
    assert (drafted.is_notice(first), drafted.segments[first].segment.text) == (True, LICENCE)
