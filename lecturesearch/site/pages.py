"""A course's pages, and what each template is given."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeVar

from lecturesearch import addresses
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.index.joined import portal_lexicon
from lecturesearch.ingest import titles
from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.model import Term
from lecturesearch.runner.progress import Progress, each, silent
from lecturesearch.site.chapters.chapter import Chapters
from lecturesearch.site.chapters.layout import bands, paragraphs, spare_anchors
from lecturesearch.site.glossary import (
    Entry,
    best_moments,
    glossary,
    initial,
    linked_anchors,
    main_terms,
)
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.media import Player
from lecturesearch.site.portal_course import Link, PortalCourse, TermSummary
from lecturesearch.site.relations import overview, relations
from lecturesearch.site.render import renderer
from lecturesearch.site.search_blocks import search_data
from lecturesearch.site.senses import Company, companies
from lecturesearch.site.shards import Group, search_files
from lecturesearch.site.theme import Theme
from lecturesearch.text.tokens import folded_text

_Item = TypeVar("_Item")
Page = tuple[str, str, dict[str, Any]]  # its address, its template, and its own values


class PageContext(NamedTuple):
    """What a course's pages depend on, besides its index."""

    about: SiteInfo
    theme: Theme
    players: dict[str, Player]
    chapters: dict[str, list[ChapterMark]]  # those that come with the lectures
    portal: str | None  # its title
    spared: Container[str] = ()  # addresses that need not be made


class CrossReference(NamedTuple):
    """A key term under a second name, and the name to see it under."""

    term: Term
    see: str


def course_files(
    course: TaggedCourse, context: PageContext, progress: Progress = silent
) -> tuple[dict[str, bytes], PortalCourse | None]:
    """A course's pages and search data by address, and its `PortalCourse` if it is in a portal.

    Recordings, captions and styles are not among them.
    """
    entries, render = glossary(course), renderer(context.theme)
    data, files = search_data(course)
    groups = [Group(one.id, one.title, len(one.segments)) for one in course.lectures]
    listed: list[Entry | CrossReference] = [*entries, *_cross_references(course)]
    suggested = [(addresses.term_url(one.term.key), one.term.term) for one in listed]
    setup, shards = search_files([data], groups, course.lexicon, suggested)
    shared = {
        "course": context.about,
        "portal": context.portal,
        "lectures": course.lectures,
        "whole": range(len(course)),
        "bands": [lecture.segments for lecture in course.lectures],
        "main_terms": main_terms(entries),
        "players": context.players,
    }
    pages = [
        *_lecture_pages(course, entries, context),
        *_term_pages(course, entries, context.spared),
        ("terms.html", "terms.html", {"letters": by_initial(listed, lambda e: e.term.term)}),
        ("search.html", "search.html", {"setup": setup}),
        ("404.html", "404.html", {}),
        _home(course, entries),
    ]
    files |= shards
    for url, template, values in each(progress, "Writing the site", pages, len(pages)):
        if url not in context.spared:
            files[url] = render(url, template, **shared, **values)
    if context.portal is None:
        return files, None
    seconds = sum(lecture.duration or 0 for lecture in course.lectures)
    kept = companies(course)
    terms = [_summary(entry, kept[entry.term.key]) for entry in entries]
    lexicon = portal_lexicon(course.lexicon)
    return files, PortalCourse(context.about, seconds, terms, data, lexicon, course.forwards)


def by_initial(
    items: Sequence[_Item], name: Callable[[_Item], str]
) -> list[tuple[str, list[_Item]]]:
    """The items in alphabetical order of `name`, grouped under their initials."""
    in_order = sorted(items, key=lambda item: (initial(name(item)), folded_text(name(item))))
    return _grouped(in_order, lambda item: initial(name(item)))


def _cross_references(course: TaggedCourse) -> Iterator[CrossReference]:
    for key, term in course.terms.items():
        for name in course.also_called.get(key, []):
            yield CrossReference(term._replace(term=name), see=term.term)


def _lecture_pages(
    course: TaggedCourse, entries: Sequence[Entry], context: PageContext
) -> Iterator[Page]:
    weights, lectures = {entry.term.key: entry.weights for entry in entries}, course.lectures
    chapters, linked = Chapters(course, context.chapters), linked_anchors(entries)
    for number, lecture in enumerate(lectures):
        if (url := addresses.lecture_url(lecture.id)) in context.spared:
            continue
        spoken = course.segments[lecture.spoken.start : lecture.spoken.stop]
        own = chapters.of(lecture)
        values = {
            "lecture": lecture,
            "segments": spoken,
            "slides": course.segments[lecture.spoken.stop : lecture.segments.stop],
            "chapters": own,
            "chapter_bands": bands(own, lecture.spoken),
            "paragraphs": paragraphs(spoken, own),
            "spare_anchors": spare_anchors(spoken, own, linked),
            "weights": weights,
            "previous": lectures[number - 1] if number else None,
            "next": lectures[number + 1] if number + 1 < len(lectures) else None,
        }
        yield url, "lecture.html", values


def _term_pages(
    course: TaggedCourse, entries: Sequence[Entry], spared: Container[str]
) -> Iterator[Page]:
    wanted = [entry for entry in entries if addresses.term_url(entry.term.key) not in spared]
    related = relations(entries, course) if wanted else {}
    for entry in wanted:
        values = {
            "entry": entry,
            "also_called": course.also_called.get(entry.term.key, []),
            "moments": best_moments(entry, course),
            "visits": _grouped(entry.places, lambda place: place.lecture),
            **related[entry.term.key]._asdict(),
        }
        yield addresses.term_url(entry.term.key), "term.html", values
    for old, new in course.forwards.items():
        yield addresses.term_url(old), "forward.html", {"term": course.terms[new]}


def _home(course: TaggedCourse, entries: Sequence[Entry]) -> Page:
    parts = _grouped(course.lectures, lambda lecture: _part_title(lecture.id))
    return (
        "index.html",
        "home.html",
        {"entries": entries, "overview": overview(entries), "parts": parts},
    )


def _summary(entry: Entry, company: Company) -> TermSummary:
    term, definition = entry.term, entry.definition
    taught = Link(entry.mainly_taught.label, entry.mainly_taught.url)
    quoted = taught if definition and not entry.given_definition else None
    return TermSummary(term.key, term.term, term.mentions, definition, quoted, taught, company)


def _grouped(items: Sequence[Any], key: Any) -> list[tuple[Any, list[Any]]]:
    return [(value, list(group)) for value, group in groupby(items, key)]


def _part_title(lecture_id: str) -> str:
    return " › ".join(map(titles.title, PurePosixPath(lecture_id).parent.parts))
