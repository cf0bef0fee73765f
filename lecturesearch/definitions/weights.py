"""The two models that choose definitions, and the confidence from which one is shown.

Written by benchmarks/fit_definitions.py.
"""

SHOWN_FROM = 0.4

USE_WEIGHTS = {
    "bias": -4.118,
    "cued": 0.89,
    "named": 1.044,
    "asked": 1.117,
    "subject": 0.49,
    "pointed_out": 0.568,
    "second_name": 0.826,
    "modified": -0.502,
    "ends_clause": 0.394,
    "words_before": -0.558,
    "said_before": -0.517,
    "said_in_lecture": -0.351,
    "said_soon": 0.292,
    "plans": -0.448,
    "praise": -0.354,
    "figures": -0.674,
    "conditions": 0.368,
    "arithmetic": 0.513,
    "narrowing": 0.429,
    "length": 0.57,
    "question": -0.717,
    "announced": -0.262,
    "typical": 1.637,
    "typical_before": 0.718,
    "typical_after": 0.19,
}

QUOTE_WEIGHTS = {
    "bias": -5.336,
    "use": 1.492,
    "plans": -0.193,
    "length": 2.128,
    "words": -0.03,
    "before": -0.224,
    "after": -0.094,
    "around": 0.259,
}
