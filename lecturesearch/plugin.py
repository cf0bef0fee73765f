"""Key terms for a Whoosh index of your own. docs/plugin.md has a whole example."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from lecturesearch.index.analyzer import KeyTermField, lecture_analyzer
from lecturesearch.languages.choice import language_for
from lecturesearch.languages.detection import language_of
from lecturesearch.model import Cue, Lecture, Method, Term
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import silent
from lecturesearch.tagging.given import mentions_of
from lecturesearch.tagging.teaching import emphasis
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.extract import Recipe, extract
from lecturesearch.text.script import joined
from lecturesearch.text.segments import segment

__all__ = ["KeyTermExtractor", "KeyTermField", "KeyTermTagger", "lecture_analyzer"]

_Item = TypeVar("_Item")
Document = str | Sequence[tuple[float | None, float | None, str]]
"""Plain text, or cues of start, end and text."""


class KeyTermTagger:
    """Finds the given terms, in either number and any case, in one document at a time.

    `aliases` has other names by term, whose mentions count for that term. A term that is found
    is given under each of its names, so that a query by any of them matches.
    """

    _term_of: Mapping[str, str] = {}  # by the key of an alias; a tagger that 0.2.0 pickled has none

    def __init__(
        self,
        terms: Iterable[Term | str],
        *,
        language: str = "en",
        aliases: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        spellings = [t if isinstance(t, str) else t.term for t in _listed(terms, "terms")]
        self._language = language_for(language, " ".join(spellings))
        self._terms = {self._language.key(spelling): spelling for spelling in spellings}
        self._terms.pop("", None)
        self._term_of = {}
        for term, names in (aliases or {}).items():
            for name in _listed(names, "aliases") if term in spellings else []:
                if (key := self._language.key(name)) and key not in self._terms:
                    self._terms[key], self._term_of[key] = name, term

    def __call__(self, document: Document) -> dict[str, float]:
        """The terms in the document, with weights: 1 for a mention, more if repeated or defined."""
        segments = segment(_lecture(document))
        if not segments:
            return {}
        mentions = mentions_of(self._terms, Corpus.of(segments, self._language))
        weights = zip(mentions.keys, emphasis(mentions).round(3).tolist(), strict=True)
        tags: dict[str, float] = {}
        for key, weight in sorted(weights, key=lambda w: -w[1]):
            tags.setdefault(self._term_of.get(key, self._terms[key]), weight)
        return tags | {
            self._terms[key]: tags[term] for key, term in self._term_of.items() if term in tags
        }


class KeyTermExtractor(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Finds the key terms of a set of documents, with no labels.

    `top` fixes their number, which the method otherwise decides. `fit` sets `terms_`, `aliases_`
    to their other names, and `language_` to the language that was given or recognised.
    """

    def __init__(
        self,
        *,
        method: str = "two-stage",
        top: int | None = None,
        language: str | None = None,
        random_state: Any = 0,
    ) -> None:
        self.method = method
        self.top = top
        self.language = language
        self.random_state = random_state

    def fit(self, documents: Iterable[Document], y: None = None) -> Self:
        """Find the key terms of the documents, and return the extractor. `y` is ignored."""
        method = Method(self.method)
        if method.is_supervised or method.needs_outside:
            raise ValueError(f"{method} needs more than the documents; use Course.terms")
        if self.top is not None and self.top < 1:
            raise ValueError(f"top must be at least 1, not {self.top}")
        lectures = [
            _lecture(text, str(i)) for i, text in enumerate(_listed(documents, "documents"))
        ]
        if not any(map(segment, lectures)):
            raise ValueError("the documents have no words")
        seed = self.random_state
        if not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31)
        told = Counter(language_of(joined(cue.text for cue in one.cues)) for one in lectures)
        del told[None]
        self.language_ = self.language or max(told, key=told.__getitem__, default=None) or "en"
        dataset = Analysis(lectures, {}, self.language_, silent, seed=seed).dataset
        ranked = extract(dataset, Recipe(method)).terms()
        self.terms_ = ranked[: self.top or sum(term.accepted for term in ranked)]
        names = dataset.second_names(
            [term._replace(accepted=at < len(self.terms_)) for at, term in enumerate(ranked)]
        )
        self.aliases_ = {
            term.term: [other.term for other in names[term.key]]
            for term in self.terms_
            if term.key in names
        }
        return self

    def transform(self, documents: Iterable[Document]) -> sparse.csr_array:
        """Each key term's weight in each document, as a matrix of documents by `terms_`."""
        column = {term: i for i, term in enumerate(self.get_feature_names_out())}
        aliases = getattr(self, "aliases_", None)  # one that 0.2.0 pickled has none
        tagger = KeyTermTagger(self.terms_, language=self.language_, aliases=aliases)
        tags = list(map(tagger, _listed(documents, "documents")))
        weights = sparse.dok_array((len(tags), len(column)))
        for row, tagged in enumerate(tags):
            for term in tagged.keys() & column.keys():  # a second name has no column
                weights[row, column[term]] = tagged[term]
        return weights.tocsr()

    def fit_transform(self, documents: Iterable[Document], y: None = None) -> sparse.csr_array:
        """Find the key terms of the documents, and return what `transform` gives for them."""
        documents = _listed(documents, "documents")  # a generator can be read only once
        return self.fit(documents).transform(documents)

    def get_feature_names_out(self, input_features: None = None) -> NDArray[np.object_]:
        """The key terms as they are written, one for each column that `transform` gives."""
        check_is_fitted(self)
        return np.array([term.term for term in self.terms_], dtype=object)


def _listed(items: Iterable[_Item], what: str) -> list[_Item]:
    """The items as a list. A string or a dict is refused: its letters or keys were not meant."""
    if isinstance(items, str | Mapping):
        raise ValueError(f"expected a list of {what}, not a {type(items).__name__}")
    return list(items)


def _lecture(document: Document, name: str = "") -> Lecture:
    cues = [(None, None, document)] if isinstance(document, str) else document
    if any(isinstance(cue, str) for cue in cues):
        raise ValueError("a document is one string, or a list of (start, end, text)")
    return Lecture(name, "", [Cue(start, end, " ".join(text.split())) for start, end, text in cues])
