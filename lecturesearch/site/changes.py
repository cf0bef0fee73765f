"""Which lectures a build adds to a site, and which it removes."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from lecturesearch.model import LectureStatus


class Changes(NamedTuple):
    """The lectures that are newly published, and the title of each removed one by its address."""

    published: list[LectureStatus]
    removed: dict[str, str]

    @classmethod
    def between(
        cls,
        before: Mapping[str, str],
        after: Collection[str],
        lectures: Mapping[str, LectureStatus],
    ) -> "Changes":
        """The changes between two sets of page addresses; `before` has the old titles."""
        return cls(
            [one for page, one in lectures.items() if page in after and page not in before],
            {page: before[page] for page in sorted(before) if page not in after},
        )

    def lines(self, publish: str = "Published", remove: str = "Removed") -> Iterator[str]:
        """A line of text for each lecture, which opens with the verb `publish` or `remove`."""
        for one in self.published:
            yield f"{publish}: {one.title} ({', '.join(one.used_files)})"
        yield from (f"{remove}: {title} ({page})" for page, title in self.removed.items())
