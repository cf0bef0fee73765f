"""The steps from a course's mentions to its tagged segments and its lexicon."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from lecturesearch.definitions.find import find_definitions
from lecturesearch.model import TaggedSegment, Term
from lecturesearch.tagging.lexicon import build_lexicon, senses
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
        is_key_term = np.array([key in self._term_of for key in mentions.keys], dtype=bool)
        self.names = Names(mentions, meaning, merged)
        # Students also look up candidates that fall short of being key terms.
        likely = {term.key: term.key for term in ranked[:_DEFINED]} | self._term_of
        self._definitions = find_definitions(mentions, meaning, likely)
        meaning_of = {
            likely[key]: own for key, own in self.names.meaning_of.items() if key in likely
        }
        quoted = ((meaning_of[key], *one) for key, own in self._definitions.items() for one in own)
        self.teaching = Teaching.of(mentions, meaning, is_key_term, titles, quoted)

    @cached_property
    def presence(self) -> Presence:
        """What each segment has of each name."""
        return Presence.of(self.names, self.teaching, self.corpus, self._titles)

    def segments(self) -> list[TaggedSegment]:
        """The segments, with their key terms and the definitions in them."""
        tagged = tag(self._mentions, self.teaching, self._term_of)
        found = chain(*self._definitions.values())
        for number, definition in sorted(found, key=lambda pair: -pair[1].confidence):
            tagged[number].definitions.append(definition)
        return tagged

    def lexicon(self) -> Lexicon:
        """All that a query is looked up in."""
        own = senses(self.names, self.presence.postings(), self.teaching, self.corpus)
        return build_lexicon(own, self.names, self._ranked, self.corpus)
