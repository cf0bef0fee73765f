"""The glossary, flash cards, chapters and tagged segments, as text for other programs."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from io import StringIO

from lecturesearch.addresses import segment_url, term_url
from lecturesearch.config.settings import Settings
from lecturesearch.index.contents import TaggedCourse
from lecturesearch.ingest.chapter_marks import ChapterMark
from lecturesearch.ingest.strays import GLOSSARY_MARK
from lecturesearch.site.chapters.chapter import Chapters
from lecturesearch.site.glossary import Entry, glossary
from lecturesearch.text.tokens import folded_text

_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "\t", "\r", "\n")


def _entries(course: TaggedCourse) -> list[Entry]:
    entries = glossary(course)
    return sorted(entries, key=lambda entry: (folded_text(entry.term.term), entry.term.key))


def _table(rows: Iterable[Sequence[object]], delimiter: str, line_end: str) -> str:
    writer = csv.writer(
        text := StringIO(), delimiter=delimiter, lineterminator=line_end, quoting=csv.QUOTE_ALL
    )
    writer.writerows(rows)
    return text.getvalue()


def _inert(cell: str) -> str:
    """The text in a form that no spreadsheet runs as a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA) else cell


def chapters_csv(
    course: TaggedCourse, settings: Settings, given: Mapping[str, Sequence[ChapterMark]]
) -> str:
    """Every lecture's chapters as CSV. `given` has those that come with the lectures."""
    chapters = Chapters(course, given)
    rows = [
        [_inert(one.lecture), one.start, _inert(one.title), settings.url + one.url]
        for lecture in course.lectures
        for one in chapters.of(lecture)
    ]
    return "\ufeff" + _table([["lecture", "start", "title", "url"], *rows], ",", "\r\n")


def _csv(course: TaggedCourse, settings: Settings) -> Iterator[str]:
    """The glossary as CSV, with a byte order mark, without which Excel misreads accents."""
    rows: list[Sequence[object]] = [["term", "definition", "lecture", "start", "url", "count"]]
    for entry in _entries(course):
        place = entry.mainly_taught
        texts = map(_inert, [entry.term.term, entry.definition, place.lecture.title])
        rows.append([*texts, place.start, settings.url + place.url, entry.term.mentions])
    yield "\ufeff" + _table(rows, ",", "\r\n")


def _markdown(course: TaggedCourse, settings: Settings) -> Iterator[str]:
    def literal(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", text)

    yield f"{GLOSSARY_MARK}\n# {literal(settings.title)}: glossary\n"
    for entry in _entries(course):
        term = f"[{literal(entry.term.term)}](<{settings.url}{term_url(entry.term.key)}>)"
        url = settings.url + entry.mainly_taught.url
        moment = f"[{literal(entry.mainly_taught.label)}](<{url}>)"
        defined = f": {literal(entry.definition)}" if entry.definition else ""
        yield f"\n**{term}**{defined} ({moment})\n"


def _anki(course: TaggedCourse, settings: Settings) -> Iterator[str]:
    """A flash card for each term that has a definition, in Anki's text format.

    Anki overwrites a card that has the same front. That keeps the course's own deck current, and
    `match scope` stops it from reaching into the user's other decks.
    """

    def card(entry: Entry) -> list[str]:
        url = escape(settings.url + entry.mainly_taught.url)
        link = f'<a href="{url}">{escape(entry.mainly_taught.label)}</a>'
        return [escape(entry.term.term), f"{escape(entry.definition)}<br><br>{link}"]

    yield "#separator:Tab\n#html:true\n#notetype:Basic\n#match scope:notetype + deck\n"
    yield f"#deck:{' '.join(settings.title.split())}\n"
    yield _table((card(one) for one in _entries(course) if one.definition), "\t", "\n")


def _json_lines(course: TaggedCourse, settings: Settings) -> Iterator[str]:
    for tagged in course.segments:
        segment = tagged.segment
        row = {
            "id": f"{segment.lecture}#{segment.anchor}",
            "lecture": segment.lecture,
            "title": course.lecture_of(tagged.number).title,
            "start": segment.start,
            "slide": segment.slide,
            "text": segment.text,
            "terms": [course.terms[key].term for key in tagged.keys],
            "weights": [tagged.weights[key] for key in tagged.keys],
            "url": settings.url + segment_url(segment),
        }
        yield json.dumps(row, ensure_ascii=False) + "\n"


WRITERS: dict[str, Callable[[TaggedCourse, Settings], Iterator[str]]] = {
    "csv": _csv,
    "markdown": _markdown,
    "anki": _anki,
    "jsonl": _json_lines,
}
