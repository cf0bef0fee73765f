"""Transcript text as HTML."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from lecturesearch.addresses import term_url
from lecturesearch.model import Mention, Segment
from lecturesearch.site.glossary import Place
from lecturesearch.text.wording import clock, lead_in, lead_out

_SHORTEST_LINE = 30  # characters, where each word has a time


def transcript(segment: Segment, mentions: list[Mention], root: str, *, timed: bool) -> Markup:
    """A segment as HTML, with its terms linked and, if `timed`, each line marked with its time."""
    links = _first_mentions(mentions)
    lines = _lines(segment, links) if timed and segment.start is not None else []
    # At one offset, a link closes before a line changes, and opens after.
    tags = [(link.end, "</a>") for link in links] + lines
    tags += [(link.start, f'<a href="{root}{term_url(link.key)}">') for link in links]
    pieces, copied = [], 0
    for at, tag in sorted(tags, key=lambda tag: tag[0]):
        pieces.append(escape(segment.text[copied:at], quote=False) + tag)
        copied = at
    return Markup("".join(pieces) + escape(segment.text[copied:], quote=False))


def quote(place: Place) -> Markup:
    """What is quoted of a place, as HTML, with the term marked."""
    return _marked(
        *place.quote.partition(place.segment.text[place.mention.start : place.mention.end])
    )


def excerpt(text: str, mention: Mention, reach: int) -> Markup:
    """A marked mention as HTML, with whole words for about `reach` characters on each side."""
    start, end = mention.start, mention.end
    return _marked(lead_in(text[:start], reach), text[start:end], lead_out(text[end:], reach))


def time_links(places: Sequence[Place], page: str) -> Markup:
    """A link to each place's passage on the lecture's `page`.

    A course has tens of thousands of these, which a template makes far more slowly.
    """
    page = escape(page)
    links = (
        f'<a class="time" href="{page}#{place.segment.anchor}">{_short_label(place)}</a>\n'
        for place in places
    )
    return Markup("".join(links))


def _short_label(place: Place) -> str:
    number, lecture, segment, *_ = place
    if segment.slide:
        return f"Slide {segment.slide}"
    return f"¶ {number - lecture.first + 1}" if segment.start is None else clock(segment.start)


def _marked(before: str, marked: str, after: str) -> Markup:
    return Markup(f"{escape(before)}<mark>{escape(marked)}</mark>{escape(after)}")


def _first_mentions(mentions: list[Mention]) -> list[Mention]:
    """Each term's first mention. Where terms overlap, the longer wins."""
    first: dict[str, Mention] = {}
    covered = 0
    for mention in mentions:
        if mention.start >= covered:
            covered = mention.end
            first.setdefault(mention.key, mention)
    return list(first.values())


def _lines(segment: Segment, links: list[Mention]) -> list[tuple[int, str]]:
    """The tags that time each line, with their offsets. A line never begins inside a link."""
    tags = [(0, f'<span data-start="{segment.start}">')]
    for offset, start in zip(segment.cue_offsets, segment.cue_starts, strict=True):
        at = next((link.end for link in links if link.start < offset < link.end), offset)
        if tags[-1][0] + _SHORTEST_LINE <= at < len(segment.text):
            tags.append((at, f'</span><span data-start="{start}">'))
    return [*tags, (len(segment.text), "</span>")]
