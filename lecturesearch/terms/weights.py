"""The weight of each sign in `evidence`, per standard deviation.

Written by benchmarks/fit_weights.py.
"""

WEIGHTS = {
    "tcs": 0.12,
    "frequency_in_best_lecture": 0.21,
    "frequency_alone": 0.07,
    "frequency_as_phrase": 0.33,
    "cohesion": 0.36,
    "branching": 0.28,
    "long_phrase": -0.11,
    "ends_clause": 0.17,
    "keyness": 0.39,
    "keyness_as_phrase": -0.23,
    "word_length": 0.23,
    "shortest_word": 0.17,
    "usual_form": 0.17,
    "proper_name": -0.24,
    "not_in_dictionary": -0.18,
    "has_digit": -0.2,
    "classroom_word": -0.23,
    "ends_in_noun": 0.41,
    "opens_with_verb": -0.23,
    "after_determiner": 0.27,
    "after_preposition": 0.11,
    "after_subject": -0.08,
    "named": 0.15,
    "named_at_first": 0.16,
    "stressed_at_first": 0.12,
    "defined": 0.07,
    "talked_about": 0.14,
    "title_words": 0.21,
    "title_phrase": 0.12,
    "amid_jargon": 0.07,
    "amid_anecdote": -0.12,
}
