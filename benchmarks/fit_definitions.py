"""Fit the weights that choose definitions, and score them with each course left out.

Rewrites lecturesearch/definitions/weights.py with the fit to all the courses.
"""

import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from shared import Shared, print_table
from sklearn.linear_model import LogisticRegression

from lecturesearch import Course
from lecturesearch.config.settings import Settings
from lecturesearch.definitions import weights
from lecturesearch.definitions.find import Evidence, choose, gather
from lecturesearch.definitions.quotes import find_quotes
from lecturesearch.definitions.scoring import log_odds
from lecturesearch.model import Method
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import silent
from lecturesearch.tagging.vocabulary import vocabulary
from lecturesearch.terms.aliases import meanings
from lecturesearch.terms.extract import Recipe, extract

HEADER = '''"""The two models that choose definitions, and the confidence from which one is shown.

Written by benchmarks/fit_definitions.py.
"""
'''
RIGHT = 60  # percent of those shown; keeping to the lecture that teaches a term then adds a few
USE_PENALTY, QUOTE_PENALTY = 60, 1  # on squared weights
LEAST_DEVIATION = 0.3  # so that a rare sign is not scaled up out of the penalty's reach
BANDS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 1]


class Example(NamedTuple):
    name: str
    evidence: Evidence
    wordings: dict[str, list[str]]  # by key; empty for a term that is never defined
    spans: dict[str, list]
    defining: set[tuple[int, int]]  # a term's number, and a sentence of its definition
    seconds: float


class Outcome(NamedTuple):
    """How a labelled term's best candidate fares."""

    is_defined: bool
    confidence: float = 0.0
    is_right: bool = False
    lands: bool = False
    is_among_kept: bool = False


def prepare(scorer, labels):
    """Analyse a course as the scorer builds it, with its labelled terms pinned."""
    with tempfile.TemporaryDirectory() as state:
        lectures = Course(labels.parent / "lectures", state=state).lectures()
    spans = scorer.labels(labels)
    analysis = Analysis(lectures, {}, "en", silent, settings=Settings("", pin=tuple(spans)))
    ranked = extract(analysis.dataset, Recipe(Method.TWO_STAGE)).terms()
    mentions = vocabulary(analysis.dataset.candidates)
    meaning = meanings(mentions, {})
    started = time.process_time()
    evidence = gather(mentions, meaning, {term.key: term.key for term in ranked if term.accepted})
    seconds = time.process_time() - started

    key = analysis.language.key
    wordings = defaultdict(list)
    for term, words, _ in scorer.rows(labels):
        wordings[key(term)] += [words] if words else []
    defining = {
        (evidence.number_of[term], sentence)
        for term in wordings.keys() & evidence.number_of.keys()
        for words in wordings[term]
        for sentence in sentences_of(words, evidence.sentences)
    }
    spans = {key(term): places for term, places in spans.items()}
    return Example(labels.parent.name, evidence, dict(wordings), spans, defining, seconds)


def sentences_of(words, sentences):
    """The sentences at the place where most of these words stand in their order."""
    corpus = sentences.corpus
    (lemmas,) = corpus.lemmas_of([words])
    starts = [np.flatnonzero(corpus.lemma == lemma) - at for at, lemma in enumerate(lemmas)]
    start = np.bincount(np.concatenate(starts).clip(min=0)).argmax()
    return set(sentences.of_word[start : start + len(lemmas)].tolist())


def labelled(example):
    """The wordings by the terms' numbers."""
    wordings = defaultdict(list)
    for key, number in example.evidence.number_of.items():
        if key in example.wordings:
            wordings[number] += example.wordings[key]
    return wordings


def use_rows(example):
    uses = example.evidence.uses
    keep = np.isin(uses.term, list(labelled(example)))
    pairs = zip(uses.term[keep].tolist(), uses.sentence[keep].tolist(), strict=True)
    signs = {name: sign[keep] for name, sign in uses.signs.items()}
    return signs, [pair in example.defining for pair in pairs]


def quote_rows(scorer, example, use_weights):
    sentences, uses, _ = example.evidence
    quotes = find_quotes(uses, log_odds(uses.signs, use_weights), sentences)
    wordings = labelled(example)
    keep = np.isin(quotes.term, list(wordings))
    is_right = [
        any((term, sentence) in example.defining for sentence in range(first, last + 1))
        and any(scorer.quotes(sentences.text(first, last), words) for words in wordings[term])
        for term, first, last in np.c_[quotes.term, quotes.first, quotes.last][keep].tolist()
    ]
    return {name: sign[keep] for name, sign in quotes.signs.items()}, is_right


