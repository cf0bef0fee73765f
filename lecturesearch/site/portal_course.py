"""What a portal knows of one of its courses. It is kept, so that only a changed one is redone."""

from typing import NamedTuple

from lecturesearch.site.info import SiteInfo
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
