"""The methods that need more than a course's own lectures: outside documents, or a list."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from lecturesearch.errors import UsageError
from lecturesearch.evaluation.term_lists import read_term_list
from lecturesearch.model import Method
from lecturesearch.references.sources import OutsideSources
from lecturesearch.runner.progress import Progress, during
from lecturesearch.terms import outside
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.extract import Recipe, extract
from lecturesearch.terms.ranking import Ranking
from lecturesearch.terms.reference import Reference


class Ranker:
    """Ranks one course's terms by any method, with the outside documents and lists it needs."""

    def __init__(self, dataset: Dataset, sources: OutsideSources, progress: Progress) -> None:
        self._dataset, self._sources, self._progress = dataset, sources, progress
        self._language = dataset.candidates.corpus.language

    def dataset_for(self, methods: Collection[Method]) -> Dataset:
        """The course's dataset, with TCS from each outside source that these methods use."""
        names = [method.source for method in methods if method.source]
        if Method.WTCS in methods:
            names = list(dict.fromkeys(self._sources.names + names))
        if not names or not len(self._dataset.candidates):
            return self._dataset
        documents = self._sources.documents(names, outside.queries(self._dataset))
        with during(self._progress, "Modelling outside documents"):
            scores = {
                name: outside.tcs_in(texts, self._language) for name, texts in documents.items()
            }
        return replace(self._dataset, outside=scores)

    def reference(self, files: Sequence[Path]) -> Reference:
        """The reference list that the term lists in these files vote for."""
        return Reference.voted(list(map(read_term_list, files)), self._language)

    def rank(
        self,
        method: Method,
        first_stage: Method | None,
        term_lists: Sequence[Path],
        training: "Ranker | None",
    ) -> tuple[Dataset, Ranking]:
        """Rank the candidates by a method, and return the dataset that was used with the ranking.

        `term_lists` are of the `training` course if there is one, and else of this course.
        """
        if first_stage and (method != Method.PAPER or not first_stage.can_be_first_stage):
            stages = ", ".join(stage for stage in Method if stage.can_be_first_stage)
            raise UsageError(f"--first-stage is for --method paper, and is one of {stages}")
        used = [method, first_stage or Method.TCS]
        if (term_lists or training) and not (method.is_supervised or Method.WTCS in used):
            raise UsageError(
                f"{method} does not learn from a list; svm, adaboost, neural and wtcs do"
            )
        if training and not term_lists:
            raise UsageError("name the other course's list of terms with --reference")
        recipe = Recipe(
            method,
            first_stage=used[1],
            reference=(training or self).reference(term_lists) if term_lists else None,
            training=training.dataset_for(used) if training else None,
        )
        dataset = self.dataset_for(used)
        with during(self._progress, "Ranking terms"):
            return dataset, extract(dataset, recipe)
