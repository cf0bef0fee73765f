"""The two models that choose definitions, and the confidence from which one is shown.

Written by benchmarks/fit_definitions.py.
"""

SHOWN_FROM = 0.38

USE_WEIGHTS = {
    "bias": -4.123,
    "cued": 0.942,
    "named": 1.002,
    "asked": 1.119,
    "subject": 0.492,
    "pointed_out": 0.563,
    "second_name": 0.843,
    "modified": -0.516,
    "ends_clause": 0.394,
    "words_before": -0.554,
    "said_before": -0.518,
    "said_in_lecture": -0.351,
    "said_soon": 0.292,
    "plans": -0.451,
    "praise": -0.351,
    "figures": -0.676,
    "conditions": 0.372,
    "arithmetic": 0.511,
    "narrowing": 0.425,
    "length": 0.57,
    "question": -0.724,
    "announced": -0.276,
    "typical": 1.632,
    "typical_before": 0.722,
    "typical_after": 0.192,
}

QUOTE_WEIGHTS = {
    "bias": -5.451,
    "use": 1.477,
    "plans": -0.192,
    "length": 2.16,
    "words": -0.031,
    "before": -0.232,
    "after": -0.077,
    "around": 0.264,
}
