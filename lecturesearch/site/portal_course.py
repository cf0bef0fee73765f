"""What a portal knows of one of its courses. It is kept, so that only a changed one is redone."""

from typing import Any, NamedTuple, Self

from lecturesearch.site.render import SiteInfo
from lecturesearch.site.search_data import Part
from lecturesearch.text.lexicon import Lexicon


class Taught(NamedTuple):
    key: str
    term: str
    mentions: int
    definition: str
    label: str  # of the moment where it is mainly taught
    url: str  # of that moment, within the course's site


class PortalCourse(NamedTuple):
    about: SiteInfo
    seconds: float
    terms: list[Taught]  # best first
    part: Part
    lists: Lexicon

    @classmethod
    def from_json(cls, saved: list[Any]) -> Self:
        about, seconds, terms, part, lists = saved
        lexicon = Lexicon.from_json(lists)
        return cls(SiteInfo(*about), seconds, list(map(Taught._make, terms)), Part(*part), lexicon)
