"""The steps from a course's mentions to its tagged segments and its lexicon."""

from collections.abc import Mapping, Sequence

import numpy as np

from lecturesearch.definitions.find import find_definitions
from lecturesearch.model import Definition, TaggedSegment, Term
from lecturesearch.tagging.lexicon import build_lexicon, senses_of
from lecturesearch.tagging.names import Names
from lecturesearch.tagging.nearness import nearness
from lecturesearch.tagging.presence import Presence
from lecturesearch.tagging.tags import tag
from lecturesearch.tagging.teaching import Teaching
from lecturesearch.terms.aliases import meanings
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text.lexicon import Lexicon

_DEFINED = 600  # of the best candidates, since students look up more than the key terms


class Tagger:
    """Ties the mentions of a course to the segments that teach them.

    The accepted terms of `ranked` are its key terms. `merged` has the key term for each key that is
    filed under another, and `titles` is by lecture id, in teaching order.
    """

    def __init__(
        self,
        mentions: Candidates,
        ranked: Sequence[Term],
        merged: Mapping[str, str],
        titles: Mapping[str, str],
    ) -> None:
        self._mentions, self._ranked, self.corpus = mentions, ranked, mentions.corpus
        meaning = meanings(mentions, merged)
        self.names = Names(mentions, meaning, merged)
        self._term_of = _key_terms_named(self.names.meaning_of, ranked, merged)
        is_key_term = np.array([key in self._term_of for key in mentions.keys], dtype=bool)
        self._definitions = self._find_definitions(meaning)
        self.teaching = Teaching.of(mentions, meaning, is_key_term, titles, self._definitions)
        self._titles = titles

    def presence(self) -> Presence:
        """What each segment has of each name."""
        near = nearness(self.names, self.corpus)
        return Presence.of(self.names, self.teaching, near, self.corpus, self._titles)

    def segments(self) -> list[TaggedSegment]:
        """The segments, with their key terms and the definitions in them.

        A definition is shown only where its term is best taught, so that the two always agree.
        """
        tagged = tag(self._mentions, self.teaching, self._term_of)
        best = self.teaching.best_segment
        for meaning, number, one in sorted(self._definitions, key=lambda row: -row[2].confidence):
            is_shown = one.is_shown and bool(number == best[meaning])
            tagged[number].definitions.append(one._replace(is_shown=is_shown))
        return tagged

    def lexicon(self) -> Lexicon:
        """All that a query is looked up in."""
        defined = {meaning: one.key for meaning, _, one in self._definitions}
        senses = senses_of(
            self.names, self.presence().postings(), self.teaching, defined, self.corpus
        )
        return build_lexicon(senses, self.names, self._ranked, self.corpus)

    def _find_definitions(self, meaning: Ints) -> list[tuple[int, int, Definition]]:
        """Each definition, after its meaning and its segment."""
        likely = {term.key: term.key for term in self._ranked[:_DEFINED]} | self._term_of
        meaning_of = {
            likely[key]: own for key, own in self.names.meaning_of.items() if key in likely
        }
        found = find_definitions(self._mentions, meaning, likely)
        return [(meaning_of[key], *one) for key, own in found.items() for one in own]


def _key_terms_named(
    meaning_of: Mapping[str, int], ranked: Sequence[Term], merged: Mapping[str, str]
) -> dict[str, str]:
    """The key term that each key names, be it as itself, an acronym or another spelling."""
    term_of = {term.key: term.key for term in ranked if term.accepted} | dict(merged)
    named = {own: term_of[key] for key, own in meaning_of.items() if key in term_of}
    return {key: named[own] for key, own in meaning_of.items() if own in named} | term_of
