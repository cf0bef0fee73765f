"""The steps from a course's mentions to its tagged segments and its lexicon."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from lecturesearch.definitions.find import find_definitions
from lecturesearch.model import TaggedSegment, Term
from lecturesearch.tagging.lexicon import build_lexicon, senses_of
from lecturesearch.tagging.names import Names
from lecturesearch.tagging.presence import Presence
from lecturesearch.tagging.tags import tag
from lecturesearch.tagging.teaching import Teaching
from lecturesearch.terms.aliases import meanings
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text.lexicon import Lexicon

_DEFINED = 800  # of the best candidates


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
        self._mentions, self._ranked, self._titles = mentions, ranked, titles
        self.corpus = mentions.corpus
        self._term_of = {term.key: term.key for term in ranked if term.accepted} | dict(merged)
        meaning = meanings(mentions, merged)
        # An acronym, or another spelling, is tagged as the key term that it stands for.
        pairs = list(zip(mentions.keys, meaning.tolist(), strict=True))
        named = {own: self._term_of[key] for key, own in pairs if key in self._term_of}
        self._term_of = {key: named[own] for key, own in pairs if own in named} | self._term_of
        is_key_term = np.array([key in self._term_of for key in mentions.keys], dtype=bool)
        self.names = Names(mentions, meaning, merged)
        # Students also look up candidates that fall short of being key terms.
        likely = {term.key: term.key for term in ranked[:_DEFINED]} | self._term_of
        meaning_of = {
            likely[key]: own for key, own in self.names.meaning_of.items() if key in likely
        }
        self._definitions = [
            (meaning_of[key], number, definition)
            for key, own in find_definitions(mentions, meaning, likely).items()
            for number, definition in own
        ]
        self.teaching = Teaching.of(mentions, meaning, is_key_term, titles, self._definitions)

    @cached_property
    def presence(self) -> Presence:
        """What each segment has of each name."""
        return Presence.of(self.names, self.teaching, self.corpus, self._titles)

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
            self.names, self.presence.postings(), self.teaching, defined, self.corpus
        )
        return build_lexicon(senses, self.names, self._ranked, self.corpus)