def regression(tables, penalty):
    """Weights for the signs as they are, though the penalty is on the signs scaled alike."""
    rows = np.vstack([np.column_stack([*signs.values()]) for signs, _ in tables])
    is_flag = np.isin(rows, [0, 1]).mean(axis=0) > 0.5
    mean, scale = rows.mean(axis=0), np.maximum(rows.std(axis=0), LEAST_DEVIATION * is_flag)
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky")
    model.fit((rows - mean) / scale, np.concatenate([labels for _, labels in tables]))
    fitted = model.coef_[0] / scale
    values = np.append(model.intercept_[0] - mean @ fitted, fitted).round(3).tolist()
    return dict(zip(["bias", *tables[0][0]], values, strict=True))


def fit(scorer, examples):
    use_weights = regression([use_rows(one) for one in examples], USE_PENALTY)
    tables = [quote_rows(scorer, one, use_weights) for one in examples]
    return use_weights, regression(tables, QUOTE_PENALTY)


def outcomes(scorer, example, found):
    for key, wordings in example.wordings.items():
        if key not in found:
            yield Outcome(bool(wordings))
            continue
        number, best = found[key][0]
        lecture = example.evidence.sentences.corpus.segments[number].lecture
        lands = scorer.lands([(lecture, best.start)], example.spans[key])
        right = [any(scorer.quotes(one.text, words) for words in wordings) for _, one in found[key]]
        yield Outcome(bool(wordings), best.confidence, right[0], lands, any(right))


def percent(flags):
    return 100 * float(np.mean(flags)) if flags else 0.0


def right_and_covered(course, least):
    return [
        percent([one.is_right for one in course if one.confidence >= least]),
        percent([one.is_right and one.confidence >= least for one in course if one.is_defined]),
    ]


def report(held_out):
    """Print the tables, and return the lowest threshold from which enough are right."""
    curve = {
        least: np.mean([right_and_covered(one, least) for one in held_out.values()], axis=0)
        for least in (np.arange(61) / 100).tolist()
    }
    shown_from = min(least for least, (right, _) in curve.items() if right >= RIGHT)
    rows = [
        [
            *right_and_covered(course, shown_from),
            percent([one.lands for one in course if one.is_defined]),
            percent([one.is_among_kept for one in course if one.is_defined]),
        ]
        for course in held_out.values()
    ]
    named = zip([*held_out, "mean"], [*rows, np.mean(rows, axis=0)], strict=True)
    header = ["Left out", "Right", "Covered", "Moment", "Among those kept"]
    print_table(header, [[name, *row] for name, row in named])
    thresholds = sorted({*BANDS[:-2], shown_from})
    print_table(["Shown from", "Right", "Covered"], [[one, *curve[one]] for one in thresholds])

    _, confidence, is_right, *_ = np.array([one for each in held_out.values() for one in each]).T
    rows = []
    for low, high in pairwise(BANDS):
        if (band := (confidence >= low) & (confidence < high)).any():
            means = (100 * values[band].mean() for values in (confidence, is_right))
            rows.append([f"{low} to {high}", band.sum(), *means])
    print_table(["Confidence", "Terms", "Expected right", "Right"], rows)
    return shown_from


def source(name, fitted):
    lines = "".join(f'    "{sign}": {weight},\n' for sign, weight in fitted.items())
    return f"\n{name} = {{\n{lines}}}\n"


def main():
    shared = Shared(__doc__)
    scorer = shared.tool("score_answers")
    examples = [prepare(scorer, path) for path in sorted(shared.root.glob("*/*/definitions.tsv"))]
    held_out, seconds = {}, []
    for example in examples:
        fitted = fit(scorer, [other for other in examples if other is not example])
        started = time.process_time()
        found = choose(example.evidence, *fitted)
        seconds.append(example.seconds + time.process_time() - started)
        held_out[example.name] = list(outcomes(scorer, example, found))
    shown_from = report(held_out)
    print(f"Processor seconds for a course: {min(seconds):.2f} to {max(seconds):.2f}")
    use_weights, quote_weights = fit(scorer, examples)
    tables = source("USE_WEIGHTS", use_weights) + source("QUOTE_WEIGHTS", quote_weights)
    Path(weights.__file__).write_text(f"{HEADER}\nSHOWN_FROM = {shown_from}\n{tables}")


if __name__ == "__main__":
    main()
