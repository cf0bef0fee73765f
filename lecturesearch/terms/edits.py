"""An instructor's corrections to the key terms, by key."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from lecturesearch.model import Term
from lecturesearch.text.tokens import is_within


class Edits(NamedTuple):
    """The terms that an instructor has pinned, banned, renamed, merged or defined."""

    pinned: frozenset[str] = frozenset()
    banned: frozenset[str] = frozenset()
    filed_under: Mapping[str, str] = {}  # the term that a renamed or merged key now is
    names: Mapping[str, str] = {}  # of those terms
    definitions: Mapping[str, str] = {}  # one under a second name is for that name's term

    def applied(self, ranked: list[Term]) -> list[Term]:
        """The ranked terms once edited. A merged term stands where the best of its members did."""
        groups: dict[str, list[Term]] = defaultdict(list)
        for term in ranked:
            if term.key not in self.banned:
                groups[self.filed_under.get(term.key, term.key)].append(term)
        return [
            best._replace(key=key, term=self.names[key], mentions=joint_mentions([best, *rest]))
            if key in self.names
            else best
            for key, (best, *rest) in groups.items()
        ]


def joint_mentions(members: list[Term]) -> int:
    """A merged term's mentions. Those of "price elasticity" are among those of "elasticity"."""
    return sum(
        term.mentions
        for term in members
        if not any(other != term and is_within(other.key, term.key) for other in members)
    )
