"""Find terms that were chosen elsewhere, of any length and with any punctuation of their own."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus

_BREAK = re.compile(r"[.,;:?!()]")


def mentions_of(terms: Mapping[str, str], corpus: Corpus) -> Candidates:
    """Every mention of the `terms`, which are spellings by key.

    A mention may span only the punctuation that its term has: "E. coli" may span a full stop, and
    "dew point" may not.
    """
    said = [corpus.lemmas[lemma] for lemma in corpus.lemma.tolist()]
    places = defaultdict(list)
    for position, lemma in enumerate(said):
        places[lemma].append(position)

    candidate: list[int] = []
    positions: list[int] = []
    lengths: list[int] = []
    for key, spelling in terms.items():
        lemmas = key.split()
        found = [at for at in places[lemmas[0]] if said[at : at + len(lemmas)] == lemmas]
        if not found:
            continue
        first = np.array(found, dtype=int)
        last = first + len(lemmas) - 1
        whole = [
            at
            for at, end, written in zip(found, last, corpus.written(first, last), strict=True)
            if corpus.segment[at] == corpus.segment[end]
            and set(_BREAK.findall(written)) <= set(spelling)
        ]
        if whole:
            candidate += [len(lengths)] * len(whole)
            positions += whole
            lengths.append(len(lemmas))
    return Candidates(
        corpus, *(np.array(row, dtype=int) for row in (candidate, positions, lengths))
    )
