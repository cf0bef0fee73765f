"""Fit the weights of search, and score search and definitions with each course left out in turn.

Each fit maximises the chance of a right choice under a softmax: of the lecture that teaches a term,
of the moment within it, and of the segment that answers a question. The scores are the product's
own, by score_answers.py. Run fit_definitions.py first; its models are refitted here for each score.
"""

import tempfile
from itertools import chain
from pathlib import Path
from statistics import mean

import fit_definitions
import numpy as np
from scipy import optimize, sparse, special
from shared import Shared, print_table

from lecturesearch import Course
from lecturesearch.definitions.weights import QUOTE_WEIGHTS, USE_WEIGHTS
from lecturesearch.index.query import parse
from lecturesearch.index.ranking import FADE, OWN_SHARE
from lecturesearch.index.ranking import fit as fit_of
from lecturesearch.model import Method
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import silent
from lecturesearch.tagging import weights
from lecturesearch.tagging.presence import Presence
from lecturesearch.terms.extract import Recipe, extract

NOT_FOR_FITTING = "photoshop"
CANDIDATES = 80  # segments for a question
PENALTY = 0.003
HEADER = '"""The weights of the signs of teaching and presence, from benchmarks/fit_search.py."""\n'
LISTED_LECTURE = 5  # what a lecture that the course's own materials list counts, against a label
COLUMNS = ["top1", "top3", "moment", "lecture", "right", "covered"]
TABLES = ["LECTURE", "MOMENT", "PRESENCE"]


class Labelled:
    """A course with its labels, as the two fits need it."""

    def __init__(self, folder, answers, state):
        self.folder, self.answers = folder, answers
        lectures = Course(folder / "lectures", state=state).lectures()
        analysis = Analysis(lectures, {}, "en", silent)
        self.tagger = analysis.tagger(extract(analysis.dataset, Recipe(Method.TWO_STAGE)).terms())
        self.segments, self.lexicon = self.tagger.corpus.segments, self.tagger.lexicon()
        self.lecture = np.array([one.lecture for one in self.segments])
        self.start = np.array([one.start for one in self.segments])
        where = answers.rows(folder / "gold_where.tsv")
        self.taught_in = {term: lectures.split(" | ") for term, lectures in where}
        self.lectures, self.moments = self._terms()
        self.questions = self._questions()

    def _lands(self, spans):
        """Whether a hit that opens at each segment is right."""
        right = np.zeros(len(self.segments), dtype=bool)
        for lecture, start, end in spans:
            right |= (
                (self.lecture == lecture)
                & (start - self.answers.PATIENCE < self.start)
                & (self.start < end)
            )
        return right

    def _terms(self):
        """The choices of a lecture and of a moment: the signs, the right ones, and a weight."""
        defined = self.answers.labels(self.folder / "definitions.tsv")
        labels = [(term, self._lands(spans), 1) for term, spans in defined.items()]
        labels += [
            (term, np.isin(self.lecture, own), LISTED_LECTURE)
            for term, own in self.taught_in.items()
        ]
        taught, lectures, moments = self.tagger.teaching, [], []
        of_visit, of_cell = (
            np.column_stack([*one.values()]) for one in (taught.lecture_signs, taught.moment_signs)
        )
        for term, right, weight in labels:
            cells = taught.meaning == self.tagger.names.meaning_of.get(
                self.tagger.corpus.language.key(term)
            )
            good = cells & right[taught.segment]
            if good.any():
                visits = np.unique(taught.visit[cells])
                lectures.append((of_visit[visits], np.isin(visits, taught.visit[good]), weight))
                within = taught.visit == taught.visit[good][0]
                moments.append((of_cell[within], good[within], 0 if good[within].all() else 1))
        return lectures, moments

    def _questions(self):
        """The presences that the questions look up, and the matrices that take them to a fit."""
        presence, place = (
            self.tagger.presence(),
            {key: at for at, key in enumerate(self.tagger.names.keys)},
        )
        plain = presence.values(dict.fromkeys(weights.PRESENCE, 0) | {"near": -1})
        apart = abs(np.subtract.outer(*[np.arange(len(self.segments))] * 2))
        fades = sparse.csr_array(
            FADE**apart * (self.lecture[:, None] == self.lecture) * (apart < 20)
        )
        entries, own, around, shares, rights = [], [], [], [], []
        for question, spans in self.answers.labels(self.folder / "questions.tsv").items():
            query = parse(question, self.lexicon)
            parts = [part for part in query.parts if part.key in place]
            found = [np.flatnonzero(presence.name == place[part.key]) for part in parts]
            share = np.array([part.weight / query.weight for part in parts])
            rough = np.zeros(len(self.segments))
            for weight, one in zip(share, found, strict=True):
                said = np.bincount(presence.segment[one], plain[one], len(rough))
                rough += weight * fit_of(said, fades @ said)
            best = np.argsort(-rough)[:CANDIDATES]
            if (right := self._lands(spans)[best]).any():
                entries += found
                own += [(fades == 1)[best][:, presence.segment[one]] for one in found]
                around += [fades[best][:, presence.segment[one]] for one in found]
                shares.append(share[None])
                rights.append(right)
        chosen = np.concatenate(entries)
        amounts, signs = (
            {name: one[chosen] for name, one in own.items()}
            for own in (presence.amounts, presence.signs)
        )
        asked = Presence(
            presence.name[chosen],
            presence.segment[chosen],
            presence.teaching[chosen],
            amounts,
            signs,
            presence.on_slide[chosen],
        )
        return (
            asked,
            *(sparse.block_diag(one, "csr") for one in (own, around, shares)),
            np.array(rights),
        )


