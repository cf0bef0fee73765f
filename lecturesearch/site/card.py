"""What a portal knows of one of its courses. It is kept, so that only a changed one is redone."""

from typing import Any, NamedTuple, Self

from lecturesearch.model import Lexicon
from lecturesearch.site.export import Part
from lecturesearch.site.render import About


class Taught(NamedTuple):
    key: str
    term: str
    mentions: int
    definition: str
    label: str  # of the moment where it is mainly taught
    url: str  # of that moment, within the course's site


class Card(NamedTuple):
    about: About
    seconds: float
    terms: list[Taught]  # best first
    part: Part
    lists: Lexicon

    @classmethod
    def from_json(cls, saved: list[Any]) -> Self:
        about, seconds, terms, part, lists = saved
        lexicon = Lexicon.from_json(lists)
        return cls(About(*about), seconds, list(map(Taught._make, terms)), Part(*part), lexicon)
