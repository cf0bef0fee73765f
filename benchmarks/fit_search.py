"""Fit the weights of search, and score it with each course left out of the fit in turn.

The teaching weights are fitted to where terms are defined and taught, and the presence weights to
where questions are answered. Each maximises the chance, under a softmax over segments, of a right one.
"""

import shutil
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np
from scipy import optimize, sparse, special
from shared import Shared, print_table

from lecturesearch import Course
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
HEADER = '''"""The weight of each sign of teaching and of presence. Written by benchmarks/fit_search.py."""
'''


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
        self.terms, self.questions = list(self._terms()), self._questions()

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
        """For each labelled term, the signs of the segments that mention it, and which are right."""
        defined = self.answers.labels(self.folder / "definitions.tsv")
        labels = [(term, self._lands(spans)) for term, spans in defined.items()]
        labels += [(term, np.isin(self.lecture, own)) for term, own in self.taught_in.items()]
        teaching = self.tagger.teaching
        signs = np.column_stack(list(teaching.signs.values()))
        for term, right in labels:
            meaning = self.tagger.names.meaning_of.get(self.tagger.corpus.language.key(term))
            cells = teaching.meaning == meaning
            if right[teaching.segment[cells]].any():
                yield signs[cells], right[teaching.segment[cells]]

    def _questions(self):
        """The presences that the questions look up, and the matrices that take them to a fit."""
        presence, place = (
            self.tagger.presence,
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


def fit_teaching(courses):
    terms = [term for course in courses for term in course.terms]
    signs, right = (np.concatenate(column) for column in zip(*terms, strict=True))
    term = np.repeat(np.arange(len(terms)), [len(one) for _, one in terms])

    def loss(weight):
        odds = np.exp(signs @ weight)
        every, good = np.bincount(term, odds), np.bincount(term, odds * right)
        slope = signs.T @ (odds / every[term] - odds * right / good[term]) / len(terms)
        return np.mean(
            np.log(every / good)
        ) + PENALTY * weight @ weight, slope + 2 * PENALTY * weight

    best = optimize.minimize(loss, np.zeros(signs.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(courses[0].tagger.teaching.signs, best.round(2).tolist(), strict=True))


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
    weights.TEACHING.update(fit_teaching(courses))
    weights.PRESENCE.update(fit_presence(courses))


def score(folder, answers):
    """The top hit, the top three, a term's moment and a term's lecture, in percent."""
    with tempfile.TemporaryDirectory() as scratch:
        search = answers.product(
            Path(shutil.copytree(folder / "lectures", Path(scratch, folder.name)))
        )
        asked = [
            (search(one), spans) for one, spans in answers.labels(folder / "questions.tsv").items()
        ]
        defined = answers.labels(folder / "definitions.tsv").items()
        taught = answers.rows(folder / "gold_where.tsv")
        marks = [
            [answers.lands(hits[:1], spans) for hits, spans in asked],
            [answers.lands(hits, spans) for hits, spans in asked],
            [answers.lands(search(term)[:1], spans) for term, spans in defined if spans],
            [any(at in own.split(" | ") for at, _ in search(term)[:1]) for term, own in taught],
        ]
    return [100.0 * mean(one) if one else "" for one in marks]


def main():
    shared = Shared(__doc__)
    answers = shared.tool("score_answers")
    folders = [path.parent for path in sorted(shared.root.glob("*courses/*/questions.tsv"))]
    with tempfile.TemporaryDirectory() as state:
        fitted = (one for one in folders if one.name != NOT_FOR_FITTING)
        courses = [Labelled(one, answers, Path(state, one.name)) for one in fitted]
    rows = []
    for course in courses:
        fit([other for other in courses if other is not course])
        rows.append([course.folder.name, *score(course.folder, answers)])
    rows.append(
        ["mean", *(mean(filter(None, column)) for column in list(zip(*rows, strict=True))[1:])]
    )
    fit(courses)
    rows += [[one.name, *score(one, answers)] for one in folders if one.name == NOT_FOR_FITTING]
    print_table(["Left out", "Top hit", "Top three", "A term's moment", "Its lecture"], rows)
    tables = (
        f"\n{name} = {{\n"
        + "".join(f'    "{sign}": {weight},\n' for sign, weight in table.items())
        + "}\n"
        for name, table in [("TEACHING", weights.TEACHING), ("PRESENCE", weights.PRESENCE)]
    )
    Path(weights.__file__).write_text(HEADER + "".join(tables))


if __name__ == "__main__":
    main()
