"""A portal's own pages and search data, made from the `PortalCourse` of each course."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.json import encode

from lecturesearch import addresses
from lecturesearch.index.joined import joined_lexicon
from lecturesearch.site.dictionary import dictionary_files
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.pages import Page, by_initial
from lecturesearch.site.portal_course import PortalCourse, TermSummary
from lecturesearch.site.render import ELSEWHERE_FILES, elsewhere_url, renderer
from lecturesearch.site.search_data import script
from lecturesearch.site.senses import kinship, senses
from lecturesearch.site.shards import Group, search_files
from lecturesearch.site.theme import Theme

_COMPANIONS = 3


class TermInCourse(NamedTuple):
    """A course of a portal, and what it has to say of one key term."""

    group: Group
    summary: TermSummary

    @property
    def url(self) -> str:
        """The term's page in that course, from the portal's root."""
        return self.group.root + addresses.term_url(self.summary.key)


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
    def also_called(self) -> list[str]:
        """The other names under which its courses have it."""
        names = {own.key: own.term for _, own in reversed(self.teachings)}
        return [name for name in names.values() if name != self.term]

    @property
    def is_shared(self) -> bool:
        """Whether more than one course has the term in this sense."""
        return len(self.teachings) > 1

    @property
    def url(self) -> str:
        """Its place on the portal's own page if it is shared, and else its course's page."""
        if not self.is_shared:
            return self.teachings[0].url
        page = addresses.term_url(self.key)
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
    names = {url: own[0].term for url, own in spellings.items()}
    for term in terms:  # search suggests a term by each of its names
        names |= {
            one.url: one.summary.term
            for one in term.teachings
            if one.summary.term in term.also_called
        }
    lexicon = joined_lexicon([course.lexicon for course in courses.values()])
    setup, files = search_files(
        [course.part for course in courses.values()],
        [group for group, _ in grouped],
        lexicon,
        names.items(),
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
    place = {group.root: at for at, (group, _) in enumerate(courses)}
    kin = kinship([[term.company for term in course.terms] for _, course in courses])

    def by_sense(key: str, own: list[TermInCourse]) -> list[list[TermInCourse]]:
        own = sorted(own, key=lambda one: -one.summary.mentions)
        places = [place[one.group.root] for one in own]
        kept = [one.summary.company for one in own]
        groups = senses(key, kept, language, kin[np.ix_(places, places)])
        return [[own[at] for at in group] for group in groups]

    _join_second_names(by_key, courses, by_sense)
    terms = []
    for key, own in by_key.items():
        groups = by_sense(key, own)
        for number, teachings in enumerate(groups, start=1):
            companions = [written[word] for word in teachings[0].summary.company if word in written]
            sense = number if len(groups) > 1 else 0
            terms.append(PortalTerm(key, teachings, sense, companions[:_COMPANIONS]))
    return sorted(
        terms,
        key=lambda t: (-sum(prominence[g.root, own.key] for g, own in t.teachings), t.key),
    )


def _join_second_names(
    by_key: dict[str, list[TermInCourse]],
    courses: list[tuple[Group, PortalCourse]],
    by_sense: Callable[[str, list[TermInCourse]], list[list[TermInCourse]]],
) -> None:
    """File a term of one course alone under its second name, if others mean the same by that."""
    pairs = (
        (key, name, group.root) for group, one in courses for name, key in one.forwards.items()
    )
    # Short keys move first, so that "DAG" is filed under "directed acyclic graph".
    for key, name, root in sorted(pairs, key=lambda pair: (len(pair[0]), pair)):
        own = by_key.get(key, [])
        is_alone = [one.group.root for one in own] == [root]
        if is_alone and name in by_key and own not in by_sense(name, by_key[name] + own):
            by_key[name] += by_key.pop(key)


def _elsewhere(shared: list[PortalTerm]) -> dict[str, bytes]:
    """The files that say which courses share each sense of a term.

    A course's term pages load these, so that no course is rewritten when another changes.
    """
    rows: dict[str, list[object]] = {url: [] for url in ELSEWHERE_FILES}
    for term in shared:
        courses = [
            (group.root, group.title, addresses.term_url(own.key), *own.taught)
            for group, own in term.teachings
        ]
        for key in dict.fromkeys(own.key for _, own in term.teachings):
            rows[elsewhere_url(key)].append((key, courses))
    return {url: script(encode(own)) for url, own in rows.items()}
