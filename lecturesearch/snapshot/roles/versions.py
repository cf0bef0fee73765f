"""Group the transcripts that hold one lecture: its copies, translations and other tracks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from lecturesearch.ingest.fingerprints import Overlap, overlapping
from lecturesearch.ingest.kinds import RECORDINGS, suffix_of
from lecturesearch.ingest.names import lecture_ids, teaching_order
from lecturesearch.ingest.reading import Reading
from lecturesearch.snapshot.roles.candidate import LectureCandidate, runs_by_the_clock
from lecturesearch.snapshot.roles.marks import holds_chapters_of, marks
from lecturesearch.snapshot.roles.role import Role
from lecturesearch.snapshot.roles.series import are_numbered_apart, place

DEFAULT_LANGUAGE = "en"
_NEARLY_ALL = 0.85  # of the lectures; a translation that has so many may be the original
# Shares of runs of words. Two recognisers agree on about half, two lectures on under a tenth.
_NAMED_ALIKE, _ALIKE, _NOTHING_NEW = 0.25, 0.5, 0.95
_FEWEST_WORDS = 12  # two files may say a shorter sentence by chance
_SURE_LANGUAGE = 200  # words
_SPARSE = 1.2  # words a second; speech has twice that
_SAME_END = 0.5  # seconds


def course_language(texts: Mapping[str, Reading]) -> str:
    """The language of the most lectures; in a near tie, that of the originals, or English."""
    lectures, originals, words = defaultdict(set), defaultdict(set), Counter[str]()
    speech = {file: text for file, text in texts.items() if not text.layout} or texts
    timed = {file: text for file, text in speech.items() if text.is_timed}
    for file, text in (timed if len(timed) > len(speech) / 2 else speech).items():
        if code := text.language:
            lectures[code].add(name := place(file) if place(file).is_own else _name(file))
            words[code] += text.words
            is_marked = marks(file).language == code or marks(file).is_called_translation
            if not is_marked or "-orig." in file:  # as yt-dlp marks the original
                originals[code].add(name)
    most = max(map(len, lectures.values()), default=0)
    return max(
        sorted(code for code in lectures if len(lectures[code]) >= _NEARLY_ALL * most),
        key=lambda c: (len(originals[c]), c == DEFAULT_LANGUAGE, words[c]),
        default=DEFAULT_LANGUAGE,
    )


class Versions:
    """Each transcript, the likeliest first, joins one that came before it or begins a candidate.

    Those that `include` names come first, and never join one of another name.
    """

    def __init__(
        self, texts: Mapping[str, Reading], language: str, included: Collection[str]
    ) -> None:
        self._texts, self._language, self._included = texts, language, included
        self._ids = lecture_ids(texts)
        self._overlaps: dict[str, dict[str, Overlap]] = defaultdict(dict)
        for a, b, shared in overlapping({file: text.fingerprint for file, text in texts.items()}):
            if self._ids[a] == self._ids[b] or min(texts[a].words, texts[b].words) >= _FEWEST_WORDS:
                self._overlaps[a][b] = self._overlaps[b][a] = shared
        self._candidate_of: dict[str, LectureCandidate] = {}
        self._by_clue: dict[object, list[LectureCandidate]] = defaultdict(list)

    def candidates(self) -> list[LectureCandidate]:
        """The candidates that the transcripts make, in teaching order."""
        for file in self._likeliest_first():
            if found := self._joined(file):
                candidate, candidate.others[file] = found
            else:
                candidate = self._begun(file)
            self._candidate_of[file] = candidate
            for clue in self._clues(file):
                if candidate not in self._by_clue[clue]:
                    self._by_clue[clue].append(candidate)
        found_once = dict.fromkeys(self._candidate_of.values())
        return sorted(found_once, key=lambda candidate: teaching_order(candidate.id))

    def _likeliest_first(self) -> list[str]:
        twins = Counter(self._ids.values())
        series = Counter(one.pattern for one in set(map(place, self._texts)) if one.pattern)

        def unlikeliness(file: str) -> tuple[object, ...]:
            text, marked = self._texts[file], marks(file)
            return (
                file not in self._included,
                self._is_track(file),
                text.language not in (None, self._language),
                bool(marked.set_aside),
                not marked.is_redacted,
                # Recognised speech comes after captions, and a trimmed recording before the whole.
                1 + round(text.end) if suffix_of(file) in RECORDINGS else 0,
                not runs_by_the_clock(file, text),
                series[place(file).pattern or ""] < 2,
                marked.language not in (None, self._language),
                marked.is_copy,
                -twins[self._ids[file]],
                len(self._ids[file]),
                teaching_order(self._ids[file]),
                text.words,  # what the other has beyond these may have been cut
                file,
            )

        return sorted(self._texts, key=unlikeliness)

    def _joined(self, file: str) -> tuple[LectureCandidate, Role] | None:
        if self._is_track(file):
            owner = self._owner_of(file)
            return (owner, Role.TRACK) if owner else None
        if file not in self._included and (original := self._original_of(file)):
            return original, Role.TRANSLATION
        alike = [
            (shared.of_longer, other)
            for other, shared in self._overlaps[file].items()
            if other in self._candidate_of and self._are_one(file, other, shared)
        ]
        if not alike:
            return None
        candidate = self._candidate_of[closest := max(alike)[1]]
        if candidate.others.get(closest) == Role.TRANSLATION:
            return candidate, Role.TRANSLATION
        return candidate, Role.COPY

    def _owner_of(self, track: str) -> LectureCandidate | None:
        """The one that is named most like a track."""
        return min(
            self._by_clue[_name(track)],
            key=lambda one: (not holds_chapters_of(track, one.file), len(one.id)),
            default=None,
        )

    def _begun(self, file: str) -> LectureCandidate:
        text = self._texts[file]
        if self._is_track(file):
            text = text._replace(layout=text.layout or "a track of chapters or descriptions")
        sharing = (
            self._candidate_of[other]
            for other, shared in self._overlaps[file].items()
            if other in self._candidate_of and shared.of_shorter >= _ALIKE
        )
        return LectureCandidate(
            self._ids[file], file, text, shares_words_with=list(dict.fromkeys(sharing))
        )

    def _are_one(self, file: str, other: str, shared: Overlap) -> bool:
        """Two lectures may share most of a script, so their numbers call for more likeness."""
        if self._ids[file] == self._ids[other]:
            return shared.of_shorter >= _NAMED_ALIKE
        if file in self._included:
            return False
        if are_numbered_apart(file, other):
            return shared.of_shorter >= _NOTHING_NEW and shared.of_longer >= _ALIKE
        is_named_alike = marks(file).name == marks(other).name != "" or marks(other).is_redacted
        return shared.of_longer >= _ALIKE or (is_named_alike and shared.of_shorter >= _ALIKE)

    def _is_track(self, file: str) -> bool:
        text = self._texts[file]
        is_sparse = text.is_timed and text.words < _SPARSE * text.end
        return marks(file).is_track and is_sparse and file not in self._included

    def _clues(self, file: str) -> Iterable[object]:
        """What a translation may have in common with its original, the surest first."""
        yield _name(file)
        if place(file).pattern:
            yield place(file)
        if self._texts[file].is_timed:
            yield round(self._texts[file].end / _SAME_END)

    def _original_of(self, file: str) -> LectureCandidate | None:
        for clue in self._clues(file):
            found = [one for one in self._by_clue[clue] if self._translates(file, one.file, clue)]
            if len(found) == 1 or (found and clue == _name(file)):
                return found[0]
        return None

    def _translates(self, file: str, original: str, clue: object) -> bool:
        text, other = self._texts[file], self._texts[original]
        is_named_alike = clue == _name(file)
        if None in (text.language, other.language) or text.language == other.language:
            is_unsure = min(text.words, other.words) < _SURE_LANGUAGE
            is_marked = marks(file).language not in (None, marks(original).language, other.language)
            return is_named_alike and is_marked and is_unsure
        if is_named_alike or are_numbered_apart(file, original):
            return is_named_alike
        return bool(marks(file).language) or abs(text.end - other.end) < other.end / 10


def _name(file: str) -> tuple[str, str]:
    return marks(file).folder, marks(file).name
