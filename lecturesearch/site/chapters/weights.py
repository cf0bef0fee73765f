"""The fitted numbers by which chapters are cut and named.

Written by benchmarks/chapters.py.
"""

from lecturesearch.site.chapters.topics import Urn

URN = Urn(copies=0.5, cost=10)
NAMING = {
    "segments": 0.76,
    "share_of_course": 0.21,
    "taught": 1.68,
    "rank": -1.34,
    "is_phrase": 0.24,
    "opens": 0.66,
}
