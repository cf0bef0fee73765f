import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch.tagging.postings import Postings, spliced
from lecturesearch.text.lexicon import BEST_TEACHING, Sense

SEGMENTS = st.sets(st.integers(0, 200) | st.integers(55_000, 58_000), max_size=6).map(sorted)


def senses_at(places, level=1):
    rows = [(sense, at, 6, level) for sense, own in enumerate(places) for at in own]
    postings = Postings(*np.array(rows, dtype=int).reshape(-1, 4).T)
    return [Sense(1, 1, [], [], *columns) for columns in postings.strings(len(places))]


@given(st.lists(SEGMENTS, max_size=5))
def test_postings_come_back_from_their_strings(places):
    senses = senses_at(places)
    assert [[one.segment for one in sense.postings()] for sense in senses] == places
    assert Postings.of(senses).segment.tolist() == [at for own in places for at in own]
    assert all(sense.gaps.encode() or not own for sense, own in zip(senses, places, strict=True))


def test_a_new_lecture_is_spliced_in_below_the_best_old_place():
    old = dict(zip(["dew", "fog"], senses_at([[0, 2], [1]], BEST_TEACHING), strict=True))
    new = dict(zip(["dew", "hail"], senses_at([[0], [0]], BEST_TEACHING), strict=True))
    senses = spliced(old, new, [np.array([0, -1, 2]), np.array([1])])
    found = {
        key: [(one.segment, one.teaching == 1) for one in own.postings()]
        for key, own in senses.items()
    }
    assert {key: sense.depth for key, sense in senses.items()} == {"dew": 1, "fog": 0, "hail": 1}
    assert found == {"dew": [(0, True), (1, False), (2, True)], "fog": [], "hail": [(1, True)]}
