"""Answer a query with hits. templates/search/hits.js mirrors this file."""

from collections.abc import Container
from typing import NamedTuple

from lecturesearch.errors import UsageError
from lecturesearch.index.query import parse, parts
from lecturesearch.index.ranking import Moment, rank
from lecturesearch.index.searchable import Searchable
from lecturesearch.model import LONGEST_TERM
from lecturesearch.text.script import joined
from lecturesearch.text.tokens import WORD


class Hit(NamedTuple):
    """A moment or a slide that answers a query."""

    lecture: str
    title: str
    start: float | None  # of the cue where the match begins
    text: str
    terms: list[str]
    url: str  # within the site
    match: int  # where in `text` the match begins
    slide: int | None  # the page, if the match is on a slide


class Results(NamedTuple):
    """The best hits for a query, and how many there are in all."""

    hits: list[Hit]
    total: int
    corrected: str | None  # what was searched for, if not what was typed


def search(index: Searchable, text: str, *, limit: int, lecture: str | None) -> Results:
    """The best `limit` hits for a query, in the whole index or in the lectures that are named."""
    query = parse(text, index.lexicon)
    allowed = range(len(index)) if lecture is None else _segments_of(lecture, index)
    found = rank(query, index, allowed) if query.phrases or query.loose else []
    marks = {mark for part in parts(query.loose, index.lexicon) for mark in part.sense["marks"]}
    marks.add(" ".join(query.verbatim))
    return Results(
        [_hit(moment, marks, index) for moment in found[:limit]], len(found), query.corrected
    )


def _segments_of(name: str, index: Searchable) -> Container[int]:
    """The lecture with this id, or else those whose id or title contains it."""
    lectures = [lecture for lecture in index.lectures if lecture.id == name] or [
        lecture
        for lecture in index.lectures
        if name.casefold() in f"{lecture.id}\n{lecture.title}".casefold()
    ]
    if not lectures:
        raise UsageError(f"no lecture has {name!r} in its id or title; `status` lists them")
    return {at for lecture in lectures for at in lecture.segments}


def _hit(moment: Moment, marks: set[str], index: Searchable) -> Hit:
    lecture, opening = index.lecture_of(moment.opening), index[moment.opening]
    segment, text = opening.segment, opening.segment.text
    terms, url = index.describe(opening)
    words = list(WORD.finditer(text))
    word = moment.word
    if word is None:
        word = _match(index.lexicon.folded_words(text), marks)
    if word + moment.length > len(words):
        text = joined([text, index[moment.opening + 1].segment.text])
    return Hit(
        lecture=lecture.id,
        title=lecture.title,
        start=segment.time_at(words[word].start()),
        text=text,
        terms=terms,
        url=url,
        match=words[word].start(),
        slide=segment.slide,
    )


def _match(words: list[str], marks: set[str]) -> int:
    """The first word at which the most of the query comes together."""
    runs = [mark.split(" ") for mark in marks]
    begun = [
        {tuple(run) for run in runs if run[0] == word and words[at : at + len(run)] == run}
        for at, word in enumerate(words)
    ]

    def matched(at: int) -> int:
        return len(begun[at].union(*begun[at : at + LONGEST_TERM])) if begun[at] else 0

    return max(range(len(words)), key=matched)
