"""KeyBERT's term quality: MiniLM, the top five phrases of each 200-word window, scores summed."""

import tempfile
from collections import Counter

import numpy as np
from keybert import KeyBERT
from labelled import labelled
from shared import Shared, print_table

from lecturesearch import Course

WINDOW = 200


def key_terms(model, lectures, longest):
    windows = []
    for lecture in lectures:
        words = " ".join(cue.text for cue in lecture.cues).split()
        windows += [" ".join(words[at : at + WINDOW]) for at in range(0, len(words), WINDOW)]
    totals = Counter()
    for phrases in model.extract_keywords(windows, keyphrase_ngram_range=(1, longest), min_df=2):
        totals.update(dict(phrases))
    return [phrase for phrase, _ in totals.most_common()]


def compare(shared, model, courses):
    rows = []
    for course in courses:
        with tempfile.TemporaryDirectory() as state:
            lectures = Course(course / "lectures", state=state).lectures()
        scores = (shared.score(course, key_terms(model, lectures, longest)) for longest in (1, 2))
        rows.append([course.name, *(figure for pair in scores for figure in pair)])
    mean = ["mean", *np.mean([row[1:] for row in rows], axis=0)]
    print_table(["KeyBERT", "Words F", "P@50", "Words and pairs F", "P@50"], [*rows, mean])


def main():
    shared, model = Shared(__doc__), KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    for courses in labelled(shared):
        compare(shared, model, courses)


if __name__ == "__main__":
    main()
