"""Give each key term the other names that the course has for it."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import chain

from lecturesearch.model import Term
from lecturesearch.terms.aliases import closed_up
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.edits import Edits
from lecturesearch.terms.spelling import usual_spellings

_MERE_VARIANT = 0.75  # how alike in their letters two forms of one name are


def second_names(
    ranked: Sequence[Term], candidates: Candidates, namesakes: Sequence[Sequence[int]], edits: Edits
) -> dict[str, list[Term]]:
    """By key, the other names of those key terms in `ranked` that have any, best first.

    A name that is a key term itself, or that the instructor has banned, is no other term's.
    """
    place = {term.key: at for at, term in enumerate(ranked)}
    names: dict[str, list[Term]] = {}
    for group in namesakes:
        keys = {edits.filed_under.get(key := candidates.keys[one], key) for one in group}
        members = [ranked[at] for at in sorted(place[key] for key in keys & place.keys())]
        others = [term for term in members if not term.accepted]
        if others and members[0].accepted:
            names.setdefault(members[0].key, []).extend(others)
    return names


def with_merged(
    names: Mapping[str, Sequence[Term]],
    candidates: Candidates,
    namesakes: Sequence[Sequence[int]],
    edits: Edits,
) -> dict[str, list[Term]]:
    """The `names`, and those namesakes that a rename or a merge has taken out of the ranking."""
    every = {key: [*others] for key, others in names.items()}
    spellings = usual_spellings(candidates) if edits.filed_under else []
    for one in chain(*namesakes):
        key, mentions = candidates.keys[one], int(candidates.frequency[one])
        if (term := edits.filed_under.get(key, key)) != key and key not in edits.banned:
            every.setdefault(term, []).append(Term(key, spellings[one], 0, mentions, False))
    return every


def filed_under(names: Mapping[str, Sequence[Term]]) -> dict[str, str]:
    """The key of the term that each name belongs to, a term's own name included."""
    return {name: key for key in names for name in (key, *(term.key for term in names[key]))}


def also_called(names: Mapping[str, Sequence[Term]]) -> dict[str, list[str]]:
    """By key, the names that are worth showing: "BFS", but no misspelling or other word form."""
    shown = {}
    for key, others in names.items():
        distinct = {key: ""}
        for other in others:
            if not any(_is_variant(other.key, earlier) for earlier in distinct):
                distinct[other.key] = other.term
        if len(distinct) > 1:
            shown[key] = [*distinct.values()][1:]
    return shown


def _is_variant(key: str, other: str) -> bool:
    return SequenceMatcher(None, closed_up(key), closed_up(other)).ratio() >= _MERE_VARIANT
