"""What a portal knows of each course. It is saved, so that only a changed course is redone."""

from typing import NamedTuple

from lecturesearch.site.info import SiteInfo
from lecturesearch.site.search_data import SearchData
from lecturesearch.text.lexicon import Lexicon


class Link(NamedTuple):
    """A moment as a reader sees it, and its address within its course's site."""

    label: str
    url: str


class TermSummary(NamedTuple):
    """What a portal shows of one course's key term."""

    key: str
    term: str
    mentions: int
    definition: str  # empty if it has none
    quoted: Link | None  # where the definition is said, unless it is the instructor's
    taught: Link  # where it is mainly taught
    company: dict[str, float]  # see `senses.companies`


class PortalCourse(NamedTuple):
    """All that a portal's own pages and search need of one course."""

    about: SiteInfo
    seconds: float
    terms: list[TermSummary]  # best first
    part: SearchData  # its share of the portal's search
    lexicon: Lexicon
    forwards: dict[str, str]  # from the key of each second name to its term's
