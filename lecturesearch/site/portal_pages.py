"""A portal's own pages and search data, made from the `PortalCourse` of each course."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.json import encode

from lecturesearch import addresses
from lecturesearch.index.joined import joined_lexicon
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.pages import Page, by_initial
from lecturesearch.site.portal_course import PortalCourse, TermSummary
from lecturesearch.site.render import ELSEWHERE_FILES, elsewhere_url, renderer
from lecturesearch.site.search_data import script
from lecturesearch.site.shards import Group, search_files
from lecturesearch.site.theme import Theme


class TermInCourse(NamedTuple):
    """A course of a portal, and what it has to say of one key term."""

    group: Group
    summary: TermSummary


class PortalTerm(NamedTuple):
    """A key term of a portal, with the courses that have it, the one that says it most first."""

    key: str
    teachings: list[TermInCourse]

    @property
    def term(self) -> str:
        """The term as the first of its courses writes it."""
        return self.teachings[0].summary.term

    @property
    def is_shared(self) -> bool:
        """Whether more than one course has the term."""
        return len(self.teachings) > 1

    @property
    def url(self) -> str:
        """The term's page: the portal's own if it is shared, and else its course's."""
        root = "" if self.is_shared else self.teachings[0].group.root
        return root + addresses.term_url(self.key)


def portal_files(
    about: SiteInfo, theme: Theme, courses: Mapping[str, PortalCourse]
) -> dict[str, bytes]:
    """A portal's own pages and search data by address, from its courses by id."""
    grouped = [
        (Group(name, one.about.title, one.part.segments, addresses.course_url(name)), one)
        for name, one in courses.items()
    ]
    terms = _portal_terms(grouped)
    setup, files = search_files(
        [course.part for course in courses.values()],
        [group for group, _ in grouped],
        joined_lexicon([course.lexicon for course in courses.values()]),
        {term.url: term.term for term in terms},
    )
    shared, render = [term for term in terms if term.is_shared], renderer(theme)
    pages: list[Page] = [
        *((term.url, "portal-term.html", {"topic": term}) for term in shared),
        ("terms.html", "portal-terms.html", {"letters": by_initial(terms, lambda t: t.term)}),
        ("search.html", "search.html", {"setup": setup}),
        ("404.html", "404.html", {}),
        ("index.html", "portal-home.html", {"courses": grouped, "topics": terms}),
    ]
    rendered = {
        url: render(url, template, course=about, portal=None, **values)
        for url, template, values in pages
    }
    return files | _elsewhere(shared) | rendered


def _portal_terms(courses: list[tuple[Group, PortalCourse]]) -> list[PortalTerm]:
    """All the courses' key terms, by reciprocal rank fusion: the sum of 1 / (rank + 10)."""
    by_key, prominence = defaultdict(list), defaultdict[str, float](float)
    for group, course in courses:
        for rank, summary in enumerate(course.terms):
            prominence[summary.key] += 1 / (rank + 10)
            by_key[summary.key].append(TermInCourse(group, summary))
    terms = [
        PortalTerm(key, sorted(own, key=lambda one: -one.summary.mentions))
        for key, own in by_key.items()
    ]
    return sorted(terms, key=lambda term: (-prominence[term.key], term.key))


def _elsewhere(shared: list[PortalTerm]) -> dict[str, bytes]:
    """The files that say which courses share each term.

    A course's term pages load these, so that no course is rewritten when another changes.
    """
    rows: dict[str, list[object]] = {url: [] for url in ELSEWHERE_FILES}
    for key, courses in shared:
        rows[elsewhere_url(key)] += [
            (key, group.title, group.root, addresses.term_url(key), summary.label, summary.url)
            for group, summary in courses
        ]
    return {url: script(encode(own)) for url, own in rows.items()}
