"""Chapters that are found in the speech: where they begin, and what they are called."""

import csv
import math
import random
import re
from collections import Counter
from html import unescape
from itertools import chain

import numpy as np
import pytest
from playwright.sync_api import expect

from lecturesearch import Course
from lecturesearch.model import Cue, Lecture
from lecturesearch.site.chapters.sentences import sentences
from lecturesearch.site.chapters.topics import _likelihoods
from lecturesearch.text.segments import segment
from tests.support.helpers import site_of, srt, write

TOPICS = {
    "dew point": "grass morning vapour droplet mirror chill saturation lawn condensation night",
    "jet stream": "aircraft ribbon altitude meander tailwind pilot ridge trough flight core",
    "storm surge": "coast tide harbour levee flood shore dike estuary wave beach",
    "rain shadow": "mountain slope desert valley lee summit cactus range foothill basin",
}
SENTENCES = 47  # on each topic, which so ends within a segment


def teaching(topic):
    choose, nouns = random.Random(topic), TOPICS[topic].split()
    return [
        "The {} of the {} is near the {} and the {}.".format(
            *choose.sample(nouns, 3), choose.choice(nouns) if number % 3 else topic
        )
        for number in range(SENTENCES)
    ]


def chapters(course):
    return list(csv.DictReader(course.export("chapters").removeprefix("\ufeff").splitlines()))


def course_of(folder, lecture, name="a.srt", terms=TOPICS):
    """A course of one lecture, whose key terms are these and no others."""
    others = " ".join(TOPICS.values()).split()
    settings = f'url = "https://u.test/"\npin = {list(terms)}\nban = {others}'
    return Course(write(folder, {name: lecture, "lecturesearch.toml": settings}))


@pytest.fixture
def speech():
    return [*teaching("dew point"), *teaching("jet stream"), *teaching("storm surge")]


def test_a_chapter_begins_at_the_sentence_that_changes_topic(folder, speech):
    found = chapters(course_of(folder, srt(*speech)))
    assert [list(row.values()) for row in found] == [
        ["a", "0.0", "Dew point", "https://u.test/lectures/a.html#t0"],
        ["a", "470.0", "Jet stream", "https://u.test/lectures/a.html#t470"],
        ["a", "940.0", "Storm surge", "https://u.test/lectures/a.html#t940"],
    ]
    assert list(found[0]) == ["lecture", "start", "title", "url"]


def test_without_full_stops_a_chapter_begins_at_a_caption(folder, speech):
    found = chapters(course_of(folder, srt(*(one.lower().strip(".") for one in speech))))
    assert [row["start"] for row in found] == ["0.0", "470.0", "940.0"]


def test_without_times_a_chapter_is_linked_by_its_words(folder, speech):
    found = chapters(course_of(folder, " ".join(speech), "a.txt"))
    before = len(" ".join(speech[:SENTENCES]).split())
    assert (found[1]["start"], found[1]["url"].partition("#")[2]) == ("", f"w{before}")


def test_a_lecture_on_one_topic_has_no_chapters(folder):
    speech = teaching("dew point") * 3
    random.Random(0).shuffle(speech)
    assert chapters(course_of(folder, srt(*speech))) == []


def test_a_chapter_is_not_named_for_what_it_announces(folder, speech):
    speech[1:3] = ["Later comes the storm surge.", "A storm surge, yes, a storm surge."]
    speech += ["Next time, the rain shadow.", "What is a rain shadow?", "Read on the rain shadow."]
    found = chapters(course_of(folder, srt(*speech)))
    assert [row["title"] for row in found] == ["Dew point", "Jet stream", "Storm surge"]


def test_a_stretch_that_teaches_no_term_carries_on_the_chapter_before(folder, speech):
    speech = [re.sub("jet stream|dew point", "one", sentence) for sentence in speech]
    speech += teaching("rain shadow")
    found = chapters(course_of(folder, srt(*speech), terms=["storm surge", "rain shadow"]))
    assert [(row["start"], row["title"]) for row in found] == [
        ("0.0", "Opening"),
        ("940.0", "Storm surge"),
        ("1410.0", "Rain shadow"),
    ]


