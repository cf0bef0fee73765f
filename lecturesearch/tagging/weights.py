"""The weights of the signs of teaching and presence, from benchmarks/fit_search.py."""

LECTURE = {
    "in_lecture": 0.33,
    "cued": 0.63,
    "stay": 0.29,
    "taught_before": -1.37,
    "on_topic": 0.71,
    "title": 1.15,
    "defined": 1.25,
}

MOMENT = {
    "said": 0.6,
    "stay": 0.81,
    "said_before": -0.69,
    "cued": 0.44,
    "defined": 2.48,
    "signpost": -0.06,
    "announcing": -0.36,
    "naming": 0.19,
    "opening": 0.17,
}

PRESENCE = {
    "said": -0.13,
    "relative": -1.11,
    "near": -1.77,
    "title": 1.34,
    "earlier": -0.37,
    "signpost": -0.12,
    "announcing": -0.16,
    "naming": 0.21,
    "opening": -0.24,
}
