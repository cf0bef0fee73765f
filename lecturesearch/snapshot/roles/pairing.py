"""Put each recording with its transcript: by a name that the sound bears out, or by sound alone."""

from collections import defaultdict
from collections.abc import Sequence

from lecturesearch.ingest.companions import Owners, is_as_long, is_named_alike
from lecturesearch.ingest.names import lecture_id
from lecturesearch.model import Problem, Recording
from lecturesearch.snapshot.file_cache import FileCache
from lecturesearch.snapshot.roles.candidate import LectureCandidate

_SLOWEST, _FASTEST = 0.5, 8  # words a second, over a whole recording
_LATE, _EARLY, _EARLY_SHARE = 8, 60, 0.1  # seconds by which captions may end after it, or before
_MOST_TRIED = 4  # for each recording, of the lectures that end nearest


class Pairing:
    """Adds recordings to the candidates. `included` transcripts are taken on trust."""

    def __init__(
        self,
        candidates: Sequence[LectureCandidate],
        cache: FileCache,
        language: str,
        included: Sequence[str],
    ) -> None:
        self._cache, self._language, self._included = cache, language, included
        self._timed = [one for one in candidates if one.is_recorded]
        likeliest_last = sorted(candidates, key=lambda c: (c.file in included, c.is_recorded))
        self._by_id = {lecture_id(f): one for one in likeliest_last for f in one.transcripts}
        self._by_id |= {one.id: one for one in likeliest_last}
        self._owners = [Owners({one.id for one in some}) for some in (self._timed, candidates)]
        self.mismatches: dict[str, list[Problem]] = defaultdict(list)  # by transcript

    def _owner(self, file: str) -> LectureCandidate | None:
        """The candidate whose name the file has."""
        names = [lecture_id(file), *(owners.of(file) for owners in self._owners)]
        return next((self._by_id[name] for name in names if name in self._by_id), None)

    def pair(self, recordings: Sequence[Recording]) -> list[Recording]:
        """Pair the recordings, exact names first, and return those that have no transcript."""
        in_order = sorted(recordings, key=lambda one: lecture_id(one.file) not in self._by_id)
        unnamed = [one for one in in_order if not self._is_paired_by_name(one)]
        return [one for one in unnamed if not self._is_paired_by_sound(one)]

    def _is_paired_by_name(self, recording: Recording) -> bool:
        if not (owner := self._owner(recording.file)) or not (text := owner.text):
            return False
        is_exact = lecture_id(recording.file) in self._by_id
        if owner.recordings:
            fits = is_exact or is_as_long(recording, owner.recordings[0])
        elif text.is_timed:
            cause = self._cache.mismatch(recording, text, self._language)
            if cause and is_exact:
                self.mismatches[owner.file].append(
                    Problem(owner.file, f"{cause} ({recording.file})")
                )
                owner.unplayed.append(recording.file)
                return True
            fits = not cause
        else:
            fits = (is_exact or is_named_alike(recording.file, owner.id)) and (
                owner.file in self._included
                or (
                    _SLOWEST * recording.seconds <= text.words <= _FASTEST * recording.seconds
                    and not self._cache.mismatch(recording, text, self._language)
                )
            )
        if fits:
            owner.recordings.append(recording)
        return fits

    def _is_paired_by_sound(self, recording: Recording) -> bool:
        early = max(_EARLY, _EARLY_SHARE * recording.seconds)
        gaps = {one: recording.seconds - one.text.end for one in self._timed if one.text}
        near = [one for one, gap in gaps.items() if -_LATE <= gap <= early]
        near.sort(key=lambda one: (bool(one.recordings), abs(gaps[one])))
        copies = [
            one for one in near if one.recordings and is_as_long(one.recordings[0], recording)
        ]
        unpaired = [one for one in near if not one.recordings]
        for one in copies[:_MOST_TRIED] + unpaired[:_MOST_TRIED]:
            if (
                self._cache.sound_alike(recording, one.recordings[0])
                if one.recordings
                else one.text and self._cache.is_said_in(recording, one.text, self._language)
            ):
                one.recordings.append(recording)
                return True
        return False
