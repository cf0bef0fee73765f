"""The numerical steps, from lectures to terms and tags. Importing this loads numpy."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np
from msgspec.json import encode

from lecturesearch.config.settings import Settings
from lecturesearch.config.term_edits import resolve_edits
from lecturesearch.index.contents import IndexedLecture, TaggedCourse, end_to_end
from lecturesearch.languages.choice import language_for
from lecturesearch.model import Lecture, Segment, Slide, Term
from lecturesearch.runner.progress import Progress, during, each
from lecturesearch.storage.digests import digest
from lecturesearch.tagging.tagger import Tagger
from lecturesearch.tagging.vocabulary import vocabulary
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.notices import find_notices
from lecturesearch.terms.second_names import also_called, filed_under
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
        prosody: ProsodyReader | None = None,
        settings: Settings | None = None,
        also: Collection[str] = (),  # keys that are candidates however seldom they are said
        notices: Collection[str] = (),  # those found in the course's other lectures
        seed: int = 0,
    ) -> None:
        self._lectures, self._slides, self._code = lectures, slides, language
        self._progress = progress
        cutting = each(progress, "Cutting segments", lectures, len(lectures))
        spoken = [one for lecture in cutting for one in segment(lecture)]
        self._shown = [
            [slide_segment(lecture.id, slide) for slide in slides.get(lecture.id, [])]
            for lecture in lectures
        ]
        with during(progress, "Finding candidates"):
            texts = (one.text for one in chain(spoken, *self._shown))
            self.language = language_for(language, " ".join(texts))
            corpus = _without_notices(Corpus.of(spoken, self.language), notices)
            self._edits, self._problems = resolve_edits(settings or Settings(""), corpus)
            self._also = {*also, *self._edits.pinned}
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
        candidates = self._candidates_in(self._whole) if self._slides else self.dataset.candidates
        titles = {lecture.id: lecture.title for lecture in self._lectures}
        return Tagger(vocabulary(candidates), ranked, self._merged(ranked), titles)

    def tagged(self, ranked: Sequence[Term]) -> TaggedCourse:
        """The course with its segments tagged. The accepted terms of `ranked` are its key terms."""
        key_terms = {term.key: term for term in ranked if term.accepted}
        with during(self._progress, "Tagging segments"):
            tagger = self.tagger(ranked)
            segments, lexicon = tagger.segments(), tagger.lexicon()
        lectures = (
            IndexedLecture(
                id=lecture.id,
                title=lecture.title,
                duration=lecture.cues[-1].end,
                size=len(own),
                slides=len(shown),
                version=lecture_version(lecture, self._slides),
            )
            for lecture, own, shown in zip(self._lectures, self._whole, self._shown, strict=True)
        )
        return TaggedCourse(
            lectures=end_to_end(lectures),
            language=self.language_tag,
            lexicon=lexicon,
            terms=key_terms,
            definitions=dict(self._edits.definitions),
            forwards={
                old: new for old, new in self._merged(ranked).items() if old not in key_terms
            },
            also_called=also_called(self.dataset.second_names(ranked)),
            problems=self._problems,
            segments=segments,
            folded=tagger.corpus.folded(lexicon.variants),
        )

    def _merged(self, ranked: Sequence[Term]) -> dict[str, str]:
        """The key term that each second name is filed under. The instructor has the last word."""
        edited = {
            old: new for old, new in self._edits.filed_under.items() if old in self._edits.pinned
        }
        return filed_under(self.dataset.second_names(ranked)) | edited

    @property
    def _whole(self) -> list[list[Segment]]:
        """Each lecture's segments: its speech, and then its slides."""
        return [
            said + shown for said, shown in zip(self._spoken.values(), self._shown, strict=True)
        ]

    def _candidates_in(self, lectures: list[list[Segment]]) -> Candidates:
        """The candidates in speech and slides together."""
        speech = self.dataset.candidates.corpus
        corpus = Corpus.of(list(chain(*lectures)), self.language)
        counts = np.array([one.slide is not None for one in corpus.segments])
        counts[~counts] = np.bincount(speech.segment, minlength=len(speech.segments)) > 0
        return Candidates.of(corpus.only(counts[corpus.segment]), self._also)


def _without_notices(corpus: Corpus, known: Collection[str]) -> Corpus:
    is_notice = find_notices(corpus, known)
    if not is_notice.any():
        return corpus
    return corpus.cut_before(is_notice != np.roll(is_notice, 1)).only(~is_notice)


def lecture_version(lecture: Lecture, slides: Mapping[str, Sequence[Slide]]) -> str:
    """A digest of a lecture and its slides, which changes when either does."""
    return digest(encode([lecture, slides.get(lecture.id)]))
