"""The numerical steps, from lectures to terms and an index. Importing this loads numpy."""

import json
from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

from lecturesearch.index.write import write_index
from lecturesearch.model import Lecture, Method, Term
from lecturesearch.progress import Progress, during, each
from lecturesearch.state import digest, program
from lecturesearch.tagging.aliases import meanings
from lecturesearch.tagging.lexicon import lexicon
from lecturesearch.tagging.searchable import searchable
from lecturesearch.tagging.tags import tag
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.extract import extract
from lecturesearch.text.segments import segment


class Analysis:
    def __init__(self, lectures: Sequence[Lecture], progress: Progress) -> None:
        self._lectures, self._progress = lectures, progress
        cutting = each(progress, "Cutting segments", lectures, len(lectures))
        self._segments = [segment(lecture) for lecture in cutting]
        with during(progress, "Finding candidates"):
            self._candidates = Candidates.of(Corpus.of(list(chain.from_iterable(self._segments))))

    def terms(self, method: Method, *, seed: int = 0) -> list[Term]:
        with during(self._progress, "Ranking terms"):
            titles = [lecture.title for lecture in self._lectures]
            return extract(self._candidates, titles, method, seed=seed)

    def write_index(self, folder: Path, ranked: Sequence[Term]) -> dict[str, Any]:
        """Tag and index the segments, and return the contents that `Index` needs beside them."""
        key_terms = {term.key: term for term in ranked if term.accepted}
        titles = {lecture.id: lecture.title for lecture in self._lectures}
        with during(self._progress, "Tagging segments"):
            mentions = searchable(self._candidates)
            meaning = meanings(mentions)
            tagged = tag(mentions, meaning, key_terms, titles)
        write_index(folder, tagged, self._progress)
        starts = list(accumulate(map(len, self._segments), initial=0))
        return {
            "version": digest(program(), json.dumps(self._lectures)),
            "terms": list(key_terms.values()),
            "lexicon": lexicon(mentions, meaning, ranked),
            "lectures": [
                (lecture.id, lecture.title, lecture.cues[-1].end, starts[i], starts[i + 1])
                for i, lecture in enumerate(self._lectures)
            ],
        }
