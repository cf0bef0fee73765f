"""Tag every segment with its key terms, weighted by how well it teaches them."""

from collections.abc import Mapping

import numpy as np

from lecturesearch.model import Mention, TaggedSegment
from lecturesearch.tagging.teaching import Teaching
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text.lexicon import BEST_TEACHING

_WEIGHT_UNIT = 100


def tag(mentions: Candidates, taught: Teaching, term_of: Mapping[str, str]) -> list[TaggedSegment]:
    """The tagged segments. `term_of` maps keys to the key terms that they name.

    A weight is 100 * log(1 + N / n) * the segment's level of teaching as a share of the best,
    rounded up, where n of the course's N segments mention the term.
    """
    corpus, keys = mentions.corpus, mentions.keys
    tagged = [TaggedSegment(*numbered, {}, [], []) for numbered in enumerate(corpus.segments)]
    rarity = np.log1p(len(np.unique(corpus.segment)) / np.bincount(taught.meaning))
    weights = np.ceil(_WEIGHT_UNIT * rarity[taught.meaning] * taught.level / BEST_TEACHING)

    chosen = np.flatnonzero(
        np.array([key in term_of for key in keys], dtype=bool)[mentions.candidate]
    )
    chosen = chosen[np.lexsort((-mentions.last_word[chosen], mentions.position[chosen]))]
    first, last = mentions.position[chosen], mentions.last_word[chosen]
    rows = [
        corpus.segment[first],
        corpus.start[first],
        corpus.end[last],
        mentions.candidate[chosen],
        weights[taught.cell[chosen]].astype(int),
    ]
    for segment, start, end, thing, weight in np.column_stack(rows).tolist():
        term = term_of[keys[thing]]
        tagged[segment].mentions.append(Mention(start, end, term))
        tagged[segment].weights[term] = weight
    return tagged
