"""A portal's own pages and search data, made from its courses' cards."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.json import encode

from lecturesearch import addresses
from lecturesearch.index.joined import joined_lists
from lecturesearch.site.info import SiteInfo
from lecturesearch.site.pages import Page, by_initial
from lecturesearch.site.portal_course import PortalCourse, Taught
from lecturesearch.site.render import ELSEWHERE_FILES, elsewhere_url, renderer
from lecturesearch.site.search_data import script
from lecturesearch.site.shards import Group, search_files
from lecturesearch.site.theme import Theme


class Teaching(NamedTuple):
    course: Group
    taught: Taught


class Topic(NamedTuple):
    """A key term, and each course that has it, the one that says it most being first."""

    key: str
    teachings: list[Teaching]

    @property
    def term(self) -> str:
        return self.teachings[0].taught.term

    @property
    def is_shared(self) -> bool:
        return len(self.teachings) > 1

    @property
    def url(self) -> str:
        root = "" if self.is_shared else self.teachings[0].course.root
        return root + addresses.term_url(self.key)


def portal_files(
    about: SiteInfo, theme: Theme, cards: Mapping[str, PortalCourse]
) -> dict[str, bytes]:
    courses = [
        (Group(name, card.about.title, card.part.segments, addresses.course_url(name)), card)
        for name, card in cards.items()
    ]
    topics = _topics(courses)
    setup, files = search_files(
        [card.part for card in cards.values()],
        [course for course, _ in courses],
        joined_lists([card.lists for card in cards.values()]),
        {topic.url: topic.term for topic in topics},
    )
    shared, render = [topic for topic in topics if topic.is_shared], renderer(theme)
    pages: list[Page] = [
        *((topic.url, "portal-term.html", {"topic": topic}) for topic in shared),
        ("terms.html", "portal-terms.html", {"letters": by_initial(topics, lambda t: t.term)}),
        ("search.html", "search.html", {"setup": setup}),
        ("404.html", "404.html", {}),
        ("index.html", "portal-home.html", {"courses": courses, "topics": topics}),
    ]
    rendered = {
        url: render(url, template, course=about, portal=None, **values)
        for url, template, values in pages
    }
    return files | _elsewhere(shared) | rendered


def _topics(courses: list[tuple[Group, PortalCourse]]) -> list[Topic]:
    """Those that rank high in the most courses come first."""
    teachings, prominence = defaultdict(list), defaultdict[str, float](float)
    for course, card in courses:
        for rank, taught in enumerate(card.terms):
            prominence[taught.key] += 1 / (rank + 10)
            teachings[taught.key].append(Teaching(course, taught))
    topics = [
        Topic(key, sorted(own, key=lambda teaching: -teaching.taught.mentions))
        for key, own in teachings.items()
    ]
    return sorted(topics, key=lambda topic: (-prominence[topic.key], topic.key))


def _elsewhere(shared: list[Topic]) -> dict[str, bytes]:
    """A course's term pages load these, so that no course is rewritten when another changes."""
    rows: dict[str, list[object]] = {url: [] for url in ELSEWHERE_FILES}
    for key, teachings in shared:
        rows[elsewhere_url(key)] += [
            (key, course.title, course.root, addresses.term_url(key), taught.label, taught.url)
            for course, taught in teachings
        ]
    return {url: script(encode(own)) for url, own in rows.items()}
