"""What a portal knows of one of its courses. It is kept, so that only a changed one is redone."""

from typing import NamedTuple

from lecturesearch.site.info import SiteInfo
from lecturesearch.site.search_data import SearchData
from lecturesearch.text.lexicon import Lexicon


class TermSummary(NamedTuple):
    key: str
    term: str
    mentions: int
    definition: str
    label: str  # of the moment where it is mainly taught
    url: str  # of that moment, within the course's site


class PortalCourse(NamedTuple):
    about: SiteInfo
    seconds: float
    terms: list[TermSummary]  # best first
    search_data: SearchData
    lexicon: Lexicon
