"""Score methods against a reference list, as the papers' tables do."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from lecturesearch.model import Method
from lecturesearch.runner.progress import Progress, each
from lecturesearch.terms import outside, supervised
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.edits import Edits
from lecturesearch.terms.extract import Recipe, extract
from lecturesearch.terms.ranking import Ranking
from lecturesearch.terms.reference import Reference

_PAPERS_SETS = ("prosodic", "lexical", "semantic")


class Score(NamedTuple):
    """A method's `Agreement` with the list, and how many terms it accepts."""

    method: str
    terms: int
    precision: float
    recall: float
    f: float
    f_at_n: float
    precision_at_50: float


class Evaluation(NamedTuple):
    """How well several methods agree with a reference list. It prints as a table."""

    concepts: int  # in the list
    candidates: int  # how many of them a method could find
    scores: list[Score]
    wtcs_weights: dict[str, float]

    def __str__(self) -> str:
        width = max(len(score.method) for score in self.scores)
        row = "{:{width}} {:>7} {:>10} {:>7} {:>6} {:>7} {:>8}"
        header = ("Method", "Terms", "Precision", "Recall", "F", "F at N", "P at 50")
        lines = [f"Of the {self.concepts} terms on the list, {self.candidates} are candidates.", ""]
        lines += [row.format(*cells, width=width) for cells in [header, *self.scores]]
        if weights := ", ".join(f"{name} {weight}" for name, weight in self.wtcs_weights.items()):
            lines += ["", f"WTCS weights, tuned on a tenth of the course: {weights}"]
        return "\n".join(lines)


def usable_methods(dataset: Dataset, reference: Reference) -> list[Method]:
    """The methods that have the outside documents, or enough listed terms, to run."""
    can_learn = supervised.can_learn(reference.is_listed(dataset.candidates.keys))
    return [
        method
        for method in Method
        if (method.source in dataset.outside if method.source else True)
        and (dataset.outside or method != Method.WTCS)
        and (can_learn or not method.is_supervised)
    ]


def evaluate(
    dataset: Dataset,
    reference: Reference,
    methods: Collection[Method],
    progress: Progress,
    *,
    ablation: bool,
) -> Evaluation:
    """Score each method against the reference; with `ablation`, each set of features too.

    `paper` is tried over each first stage of the papers' table 2 that is at hand.
    """
    dataset = replace(dataset, edits=Edits())  # or the instructor would be scored too
    trials: list[tuple[str, Recipe, Sequence[str]]] = []
    for method in methods:
        stages = [Method.TCS, Method.TFIDF, *([Method.WTCS] if dataset.outside else [])]
        for stage in stages if method == Method.PAPER else stages[:1]:
            name = str(method) if stage == Method.TCS else f"{method} over {stage}"
            trials.append((name, Recipe(method, stage, reference), ()))
    if ablation:
        supervised.labels_for(dataset, reference)  # says so if there is too little to learn from
        sets = list(supervised.feature_sets(dataset))
        for chosen in [*([name] for name in sets), [one for one in sets if one in _PAPERS_SETS]]:
            recipe = Recipe(Method.NEURAL, reference=reference)
            trials.append((f"neural with {' + '.join(chosen)}", recipe, chosen))

    def ranking(recipe: Recipe, sets: Sequence[str]) -> Ranking:
        if recipe.method.is_supervised:
            return supervised.cross_validated(dataset, recipe.method, reference, sets)
        return extract(dataset, recipe)

    scores = []
    for name, recipe, used in each(progress, "Trying methods", trials, len(trials)):
        ranked = ranking(recipe, used)
        figures = (round(figure, 1) for figure in reference.agreement(ranked.terms()))
        scores.append(Score(name, ranked.accepted, *figures))
    within_reach = reference.concepts_among(dataset.candidates.keys)
    weights = outside.tuned_weights(dataset, reference) if dataset.outside else {}
    return Evaluation(reference.size, within_reach, scores, weights)
