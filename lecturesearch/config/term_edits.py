"""Turn the settings' bans, pins, names and definitions into keys of this course."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from lecturesearch.config.mistakes import mistake, suggestion
from lecturesearch.config.settings import Settings
from lecturesearch.model import LONGEST_TERM, Problem
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.edits import Edits
from lecturesearch.terms.namesakes import namesakes
from lecturesearch.text.tokens import is_within


def resolve_edits(settings: Settings, corpus: Corpus) -> tuple[Edits, list[Problem]]:
    """The settings' corrections by term key, and a problem for each that cannot be applied."""
    key = corpus.language.key
    problems: list[Problem] = []
    filed_under: dict[str, str] = {}
    names: dict[str, str] = {}

    def is_said(spelling: str) -> bool:
        return bool(corpus.places_of(key(spelling)).any())

    def said(setting: str, spellings: Sequence[str]) -> list[str]:
        found = [one for one in spellings if key(one) in names or is_said(one)]
        problems.extend(
            mistake(setting, _unsaid(one, corpus)) for one in spellings if one not in found
        )
        return list(map(key, found))

    @cache
    def namesake_groups() -> list[set[str]]:
        named = chain(settings.pin, settings.define, *settings.rename.items(), settings.merge)
        candidates = Candidates.of(corpus, set(map(key, chain(named, *settings.merge.values()))))
        return [{candidates.keys[one] for one in group} for group in namesakes(candidates)]

    def all_names(term: str) -> set[str]:
        return next((group for group in namesake_groups() if term in group), {term})

    groups = []
    merged = [{key(one) for one in (name, *others)} for name, others in settings.merge.items()]
    for old, new in settings.rename.items():
        is_completed = is_within(key(old), key(new))  # "Hadley" as "Hadley cell"
        is_merged = any({key(old), key(new)} <= members for members in merged)
        if is_said(new) and not (is_completed or is_merged or key(new) in all_names(key(old))):
            advice = f"choose another name, or make them one with {new!r} = [{old!r}] under [merge]"
            problems.append(mistake("rename", f"{new!r} is said too; {advice}"))
        else:
            groups.append(("rename", new, [old]))
    groups += [("merge", name, list(others)) for name, others in settings.merge.items()]
    for setting, name, others in groups:
        if members := ([key(name)] if is_said(name) else []) + said(setting, others):
            # "A" = ["b"] after "a" = "A" adds to that term, by either of its names.
            term = filed_under.get(key(name), key(name))
            names.setdefault(term, name)
            for member, earlier in filed_under.items():
                filed_under[member] = term if earlier in members else earlier
            filed_under |= dict.fromkeys(members, term)

    pinned = set(said("pin", settings.pin)) - names.keys() | filed_under.keys()
    definitions: dict[str, str] = {}
    defined = set()
    for spelling, definition in settings.define.items():
        if said("define", [spelling]):
            term = filed_under.get(key(spelling), key(spelling))
            if definitions.setdefault(term, definition) != definition:
                problems.append(mistake("define", f"{spelling!r} is defined already; remove one"))
            defined |= {key(spelling)} - names.keys()
    for one in defined:
        # A pin would put the term under this name, so it is for names that must stand alone.
        terms = {filed_under.get(name, name) for name in all_names(one)}
        if len(terms) == 1 or len(terms & definitions.keys()) > 1:
            pinned.add(one)
    banned = set(said("ban", settings.ban))
    banned |= {member for member, term in filed_under.items() if term in banned}
    for both in sorted(banned & (pinned | defined)):
        problems.append(mistake("ban", f"{both!r} is also pinned, named or defined; remove one"))
    wanted = (pinned | defined) - banned
    banned = banned.union(*(group for group in map(all_names, banned) if group.isdisjoint(wanted)))
    names = {term: names[term] for term in filed_under.values()}
    return Edits(
        frozenset(pinned - banned), frozenset(banned), filed_under, names, definitions
    ), problems


def _unsaid(spelling: str, corpus: Corpus) -> str:
    key = corpus.language.key(spelling)
    if len(key.split()) > LONGEST_TERM:
        return f"{spelling!r} has over {LONGEST_TERM} words; take a part of it, and rename that"
    advice = suggestion(key, Candidates.of(corpus).keys, "spell it as the transcript does")
    return f"{spelling!r} is never said; {advice}"
