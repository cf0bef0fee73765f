"""Fit the first stage's weights, and score the default method with each course left out.

Rewrites lecturesearch/terms/weights.py with the fit to all the courses.
"""

import random
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from shared import Shared, print_table
from sklearn.linear_model import LogisticRegression

from lecturesearch import Course
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import silent
from lecturesearch.terms import two_stage, weights
from lecturesearch.terms.arrays import best_first, standardise
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.spelling import usual_spellings

HEADER = '''"""The weight of each sign in the default method's first stage, per standard deviation.

Written by benchmarks/fit_weights.py.
"""

'''
TRIALS = 5


class Example(NamedTuple):
    lectures: list
    dataset: Dataset
    is_gold: list[bool]


def lectures_in(folder):
    with tempfile.TemporaryDirectory() as state:
        return Course(folder, state=state).lectures()


def material_of(lectures):
    return Analysis(lectures, {}, "en", silent).dataset


def prepare(shared, course):
    dataset = material_of(lectures := lectures_in(course / "lectures"))
    gold = {shared.scorer.key(form) for line in shared.gold(course) for form in line.split(" | ")}
    is_gold = [shared.scorer.key(term) in gold for term in usual_spellings(dataset.candidates)]
    return Example(lectures, dataset, is_gold)


def fit(examples):
    """The last sign depends on the others' weights, so those are fitted first."""

    def regression(names, rows):
        labels = np.concatenate([example.is_gold for example in examples])
        model = LogisticRegression(C=0.02, max_iter=1000).fit(np.vstack(rows), labels)
        return dict(zip(names, model.coef_[0].round(2).tolist(), strict=True))

    signs = [example.dataset.signs for example in examples]
    draft = regression(signs[0], [standardise(np.column_stack([*s.values()])) for s in signs])
    stages = [two_stage.first_stage(e.dataset, draft | {"on_subject": 0}) for e in examples]
    return regression(stages[0].names, [stage.rows for stage in stages])


def ranked(dataset, fitted):
    return [term.term for term in two_stage.rank(dataset, fitted).terms()]


def quality(shared, course, dataset, fitted):
    spellings = usual_spellings(dataset.candidates)
    first_stage = best_first(two_stage.first_stage(dataset, fitted).scores)
    yield from shared.score(course, [spellings[i] for i in first_stage])
    for variant in (dataset, replace(dataset, titles=[])):
        yield from shared.score(course, ranked(variant, fitted))


def steadiness(example, fitted):
    """The mean and the least of the top 100 that are kept, by other seeds and by fewer lectures."""

    def top(dataset):
        return {term.key for term in two_stage.rank(dataset, fitted).terms()[:100]}

    lectures, usual = example.lectures, top(example.dataset)
    longest = max(lectures, key=lambda lecture: len(lecture.cues))
    dropped = [longest, *random.Random(0).sample(lectures, TRIALS - 1)]
    for variants in (
        (replace(example.dataset, seed=seed) for seed in range(1, TRIALS + 1)),
        (material_of([one for one in lectures if one is not gone]) for gone in dropped),
    ):
        kept = [len(usual & top(variant)) for variant in variants]
        yield from (float(mean(kept)), min(kept))


def recognised(shared, course, example, fitted):
    """On the lectures that have both transcripts."""
    heard = lectures_in(course / "lectures_asr")
    manual = [one for one in example.lectures if one.id in {other.id for other in heard}]
    for lectures in (manual, heard):
        yield from shared.score(course, ranked(material_of(lectures), fitted))


def print_with_mean(header, rows):
    means = np.mean([row[1:] for row in rows], axis=0)
    print_table(["Left out", *header], [*rows, ["mean", *means]])


def main():
    shared = Shared(__doc__)
    examples = {course: prepare(shared, course) for course in shared.courses}
    scores, steady, heard = [], [], []
    for course, example in examples.items():
        fitted = fit([other for other in examples.values() if other is not example])
        scores.append([course.name, *quality(shared, course, example.dataset, fitted)])
        steady.append([course.name, *steadiness(example, fitted)])
        if (course / "lectures_asr").is_dir():
            heard.append([course.name, *recognised(shared, course, example, fitted)])
    print_with_mean(
        ["First stage F", "P@50", "Both stages F", "P@50", "No titles F", "P@50"], scores
    )
    print_with_mean(["Another seed", "Worst", "A lecture fewer", "Worst"], steady)
    print_table(["Left out", "Manual F", "P@50", "Recognised F", "P@50"], heard)
    lines = [f'    "{name}": {weight},\n' for name, weight in fit(list(examples.values())).items()]
    Path(weights.__file__).write_text(f"{HEADER}WEIGHTS = {{\n{''.join(lines)}}}\n")


if __name__ == "__main__":
    main()
