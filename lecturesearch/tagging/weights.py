"""The weight of each sign of teaching and of presence. Written by benchmarks/fit_search.py."""

LECTURE = dict(stay=0.51, taught_before=-1.49, on_topic=0.83, title=1.49, defined=1.22)
MOMENT = dict(
    said=0.6,
    stay=0.5,
    said_before=-0.7,
    cued=0.6,
    defined=2.5,
    signpost=-0.2,
    announcing=-0.3,
    naming=0.1,
    opening=0,
)
PRESENCE = {
    "said": -0.52,
    "relative": -1.11,
    "near": -1.24,
    "title": 0.92,
    "earlier": -0.35,
    "signpost": -0.17,
    "announcing": -0.18,
    "naming": 0.22,
    "opening": -0.5,
}
