"""The papers' supervised methods: a classifier learns from a list that the instructor gives."""

import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from lecturesearch.errors import UsageError
from lecturesearch.model import Method
from lecturesearch.terms import two_stage
from lecturesearch.terms.arrays import Flags, Floats, best_first
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.ranking import Ranking, expected_terms
from lecturesearch.terms.reference import Reference

FOLDS = 3


def feature_sets(dataset: Dataset) -> dict[str, Floats]:
    """The feature columns by set: the papers' three, and the default method's signs.

    The prosodic set is left out if the course has no sound.
    """
    first = two_stage.first_stage(dataset)
    sets = {
        "prosodic": two_stage.prosody(dataset, best_first(first.scores)),
        "lexical": dataset.lexical,
        "semantic": dataset.semantic,
        "signs": first.rows,
    }
    return {name: columns for name, columns in sets.items() if columns.size}


def rank(dataset: Dataset, method: Method, reference: Reference, training: Dataset) -> Ranking:
    """Rank by a classifier trained on `training`, the course that the list is of."""
    labels = labels_for(training, reference)
    ours = feature_sets(dataset)
    theirs = ours if training is dataset else feature_sets(training)
    shared = [name for name in ours if name in theirs]
    scores = _scores(method, _rows(theirs, shared), labels, _rows(ours, shared), dataset.seed)
    larger = expected_terms(dataset.candidates) / expected_terms(training.candidates)
    return Ranking(dataset.candidates, scores, max(1, round(labels.sum() * larger)))


def cross_validated(
    dataset: Dataset, method: Method, reference: Reference, sets: Collection[str] = ()
) -> Ranking:
    """Rank by cross-validation: no candidate is scored by a classifier that saw its label."""
    labels, features = labels_for(dataset, reference), feature_sets(dataset)
    rows, scores = _rows(features, sets or features), np.zeros(len(labels))
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=dataset.seed)
    for train, test in folds.split(rows, labels):
        scores[test] = _scores(method, rows[train], labels[train], rows[test], dataset.seed)
    return Ranking(dataset.candidates, scores, int(labels.sum()))


def can_learn(labels: Flags) -> bool:
    """Whether there are enough listed and unlisted candidates for each fold to have both."""
    return bool(min(labels.sum(), len(labels) - labels.sum()) >= FOLDS)


def labels_for(dataset: Dataset, reference: Reference) -> Flags:
    """Whether each candidate is on the list. Raises `UsageError` if that is too little to learn."""
    labels = reference.is_listed(dataset.candidates.keys)
    if not can_learn(labels):
        raise UsageError(
            f"the list has {int(labels.sum())} of the course's {len(labels)} candidates; "
            f"to learn from it, at least {FOLDS} must be on it and {FOLDS} not"
        )
    return labels


def _rows(features: dict[str, Floats], names: Collection[str]) -> Floats:
    return np.hstack([features[name] for name in names])


def _scores(method: Method, known: Floats, labels: Flags, unknown: Floats, seed: int) -> Floats:
    classifiers: dict[Method, Any] = {
        Method.SVM: LinearSVC(C=0.02, random_state=seed),
        Method.ADABOOST: AdaBoostClassifier(n_estimators=100, learning_rate=0.5, random_state=seed),
        Method.NEURAL: MLPClassifier(
            [16], solver="lbfgs", alpha=known.shape[1] / 5, random_state=seed
        ),
    }
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        classifier = classifiers[method].fit(known, labels)
    if method == Method.NEURAL:
        return classifier.predict_proba(unknown)[:, 1]
    return expit(classifier.decision_function(unknown))