def fit_choices(choices, names):
    signs, right = (np.concatenate([one[column] for one in choices]) for column in (0, 1))
    choice = np.repeat(np.arange(len(choices)), [len(one[1]) for one in choices])
    share = np.array([one[2] for one in choices]) / sum(one[2] for one in choices)

    def loss(weight):
        odds = np.exp(signs @ weight)
        every, good = np.bincount(choice, odds), np.bincount(choice, odds * right)
        slope = signs.T @ (share[choice] * odds * (1 / every[choice] - right / good[choice]))
        return share @ np.log(
            every / good
        ) + PENALTY * weight @ weight, slope + 2 * PENALTY * weight

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def fit_presence(courses):
    first = courses[0].questions[0]
    names = [*first.amounts, *first.signs]
    count = sum(len(course.questions[-1]) for course in courses)

    def loss(vector):
        """The last of the vector is the softmax's sharpness, which ranking has no use for."""
        weight, sharpness = dict(zip(names, vector, strict=False)), np.exp(vector[-1])
        total, slope = 0, np.zeros(len(vector))
        for asked, own, around, shares, right in (course.questions for course in courses):
            presence = asked.values(weight)
            here, near = own @ presence, around @ presence
            scores = sharpness * (shares @ fit_of(here, near).reshape(-1, CANDIDATES))
            chance = special.softmax(scores, axis=1)
            good = (chance * right).sum(axis=1, keepdims=True)
            total -= np.log(good).sum()
            by_score = chance - chance * right / good
            by_part = sharpness * (shares.T @ by_score).ravel()
            by_log = presence * (
                OWN_SHARE * own.T @ (by_part / (here + 1) ** 2)
                + (1 - OWN_SHARE) * around.T @ (by_part / (near + 1) ** 2)
            )
            amounts = np.array([np.exp(weight[name]) * one for name, one in asked.amounts.items()])
            by_weight = np.vstack([amounts / amounts.sum(axis=0), *asked.signs.values()]) @ by_log
            slope += [*by_weight, (by_score * scores).sum()]
        shrunk = vector * [*(name in first.signs for name in names), False]
        return total / count + PENALTY * shrunk @ shrunk, slope / count + 2 * PENALTY * shrunk

    start = [*np.zeros(len(names)), 2.5]
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-5}).x
    return dict(zip(names, best.round(2).tolist(), strict=False))


def fit(courses):
    """Fit the weights, and put them to use."""
    taught = courses[0].tagger.teaching
    for table, signs, choices in [
        (weights.LECTURE, taught.lecture_signs, [one.lectures for one in courses]),
        (weights.MOMENT, taught.moment_signs, [one.moments for one in courses]),
    ]:
        table.update(fit_choices([*chain(*choices)], list(signs)))
    weights.PRESENCE.update(fit_presence(courses))


def score(folder, answers):
    """The scorer's figures, and how often a listed term's top hit is in its own lecture."""
    scores = answers.score(folder)
    if listed := answers.rows(folder / "gold_where.tsv"):
        with tempfile.TemporaryDirectory() as state:
            search = Course(folder / "lectures", state=state).search
            right = [
                any(hit.lecture in own.split(" | ") for hit in search(term, limit=1).hits)
                for term, own in listed
            ]
        scores["lecture"] = 100.0 * mean(right)
    return scores


def main():
    shared = Shared(__doc__)
    answers = shared.tool("score_answers")
    folders = [path.parent for path in sorted(shared.root.glob("*courses/*/questions.tsv"))]
    fitted = [one for one in folders if one.name != NOT_FOR_FITTING]
    with tempfile.TemporaryDirectory() as state:
        courses = {one: Labelled(one, answers, Path(state, one.name)) for one in fitted}
    defined = {one: fit_definitions.prepare(answers, one / "definitions.tsv") for one in fitted}
    scores = {}
    for folder in [*fitted, *(one for one in folders if one not in fitted)]:
        others = [one for one in fitted if one != folder]
        uses, quotes = fit_definitions.fit(answers, [defined[one] for one in others])
        USE_WEIGHTS.update(uses)
        QUOTE_WEIGHTS.update(quotes)
        fit([courses[one] for one in others])
        scores[folder.name] = score(folder, answers)
    own = [scores[one.name] for one in fitted]
    scores["mean of the fitted"] = {
        name: mean(one[name] for one in own if name in one) for name in COLUMNS
    }
    print_table(
        ["Left out", *COLUMNS],
        [[name, *(one.get(column, "") for column in COLUMNS)] for name, one in scores.items()],
    )
    fit(list(courses.values()))
    tables = (fit_definitions.source(name, getattr(weights, name)) for name in TABLES)
    Path(weights.__file__).write_text(HEADER + "".join(tables))


if __name__ == "__main__":
    main()
