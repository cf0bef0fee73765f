"""The fitted numbers by which chapters are cut and named.

Written by benchmarks/chapters.py.
"""

from lecturesearch.site.chapters.topics import Urn

URN = Urn(copies=0.5, cost=10)
NAMING = {
    "segments": 0.76,
    "share_of_course": 0.12,
    "taught": 1.99,
    "rank": -1.17,
    "is_phrase": 0.59,
    "opens": 0.66,
}