def test_the_page_heads_a_chapter_at_its_sentence_and_keeps_every_word(folder, speech):
    page = (course_of(folder, srt(*speech)).build().site / "lectures/a.html").read_text("utf-8")
    transcript = page[page.index('class="passages transcript"') :]
    before, after = transcript.split('<h3 id="t470" data-start="470.0">Jet stream</h3>')

    def said(html):
        return re.sub("<.*?>", "", " ".join(re.findall("<p>(.*?)</p>", html)))

    assert (said(before), said(after)) == tuple(
        " ".join(part) for part in (speech[:SENTENCES], speech[SENTENCES:])
    )
    assert 'terms/jet-stream.html">jet stream</a>' in after.partition("</li>")[0]


def test_the_samples_chapters_are_distinct_and_can_be_reached(sample):
    found = chapters(sample)
    assert len({(row["lecture"], row["title"]) for row in found}) == len(found) > 20
    for row in found:
        name, anchor = row["url"].split("#")
        page = unescape((site_of(sample) / name).read_text("utf-8"))
        assert page.count(f' id="{anchor}"') == 1
        assert f">{row['title']}</h3>" in page


def test_our_own_export_is_no_lecture(sample_folder, run):
    before = Course(sample_folder).status()
    out = sample_folder / "chapters.csv"
    assert run("export", sample_folder, "--format", "chapters", "--out", out)[0] == 0
    assert '"2-water/03-humidity"' in out.read_text("utf-8")
    assert Course(sample_folder).status() == before


def test_an_abbreviation_opens_no_whole_sentence():
    segments = segment(Lecture("a", "A", [Cue(0, 9, "Ice, e.g. hail, falls. Rain too.")]))
    found = [one.text for one in sentences(segments, range(1)) if one.is_whole]
    assert found == ["Ice, e.g. ", "Rain too."]


def test_the_likelihoods_are_those_of_drawing_from_the_urn():
    choose, size = random.Random(0), 7
    said = [choose.sample(range(10), choose.randint(1, 6)) for _ in range(30)]
    usual = Counter(chain(*said))
    words, bounds = np.concatenate(said), np.cumsum([0, *map(len, said)])
    found = _likelihoods(words, bounds, size * np.bincount(words) / len(words))
    for start, length in [(0, 1), (2, 24), (11, 5), (20, 10)]:
        drawn, expected = Counter(), 0
        for word in chain(*said[start : start + length]):
            share = usual[word] / usual.total()
            expected += math.log((drawn[word] + size * share) / (drawn.total() + size) / share)
            drawn[word] += 1
        assert found[start, length - 1] == pytest.approx(expected)


def test_an_everyday_word_or_a_letter_names_no_chapter_and_founds_no_term(folder, speech):
    speech = [f"{one[:-1]} for a number n." for one in speech]
    course = course_of(folder, srt(*speech), terms=[*TOPICS, "number", "n"])
    assert [row["title"] for row in chapters(course)] == ["Dew point", "Jet stream", "Storm surge"]
    terms = course.build().site / "terms"
    assert (terms / "number.html").is_file()
    assert not re.search(r"terms/(n|number)\.html", (terms / "storm-surge.html").read_text("utf-8"))


def test_a_chapters_link_marks_nothing_of_the_chapter_before(folder, page):
    files = {
        "a.srt": srt(*teaching("dew point")),
        "lecturesearch.toml": '[chapters]\na = ["0:00 Dew", "0:21 Frost"]',
    }
    page.goto(f"{Course(write(folder, files)).build().site.as_uri()}/lectures/a.html")
    page.get_by_role("link", name="Frost").click()
    before, after = page.locator("p:has(+ h3:target)"), page.locator("h3:target ~ p")
    clear = "rgba(0, 0, 0, 0)"
    expect(after).not_to_have_css("background-color", clear)
    expect(before).to_have_css("background-color", clear)
    expect(page.locator(".targeted")).to_have_css("background-color", clear)
