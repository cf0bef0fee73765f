"""A portal's own pages and search data, made from the `PortalCourse` of each course."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.json import encode

from lecturesearch import addresses
from lecturesearch.index.joined import joined_lexicon
from lecturesearch.site.dictionary import dictionary_files
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.pages import Page, by_initial
from lecturesearch.site.portal_course import PortalCourse, TermSummary
from lecturesearch.site.render import ELSEWHERE_FILES, elsewhere_url, renderer
from lecturesearch.site.search_data import script
from lecturesearch.site.senses import senses
from lecturesearch.site.shards import Group, search_files
from lecturesearch.site.theme import Theme

_COMPANIONS = 3


class TermInCourse(NamedTuple):
    """A course of a portal, and what it has to say of one key term."""

    group: Group
    summary: TermSummary


class PortalTerm(NamedTuple):
    """One sense of a key term, with the courses that have it, the one that says it most first."""

    key: str
    teachings: list[TermInCourse]
    sense: int  # counted from 1; 0 if the term has no other
    companions: list[str]  # key terms that show which sense it is

    @property
    def term(self) -> str:
        """The term as the first of its courses writes it."""
        return self.teachings[0].summary.term

    @property
    def is_shared(self) -> bool:
        """Whether more than one course has the term in this sense."""
        return len(self.teachings) > 1

    @property
    def url(self) -> str:
        """Its place on the portal's own page if it is shared, and else its course's page."""
        page = addresses.term_url(self.key)
        if not self.is_shared:
            return self.teachings[0].group.root + page
        return f"{page}#sense-{self.sense}" if self.sense else page


def portal_files(
    about: SiteInfo, theme: Theme, courses: Mapping[str, PortalCourse]
) -> dict[str, bytes]:
    """A portal's own pages and search data by address, from its courses by id."""
    grouped = [
        (Group(name, one.about.title, one.part.segments, addresses.course_url(name)), one)
        for name, one in courses.items()
    ]
    terms = _portal_terms(grouped, about.language)
    by_key = defaultdict(list)
    for term in terms:
        by_key[term.key].append(term)
    # A spelling that several courses have keeps its page, even if no two mean the same by it.
    spellings = {
        addresses.term_url(key) if own[0].sense else own[0].url: sorted(own, key=lambda t: t.sense)
        for key, own in by_key.items()
    }
    lexicon = joined_lexicon([course.lexicon for course in courses.values()])
    setup, files = search_files(
        [course.part for course in courses.values()],
        [group for group, _ in grouped],
        lexicon,
        {url: own[0].term for url, own in spellings.items()},
    )
    shared, render = [term for term in terms if term.is_shared], renderer(theme)
    pages: list[Page] = [
        *(
            (url, "portal-term.html", {"senses": own})
            for url, own in spellings.items()
            if own[0].sense or own[0].is_shared
        ),
        ("terms.html", "portal-terms.html", {"letters": by_initial(terms, lambda t: t.term)}),
        ("search.html", "search.html", {"setup": setup}),
        ("404.html", "404.html", {}),
        ("index.html", "portal-home.html", {"courses": grouped, "topics": terms}),
    ]
    rendered = {
        url: render(url, template, course=about, portal=None, **values)
        for url, template, values in pages
    }
    return files | dictionary_files(lexicon.languages) | _elsewhere(shared) | rendered


def _portal_terms(courses: list[tuple[Group, PortalCourse]], language: str) -> list[PortalTerm]:
    """Each sense of each key term, by reciprocal rank fusion: the sum of 1 / (rank + 10)."""
    by_key, prominence = defaultdict(list), {}
    for group, course in courses:
        for rank, summary in enumerate(course.terms):
            prominence[group.root, summary.key] = 1 / (rank + 10)
            by_key[summary.key].append(TermInCourse(group, summary))
    written = {key: own[0].summary.term for key, own in by_key.items()}
    terms = []
    for key, own in by_key.items():
        own.sort(key=lambda one: -one.summary.mentions)
        groups = senses(key, [one.summary.company for one in own], language)
        for number, places in enumerate(groups, start=len(groups) > 1):
            teachings = [own[at] for at in places]
            companions = [written[word] for word in teachings[0].summary.company if word in written]
            terms.append(PortalTerm(key, teachings, number, companions[:_COMPANIONS]))
    return sorted(
        terms,
        key=lambda t: (-sum(prominence[group.root, t.key] for group, _ in t.teachings), t.key),
    )


def _elsewhere(shared: list[PortalTerm]) -> dict[str, bytes]:
    """The files that say which courses share each sense of a term.

    A course's term pages load these, so that no course is rewritten when another changes.
    """
    rows: dict[str, list[object]] = {url: [] for url in ELSEWHERE_FILES}
    for term in shared:
        page = addresses.term_url(term.key)
        courses = [(group.root, group.title, page, *one.taught) for group, one in term.teachings]
        rows[elsewhere_url(term.key)].append((term.key, courses))
    return {url: script(encode(own)) for url, own in rows.items()}
