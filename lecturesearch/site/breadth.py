"""Which key terms say too little to name a chapter, or to be what another term builds on."""

import math
from collections import Counter, defaultdict

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.site.usage import is_everyday

_STRETCHES = 20
_THROUGHOUT = 11  # stretches


def ubiquitous_terms(course: TaggedCourse) -> set[str]:
    """The keys of the single words that are said all through the course.

    Cut into twenty stretches, it has such a word as evenly, by entropy, as if in eleven alike.
    """
    stretches, size = defaultdict(list), len(course)
    for one in course.segments:
        for key in one.weights:
            stretches[key].append(one.number * _STRETCHES // size)

    def evenness(own: list[int]) -> float:
        shares = (count / len(own) for count in Counter(own).values())
        return math.exp(-sum(share * math.log(share) for share in shares))

    return {key for key, own in stretches.items() if " " not in key and evenness(own) > _THROUGHOUT}


def vague_terms(course: TaggedCourse, ubiquitous: set[str]) -> set[str]:
    """The keys of lone letters, such as "n", and of `ubiquitous` everyday words, as "number"."""
    return {
        key
        for key, term in course.terms.items()
        if (len(term.term) == 1 and term.term.lower() != term.term.upper())
        or (key in ubiquitous and is_everyday(term.term.casefold(), course.language))
    }
