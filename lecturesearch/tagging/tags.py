"""Tag every segment with its key terms and its other searchable words, all weighted."""

from collections.abc import Mapping

import numpy as np

from lecturesearch.model import Mention, TaggedSegment
from lecturesearch.tagging.teaching import teaching
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates

# Whole numbers add up alike in Python and in the browser.
_WEIGHT_UNIT = 100
_DEPTH_UNIT = 30
_BREADTH = 0.1  # the power of its count of segments


def tag(
    mentions: Candidates, meaning: Ints, term_of: Mapping[str, str], titles: Mapping[str, str]
) -> tuple[list[TaggedSegment], dict[str, int]]:
    """The tagged segments, and each key's depth. `term_of` maps keys to the key terms they name.

    A weight is 100 * log(1 + N / n) * sqrt(share), where n of the course's N segments mention the
    thing and share is how well this one teaches it (see `teaching`). A depth is how well the whole
    course teaches it, 30 * sqrt(best) * n^0.1, by which a portal compares courses. Both are rounded
    up.
    """
    corpus, keys = mentions.corpus, mentions.keys
    tagged = [TaggedSegment(*numbered, {}, [], {}) for numbered in enumerate(corpus.segments)]
    if not keys:
        return tagged, {}
    is_key_term = np.array([key in term_of for key in keys])

    taught, defining, best = teaching(
        mentions, meaning=meaning, is_key_term=is_key_term, titles=titles
    )
    spread = np.bincount(meaning, np.diff(mentions.by_segment.indptr))
    rarity = np.log1p(np.count_nonzero(np.bincount(corpus.segment)) / spread)[
        meaning[mentions.candidate]
    ]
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
    at_best = best[meaning] * np.maximum.reduceat(taught, mentions.first_mention)
    depth = np.ceil(_DEPTH_UNIT * np.sqrt(at_best) * spread[meaning] ** _BREADTH).astype(int)
    depths = dict(zip(keys, depth.tolist(), strict=True))
    for key in sorted(term_of.keys() & depths.keys()):
        depths[term_of[key]] = max(depths[key], depths.get(term_of[key], 0))
    return tagged, depths
