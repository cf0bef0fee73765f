"""The weight of each sign of teaching and of presence. Written by benchmarks/fit_search.py."""

TEACHING = {
    "said": 0.92,
    "stay": 0.75,
    "in_lecture": -0.51,
    "taught_before": -1.55,
    "said_before": -1.04,
    "definition": 1.36,
    "quoted": 2,
    "on_topic": 0.52,
    "title": 0.77,
    "signpost": -0.16,
    "announcing": -0.42,
    "naming": 0.26,
    "opening": 0.29,
}
PRESENCE = {
    "said": -0.52,
    "relative": -1.11,
    "near": -1.24,
    "title": 0.92,
    "earlier": -0.35,
    "teaching": 0.13,
    "signpost": -0.17,
    "announcing": -0.18,
    "naming": 0.22,
    "opening": -0.5,
}
