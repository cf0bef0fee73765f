"""The numerical steps, from lectures to terms and tags. Importing this loads numpy."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np
from msgspec.json import encode

from lecturesearch.config.settings import Settings
from lecturesearch.config.term_edits import resolve_edits
from lecturesearch.index.contents import IndexedLecture, TaggedCourse, end_to_end
from lecturesearch.languages.choice import language_for
from lecturesearch.model import Lecture, Segment, Slide, Term, Turn
from lecturesearch.runner.progress import Progress, during, each
from lecturesearch.storage.digests import digest
from lecturesearch.tagging.tagger import Tagger
from lecturesearch.tagging.vocabulary import vocabulary
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.notices import find_notices
from lecturesearch.terms.second_names import also_called, filed_under, with_merged
from lecturesearch.terms.stress import ProsodyReader
from lecturesearch.text.segments import segment, slide_segment


class Analysis:
    """A course's lectures, cut into segments and ready to be ranked and tagged.

    Terms are found in what was said. Slides, by lecture id, back them up and are indexed.
    A notice gets segments of its own, which keep their text but have no words in the corpus.
    """

    def __init__(
        self,
        lectures: Sequence[Lecture],
        slides: Mapping[str, Sequence[Slide]],
        language: str,
        progress: Progress,
        *,
        audience: Mapping[str, Sequence[Turn]] | None = None,  # by lecture id
        prosody: ProsodyReader | None = None,
        settings: Settings | None = None,
        also: Collection[str] = (),  # keys that are candidates however seldom they are said
        notices: Collection[str] = (),  # those found in the course's other lectures
        seed: int = 0,
    ) -> None:
        self._lectures, self._slides, self._code = lectures, slides, language
        self._audience, self._progress = audience or {}, progress
        cutting = each(progress, "Cutting segments", lectures, len(lectures))
        spoken = [one for lecture in cutting for one in segment(lecture)]
        self._shown = [
            [slide_segment(lecture.id, slide) for slide in slides.get(lecture.id, [])]
            for lecture in lectures
        ]
        with during(progress, "Finding candidates"):
            texts = (one.text for one in chain(spoken, *self._shown))
            self.language = language_for(language, " ".join(texts))
            corpus = _without_notices(Corpus.of(spoken, self.language, audience), notices)
            self._edits, self._problems = resolve_edits(settings or Settings(""), corpus)
            self._also = {*also, *self._edits.pinned, *self._edits.definitions}
            candidates = Candidates.of(corpus, self._also)
        self._spoken: dict[str, list[Segment]] = {lecture.id: [] for lecture in lectures}
        for one in corpus.segments:
            self._spoken[one.lecture].append(one)
        titles = [lecture.title for lecture in lectures]
        headings = [slide.heading for slide in chain(*slides.values())]
        self.dataset = Dataset(candidates, titles + headings, seed, prosody, self._edits)

    @property
    def language_tag(self) -> str:
        """The language's code, with the script for Chinese, which is shown and looked up by it."""
        if self._code != "zh":
            return self._code
        text = "".join(segments[0].text for segments in self._spoken.values())
        is_traditional = sum(map(self.language.variants.__contains__, text)) > len(text) / 50
        return "zh-Hant" if is_traditional else "zh-Hans"

    def tagger(self, ranked: Sequence[Term]) -> Tagger:
        """A tagger of the speech and slides, with the accepted terms of `ranked` as key terms."""
        return self._tagger(ranked, self._merged(self.dataset.second_names(ranked)))

    def tagged(self, ranked: Sequence[Term]) -> TaggedCourse:
        """The course with its segments tagged. The accepted terms of `ranked` are its key terms."""
        dataset, edits = self.dataset, self._edits
        key_terms = {term.key: term for term in ranked if term.accepted}
        with during(self._progress, "Tagging segments"):
            names = dataset.second_names(ranked)
            merged = self._merged(names)
            tagger = self._tagger(ranked, merged)
            segments, lexicon = tagger.segments(), tagger.lexicon()
        lectures = (
            IndexedLecture(
                id=lecture.id,
                title=lecture.title,
                duration=lecture.cues[-1].end,
                size=len(own),
                slides=len(shown),
                version=lecture_version(lecture, self._slides, self._audience),
            )
            for lecture, own, shown in zip(self._lectures, self._whole, self._shown, strict=True)
        )
        return TaggedCourse(
            lectures=end_to_end(lectures),
            language=self.language_tag,
            lexicon=lexicon,
            terms=key_terms,
            definitions={merged.get(key, key): text for key, text in edits.definitions.items()},
            forwards={old: new for old, new in merged.items() if old not in key_terms},
            also_called=also_called(
                with_merged(names, dataset.candidates, dataset.namesakes, edits)
            ),
            problems=self._problems,
            segments=segments,
            folded=tagger.corpus.folded(lexicon.variants),
        )

    def _tagger(self, ranked: Sequence[Term], merged: Mapping[str, str]) -> Tagger:
        candidates = self._candidates_in(self._whole) if self._slides else self.dataset.candidates
        titles = {lecture.id: lecture.title for lecture in self._lectures}
        return Tagger(vocabulary(candidates), ranked, merged, titles)

    def _merged(self, names: Mapping[str, Sequence[Term]]) -> dict[str, str]:
        """The key term that each second name is filed under. The instructor has the last word."""
        edited = {
            old: new for old, new in self._edits.filed_under.items() if old in self._edits.pinned
        }
        return filed_under(names) | edited

    @property
    def _whole(self) -> list[list[Segment]]:
        """Each lecture's segments: its speech, and then its slides."""
        return [
            said + shown for said, shown in zip(self._spoken.values(), self._shown, strict=True)
        ]

    def _candidates_in(self, lectures: list[list[Segment]]) -> Candidates:
        """The candidates in speech and slides together."""
        speech = self.dataset.candidates.corpus
        corpus = Corpus.of(list(chain(*lectures)), self.language, self._audience)
        counts = np.array([one.slide is not None for one in corpus.segments])
        counts[~counts] = np.bincount(speech.segment, minlength=len(speech.segments)) > 0
        return Candidates.of(corpus.only(counts[corpus.segment]), self._also)


def _without_notices(corpus: Corpus, known: Collection[str]) -> Corpus:
    is_notice = find_notices(corpus, known)
    if not is_notice.any():
        return corpus
    return corpus.cut_before(is_notice != np.roll(is_notice, 1)).only(~is_notice)


def lecture_version(
    lecture: Lecture, slides: Mapping[str, Sequence[Slide]], audience: Mapping[str, Sequence[Turn]]
) -> str:
    """A digest of a lecture, its slides and its audience's turns, which changes when any does."""
    return digest(encode([lecture, slides.get(lecture.id), audience.get(lecture.id, [])]))
