"""The weights of the signs of teaching and presence, from benchmarks/fit_search.py."""

LECTURE = {
    "in_lecture": 0.33,
    "cued": 0.62,
    "stay": 0.28,
    "taught_before": -1.36,
    "on_topic": 0.71,
    "title": 1.15,
    "defined": 1.27,
}

MOMENT = {
    "said": 0.52,
    "stay": 0.78,
    "said_before": -0.67,
    "cued": 0.39,
    "defined": 2.62,
    "signpost": -0.05,
    "announcing": -0.36,
    "naming": 0.18,
    "opening": 0.13,
}

PRESENCE = {
    "said": -0.14,
    "relative": -1.02,
    "near": -1.83,
    "title": 1.32,
    "earlier": -0.36,
    "signpost": -0.12,
    "announcing": -0.15,
    "naming": 0.2,
    "opening": -0.27,
}
