"""Tell which words of a repeated passage belong to the course's subject, and which are foreign."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lecturesearch.terms.arrays import Flags, Ints
from lecturesearch.terms.corpus import Corpus

_UNCOMMON = -8  # log frequency in general use; commoner words tell nothing
_KEYNESS = 1.5  # log of how much more than others a course uses a word of its subject
_LEAST_ELSEWHERE = 0.35  # of such a word's uses


@dataclass(frozen=True)
class Subject:
    """What the rest of a course says of each word. A repeated passage is no witness for itself."""

    lemma: Ints
    is_native: Flags  # the rest of the course uses it far more than general speech does
    is_foreign: Flags  # it is not native, and is said mostly in repeated passages

    @classmethod
    def of(cls, corpus: Corpus, is_repeated: Flags) -> Self:
        """Sort a corpus's words into native and foreign, given which are in repeated passages."""
        general = np.full(len(corpus.lemmas), -np.inf)
        np.maximum.at(general, corpus.lemma, corpus.general_frequency)
        uses = np.bincount(corpus.lemma, minlength=len(general))
        elsewhere = uses - np.bincount(corpus.lemma[is_repeated], minlength=len(general))
        is_key = elsewhere > len(corpus) * np.exp(general + _KEYNESS)
        is_native = is_key & (elsewhere >= _LEAST_ELSEWHERE * uses)
        is_foreign = ~is_native & (2 * elsewhere < uses)
        is_uncommon = corpus.general_frequency < _UNCOMMON
        return cls(
            corpus.lemma,
            is_native[corpus.lemma] & is_uncommon,
            is_foreign[corpus.lemma] & is_uncommon,
        )

    def native(self, start: int, stop: int) -> int:
        """How many different words of the subject a span has."""
        return self._distinct(self.is_native, slice(start, stop))

    def foreign(self, start: int, stop: int) -> int:
        """How many different foreign words a span has."""
        return self._distinct(self.is_foreign, slice(start, stop))

    def _distinct(self, flags: Flags, span: slice) -> int:
        return len(set(self.lemma[span][flags[span]].tolist()))
