"""Answer a query with hits. templates/search/hits.js mirrors this file."""

from collections.abc import Container
from typing import NamedTuple
from unicodedata import normalize

from lecturesearch.errors import UsageError
from lecturesearch.index.hits import Hit, hit
from lecturesearch.index.query import parse
from lecturesearch.index.ranking import GOOD_FIT, rank
from lecturesearch.index.searchable import Searchable


class _Found(NamedTuple):
    hits: list[Hit]
    total: int
    corrected: str | None  # what was searched for, if not what was typed


class Results(_Found):
    """The best hits for a query and how many there are in all, with remarks on them.

    The remarks are no part of the tuple.
    """

    missing: tuple[str, ...] = ()  # the typed words that are not said
    suggested: str | None = None  # another query, if a real word may be a typo

    @property
    def fits(self) -> bool:
        """Whether the best hit has enough of the query to be a likely answer."""
        return bool(self.hits) and self.hits[0].score >= GOOD_FIT


def search(
    index: Searchable, text: str, *, limit: int, lecture: str | None, as_typed: bool
) -> Results:
    """The best `limit` hits for a query, in the whole index or in the lectures that are named."""
    query = parse(text, index.lexicon, as_typed=as_typed)
    allowed = range(len(index)) if lecture is None else _segments_of(lecture, index)
    found, missing = rank(query, index, allowed)
    results = Results(
        [hit(one, query, index) for one in found[:limit]], len(found), query.corrected
    )
    results.missing = tuple(normalize("NFC", word) for word in dict.fromkeys(missing))
    results.suggested = query.suggested
    return results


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
