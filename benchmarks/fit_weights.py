"""Fit the first stage's weights, and score the default method with each course left out.

Rewrites lecturesearch/terms/weights.py with the fit to all the courses.
"""

import random
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
from fit_network import GLOSSARY, INDEX, Example, fit
from labelled import labelled
from shared import Shared, print_table

from lecturesearch import Course
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import silent
from lecturesearch.terms import two_stage, weights
from lecturesearch.terms.spelling import usual_spellings

HEADER = '''"""The weights of the default method's first stage, as `network.Weights` describes them.

They are in hundredths for each standard deviation of a sign. Written by benchmarks/fit_weights.py.
"""

'''
TRIALS = 5
KINDS = {"courses": GLOSSARY, "more-courses": INDEX}  # of their lists, by folder


def lectures_in(folder):
    with tempfile.TemporaryDirectory() as state:
        return Course(folder, state=state).lectures()


def dataset_of(lectures):
    return Analysis(lectures, {}, "en", silent).dataset


def prepare(shared, course, lectures):
    dataset = dataset_of(lectures)
    gold = {shared.scorer.key(form) for line in shared.gold(course) for form in line.split(" | ")}
    is_gold = [shared.scorer.key(term) in gold for term in usual_spellings(dataset.candidates)]
    return Example(dataset, np.array(is_gold), KINDS[course.parent.name])


def ranked(dataset, fitted):
    return [term.term for term in two_stage.rank(dataset, fitted).terms()]


def quality(shared, course, dataset, fitted):
    """Without the second stage, with it, and with it but without the lectures' titles."""
    scores = two_stage.first_stage(dataset, fitted).scores
    first_alone = two_stage.corrected(dataset, scores - scores.max()).terms()
    yield from shared.score(course, [term.term for term in first_alone])
    for variant in (dataset, replace(dataset, titles=[])):
        yield from shared.score(course, ranked(variant, fitted))


def steadiness(lectures, dataset, fitted):
    """The mean and the least of the top 100 that are kept, by other seeds and by fewer lectures."""

    def top(dataset):
        return {term.key for term in two_stage.rank(dataset, fitted).terms()[:100]}

    usual = top(dataset)
    longest = max(lectures, key=lambda lecture: len(lecture.cues))
    dropped = [longest, *random.Random(0).sample(lectures, TRIALS - 1)]
    for variants in (
        (replace(dataset, seed=seed) for seed in range(1, TRIALS + 1)),
        (dataset_of([one for one in lectures if one is not gone]) for gone in dropped),
    ):
        kept = [len(usual & top(variant)) for variant in variants]
        yield from (float(mean(kept)), min(kept))


def recognised(shared, course, lectures, fitted):
    """On the lectures that have both transcripts."""
    heard = lectures_in(course / "lectures_asr")
    manual = [one for one in lectures if one.id in {other.id for other in heard}]
    for version in (manual, heard):
        yield from shared.score(course, ranked(dataset_of(version), fitted))


def print_with_mean(header, rows):
    means = np.mean([row[1:] for row in rows], axis=0)
    print_table(["Left out", *header], [*rows, ["mean", *means]])


def main():
    shared = Shared(__doc__)
    groups = labelled(shared)
    lectures = {course: lectures_in(course / "lectures") for group in groups for course in group}
    examples = {course: prepare(shared, course, lectures[course]) for course in lectures}
    steady, heard = [], []
    for group in groups:
        scores = []
        for course in group:
            fitted = fit([example for other, example in examples.items() if other != course])
            dataset = examples[course].dataset
            scores.append([course.name, *quality(shared, course, dataset, fitted)])
            steady.append([course.name, *steadiness(lectures[course], dataset, fitted)])
            if (course / "lectures_asr").is_dir():
                heard.append([course.name, *recognised(shared, course, lectures[course], fitted)])
        print_with_mean(
            ["First stage F", "P@50", "Both stages F", "P@50", "No titles F", "P@50"], scores
        )
    print_with_mean(["Another seed", "Worst", "A lecture fewer", "Worst"], steady)
    print_table(["Left out", "Manual F", "P@50", "Recognised F", "P@50"], heard)
    write(fit(list(examples.values())))


def write(fitted):
    lines = [f'    "{name}": {tuple(row)},\n' for name, row in fitted.items()]
    Path(weights.__file__).write_text(f"{HEADER}WEIGHTS = {{\n{''.join(lines)}}}\n")


if __name__ == "__main__":
    main()
