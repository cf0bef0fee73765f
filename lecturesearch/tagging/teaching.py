"""How well each segment teaches each thing that it mentions.

An explanation is where a lecturer first stays on something, often with a definition, in a lecture
that is largely about it. A preview, a recap or an aside has the words but none of that.
"""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from lecturesearch.terms import cues
from lecturesearch.terms.arrays import Flags, Floats, Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text import english

# Each is a power of its measure, or for a yes-or-no sign the log of the factor it brings.
WEIGHTS = {
    "stay": 1.0,
    "in_lecture": 0.6,
    "taught_before": -1.0,
    "said_before": -0.3,
    "definition": 0.5,
    "title": 0.7,
    "signpost": -0.5,
}
_PART_OF_LONGER_TERM = 0.4  # what "marginal cost" counts as a mention of "cost"
_STAY = 8  # segments
_FADE = 0.8


def teaching(
    mentions: Candidates, is_key_term: Flags, titles: Mapping[str, str]
) -> sparse.csr_array:
    """A matrix of mentioned things by segments, scaled so that each thing's best segment has 1.

    `titles` holds the lectures' titles by id.
    """
    corpus, cells = mentions.corpus, mentions.by_segment
    thing, segment = cells.tocoo().coords
    # Mentions and cells are both ordered by thing and then by time.
    cell = np.repeat(np.arange(cells.nnz), cells.data.astype(int))
    whole = ~mentions.inside_longer(is_key_term)
    count = np.bincount(cell, np.where(whole, 1, _PART_OF_LONGER_TERM))
    defines = whole & (cues.is_named(mentions) | cues.is_defined(mentions))

    lecture = corpus.lecture[np.searchsorted(corpus.segment, segment)]
    opens_visit = (np.diff(thing, prepend=-1) != 0) | (np.diff(lecture, prepend=-1) != 0)
    visit = np.cumsum(opens_visit) - 1  # one thing in one lecture
    presence = 2 * count / (count + 1)
    in_lecture = np.bincount(visit, presence).astype(float)
    visitor = thing[opens_visit]

    signs = {
        "stay": np.log(_stay(presence, segment, visit)),
        "in_lecture": np.log(in_lecture)[visit],
        "taught_before": np.log1p(_before(in_lecture**2, visitor) ** 0.5 / in_lecture)[visit],
        "said_before": np.log1p(_before(presence, visit)),
        "definition": np.bincount(cell, defines) > 0,
        "title": _in_title(mentions, visitor, segment[opens_visit], titles)[visit],
        "signpost": np.array([english.is_signpost(s.text) for s in corpus.segments])[segment],
    }
    score = sum(WEIGHTS[name] * sign for name, sign in signs.items())
    best = np.maximum.reduceat(score, cells.indptr[:-1])
    return sparse.csr_array((np.exp(score - best[thing]), cells.indices, cells.indptr), cells.shape)


def _stay(presence: Floats, segment: Ints, visit: Ints) -> Floats:
    """Presence here and in the segments that follow, so that it peaks where a stretch begins."""
    stay = presence.copy()
    for step in range(1, _STAY):
        gap = segment[step:] - segment[:-step]
        near = (visit[step:] == visit[:-step]) & (gap < _STAY)
        stay[:-step][near] += presence[step:][near] * _FADE ** gap[near]
    return stay


def _before(values: Floats, group: Ints) -> Floats:
    """The sum of the earlier values of the same group. `group` is sorted."""
    running = np.cumsum(values) - values
    return (running - running[np.searchsorted(group, group)]).clip(0)


def _in_title(mentions: Candidates, thing: Ints, segment: Ints, titles: Mapping[str, str]) -> Flags:
    keyed = {lecture: f" {english.key(title)} " for lecture, title in titles.items()}
    title_at = [keyed.get(segment.lecture, "") for segment in mentions.corpus.segments]
    keys = [f" {key} " for key in mentions.keys]
    pairs = zip(thing.tolist(), segment.tolist(), strict=True)
    return np.array([keys[i] in title_at[at] for i, at in pairs], dtype=bool)
