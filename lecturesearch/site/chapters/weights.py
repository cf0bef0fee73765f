"""The fitted numbers by which chapters are cut and named.

Written by benchmarks/chapters.py.
"""

from lecturesearch.site.chapters.topics import Urn

URN = Urn(copies=0.5, cost=10)
NAMING = {
    "segments": 0.78,
    "share_of_course": 0.20,
    "taught": 1.73,
    "rank": -1.33,
    "is_phrase": 0.25,
    "opens": 0.66,
}
