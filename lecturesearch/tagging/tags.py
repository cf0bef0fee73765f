"""Tag every segment with its key terms and its other searchable words, all weighted."""

from collections.abc import Mapping

import numpy as np

from lecturesearch.model import Mention, TaggedSegment
from lecturesearch.tagging.teaching import teaching
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates

# Whole numbers add up alike in Python and in the browser.
_WEIGHT_UNIT = 100


def tag(
    mentions: Candidates, meaning: Ints, term_of: Mapping[str, str], titles: Mapping[str, str]
) -> list[TaggedSegment]:
    """A weight is how well the segment teaches the thing, times how rare the thing is.

    `term_of` gives the key term for each key that is a mention of one.
    """
    corpus, keys = mentions.corpus, mentions.keys
    tagged = [TaggedSegment(*numbered, {}, [], {}) for numbered in enumerate(corpus.segments)]
    if not keys:
        return tagged
    is_key_term = np.array([key in term_of for key in keys])

    taught, defining = teaching(mentions, meaning=meaning, is_key_term=is_key_term, titles=titles)
    spread = np.bincount(meaning, np.diff(mentions.by_segment.indptr))
    rarity = np.log1p(len(tagged) / spread)[meaning[mentions.candidate]]
    weights = np.ceil(_WEIGHT_UNIT * rarity * np.sqrt(taught)).astype(int)
    columns = (mentions.candidate, corpus.segment[mentions.position], weights)
    for thing, segment, weight in zip(*(column.tolist() for column in columns), strict=True):
        if term := term_of.get(key := keys[thing]):
            tagged[segment].weights[term] = weight
        if term != key:
            tagged[segment].other_weights[key] = weight

    chosen = np.flatnonzero(is_key_term[mentions.candidate])
    chosen = chosen[np.lexsort((-mentions.last_word[chosen], mentions.position[chosen]))]
    first, last = mentions.position[chosen], mentions.last_word[chosen]
    rows = [
        corpus.segment[first],
        corpus.start[first],
        corpus.end[last],
        mentions.candidate[chosen],
        defining[chosen],
    ]
    for segment, start, end, thing, defines in np.column_stack(rows).tolist():
        tagged[segment].mentions.append(Mention(start, end, term_of[keys[thing]], bool(defines)))
    return tagged
