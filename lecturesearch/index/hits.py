"""Turn a moment into a hit: when it opens, and what it shows. See templates/search/hits.js."""

from bisect import bisect_right
from itertools import chain
from typing import NamedTuple

from lecturesearch.addresses import moment_url
from lecturesearch.index.query import Query
from lecturesearch.index.ranking import Moment
from lecturesearch.index.searchable import Searchable
from lecturesearch.model import TaggedSegment
from lecturesearch.text.lexicon import Lexicon
from lecturesearch.text.script import joined
from lecturesearch.text.sentences import opening_time, sentence_time
from lecturesearch.text.tokens import SENTENCE_END, WORD

PHRASE_LEAD = 3  # seconds at most that someone waits to hear the very words they asked for
OPENING_SHARE = 0.5  # of the best sentence's weight, for the answer to start in an earlier one


class Hit(NamedTuple):
    """A moment or a slide that answers a query."""

    lecture: str
    title: str
    start: float | None  # of the sentence where the answer starts
    text: str
    terms: list[str]
    url: str  # within the site; it opens at `start`
    match: int  # where in `text` the best match begins
    slide: int | None  # the page, if the match is on a slide
    score: float
    end: float | None  # of the moment


def hit(moment: Moment, query: Query, index: Searchable) -> Hit:
    """The hit for a moment."""
    lecture, peak = index.lecture_of(moment.peak), index[moment.peak]
    segment, text = peak.segment, peak.segment.text
    offsets = [word.start() for word in WORD.finditer(text)]
    if moment.said is None:
        start, match = _opening(peak, offsets, query, index.lexicon)
    else:
        match = offsets[moment.said.start]
        start = sentence_time(segment, match, PHRASE_LEAD)
        if moment.said.stop > len(offsets):
            text = joined([text, index[moment.peak + 1].segment.text])
    after = moment.last + 1
    end = index[after].segment.start if after in lecture.spoken else lecture.duration
    terms, root = index.describe(peak)
    return Hit(
        lecture=lecture.id,
        title=lecture.title,
        start=start,
        text=text,
        terms=terms,
        url=root + moment_url(segment, start),
        match=match,
        slide=segment.slide,
        score=round(moment.score, 3),
        end=None if start is None else end,
    )


def _opening(
    tagged: TaggedSegment, offsets: list[int], query: Query, lexicon: Lexicon
) -> tuple[float | None, int]:
    """When the answer starts in a segment, and the offset of its best match.

    That is a term's definition. Or else it starts in the first sentence with much of the query,
    and the best match is in the one with most. `offsets` has the start of each word.
    """
    segment = tagged.segment
    for definition in tagged.definitions:
        if any(definition.key in lexicon.senses[part.key].defined_as for part in query.whole):
            return opening_time(segment, definition), definition.mention
    words = lexicon.folded_words(segment.text)
    matches = {
        part: [offsets[at] for at in _marked(words, lexicon.senses[part.key].marks)]
        for part in query.parts
    }
    stops = [stop.end() for stop in SENTENCE_END.finditer(segment.text)]
    weights = [0.0] * (len(stops) + 1)
    for part, own in matches.items():
        for sentence in {bisect_right(stops, offset) for offset in own}:
            weights[sentence] += part.weight

    def first_with(share: float) -> int:
        least = share * max(weights)
        every = chain(*matches.values())
        return min((at for at in every if weights[bisect_right(stops, at)] >= least), default=0)

    opening = first_with(1 if query.whole else OPENING_SHARE)
    return sentence_time(segment, opening), first_with(1)


def _marked(words: list[str], marks: list[str]) -> list[int]:
    """The places at which one of the marks starts."""
    runs = [mark.split(" ") for mark in set(marks)]
    firsts = {run[0] for run in runs}
    starting = (at for at, word in enumerate(words) if word in firsts)
    return [at for at in starting if any(words[at : at + len(run)] == run for run in runs)]
