"""What `hide` covers: the files that it names, all that goes with them, and what they were."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from lecturesearch.config.lectures import as_path, is_file, is_folder_of, named_files, unknown
from lecturesearch.config.memory import Traces
from lecturesearch.config.mistakes import mistake
from lecturesearch.errors import UsageError
from lecturesearch.ingest.companions import Owners
from lecturesearch.ingest.fingerprints import Fingerprint, fingerprint, fingerprint_of, overlap
from lecturesearch.ingest.kinds import INFO, RECORDINGS, TRANSCRIPTS, suffix_of
from lecturesearch.ingest.names import lecture_id
from lecturesearch.ingest.reading import Reading
from lecturesearch.model import Recording
from lecturesearch.snapshot.roles.candidate import LectureCandidate
from lecturesearch.snapshot.roles.marks import marks
from lecturesearch.snapshot.roles.role import HIDDEN, Role

_SAME, _ALIKE = 0.8, 0.5  # shares of runs of words


class Hiding:
    """Finds what the names in `hide` cover. `traces` is what to remember for the next look."""

    def __init__(
        self,
        names: Sequence[str],
        files: Collection[str],
        folder: Path,
        remembered: Mapping[str, Traces],
    ) -> None:
        self._named = named_files(names, files)
        self._name_of = {file: name for name, found in self._named.items() for file in found}
        for name in self._named.keys() - remembered.keys():
            _require_a_lecture(name, self._named[name], files)
        # To move a lecture out of a hidden folder is to release it.
        self._remembered = {
            name: remembered[name]
            for name in names
            if name in remembered and not (folder / as_path(name)).is_dir()
        }
        self.traces = {name: Traces() for name in names}
        self._hidden: dict[LectureCandidate, str] = {}  # with the name that hides each
        self._owners = Owners([])
        self._missing: dict[str, Traces] = {}  # what each name covered, and no file now holds

    def hide(self, candidates: Sequence[LectureCandidate], texts: Mapping[str, Reading]) -> None:
        """Find the hidden candidates. `texts` is every transcript that could be read."""
        for one in candidates:
            if names := [self._name_of[f] for f in one.files if self._hides_all(f, one)]:
                self._add(one, names, texts)
        unread = (f for f in self._name_of if suffix_of(f) in TRANSCRIPTS and f not in texts)
        by_id = {lecture_id(file): self._name_of[file] for file in unread}
        by_id |= {one.id: name for one, name in self._hidden.items() if one.is_recorded}
        self._owners = Owners(by_id)
        lost = {name: self._lost(name) for name in self._remembered}
        for one in [one for one in candidates if one not in self._hidden]:
            names = [name for name, traces in lost.items() if _is_traced(one, texts, traces)]
            if not one.is_captioned and (owner := self._owners.of(one.file)):
                names.append(by_id[owner])
            if names:
                self._add(one, names, texts)
        self._missing = {name: self._lost(name) for name in self._remembered}
        for name, missing in self._missing.items():
            for kind in Traces.__struct_fields__:
                getattr(self.traces[name], kind).extend(getattr(missing, kind))

    def reason(self, candidate: LectureCandidate) -> str:
        """Why a candidate is hidden; nothing if it is not."""
        if candidate not in self._hidden:
            return ""
        return HIDDEN if candidate.file in self._name_of else _with(self._hidden[candidate])

    def doubt(self, candidate: LectureCandidate) -> str:
        """What ties a candidate to something hidden, short of being it; or nothing."""
        for hidden in self._hidden:
            if hidden.id == candidate.id and not candidate.is_captioned:
                return f"has the name of {hidden.file}, which is hidden"
            if hidden in candidate.shares_words_with or candidate in hidden.shares_words_with:
                return f"shares much of its text with {hidden.file}, which is hidden"
        for name, missing in self._missing.items():
            if candidate.text and _is_among(candidate.text.fingerprint, missing.words, _ALIKE):
                return f"shares much of its text with {name}, which is hidden"
        return ""

    def is_named(self, file: str) -> bool:
        """Whether `hide` names the file, its lecture or its folder."""
        return file in self._name_of

    def goes_with_hidden(self, file: str) -> bool:
        """Whether a file that is in no lecture is named, or has the name of a hidden one."""
        return self.is_named(file) or self._owners.of(file) is not None

    def hidden_recordings(self, recordings: Sequence[Recording]) -> list[Recording]:
        """Those of a published lecture that are hidden alone, with their copies."""
        for one in recordings:
            name = self._name_of.get(one.file)
            if name and one.content not in self.traces[name].lone_recordings:
                self.traces[name].lone_recordings.append(one.content)
        known = {content for traces in self.traces.values() for content in traces.lone_recordings}
        return [one for one in recordings if one.content in known]

    def hidden_decks(self, decks: Mapping[str, Reading]) -> list[str]:
        """Those that are named, with their copies."""
        for file, deck in decks.items():
            name = self._name_of.get(file)
            if name and deck.fingerprint and deck.fingerprint not in self.traces[name].slides:
                self.traces[name].slides.append(deck.fingerprint)
        known = [one for traces in self.traces.values() for one in traces.slides]
        return [
            file
            for file, deck in decks.items()
            if self.is_named(file) or _is_among(deck.fingerprint, known, _SAME, whole=True)
        ]

    def hidden_tracks(self, tracks: Mapping[str, Reading]) -> set[str]:
        """Those tracks and info files that are named, with their copies."""
        prints = {file: _track_prints(track) for file, track in tracks.items()}
        for file, own in prints.items():
            # A folder such as "old" may hold the very chapters that are meant to be shown.
            if (name := self._name_of.get(file)) and not is_folder_of(name, file):
                traces = self.traces[name]
                traces.tracks += [new for new in own if new not in traces.tracks]
        known = [one for traces in self.traces.values() for one in traces.tracks]
        return {
            file
            for file, own in prints.items()
            if self.is_named(file) or any(_is_among(one, known, _SAME, whole=True) for one in own)
        }

    def _hides_all(self, file: str, one: LectureCandidate) -> bool:
        """Who hides a spare copy, a translation or a lone recording wants to keep the lecture."""
        if not (name := self._name_of.get(file)):
            return False
        if file == one.file or (lecture_id(file) == one.id and one.others.get(file) != Role.TRACK):
            return True
        if one.others.get(file) in (Role.TRANSLATION, Role.TRACK):
            return False
        if suffix_of(file) in RECORDINGS and one.is_captioned:
            return not (is_folder_of(name, file) or Owners([one.id]).of(file))
        is_spare = marks(file).set_aside or marks(file).is_copy
        return not (is_spare and one.id.rpartition("/")[2] in file.rpartition("/")[2])

    def _add(self, one: LectureCandidate, names: list[str], texts: Mapping[str, Reading]) -> None:
        self._hidden[one] = names[0]
        for name in dict.fromkeys(names):
            traces = self.traces[name]
            traces.words += [new for new in _prints(one, texts) if new not in traces.words]
            traces.recordings += [recording.content for recording in one.recordings]

    def _lost(self, name: str) -> Traces:
        """What the name covered before, and has not yet been found to cover now."""
        before, now = self._remembered[name], self.traces[name]
        return Traces(
            [one for one in before.words if not _is_among(one, now.words, _SAME, whole=True)],
            [one for one in before.recordings if one not in now.recordings],
            [one for one in before.lone_recordings if one not in now.lone_recordings],
            [one for one in before.slides if one not in now.slides],
            [one for one in before.tracks if one not in now.tracks],
        )


def _require_a_lecture(name: str, named: Sequence[str], files: Collection[str]) -> None:
    """A slip or a rename would publish what was meant to be hidden, so it stops everything."""
    if not named:
        raise UsageError(str(unknown("hide", name, sorted(set(map(lecture_id, files))))))
    if any(map(_may_hold_speech, named)) or is_file(name, named[0]) or is_folder_of(name, named[0]):
        return
    folder = named[0].rpartition("/")[0]
    if any(_may_hold_speech(file) and file.rpartition("/")[0] == folder for file in files):
        advice = "If its lecture was renamed, give the new name; to hide the file alone, its own"
        raise UsageError(str(mistake("hide", f"{name!r} fits only {named[0]}. {advice}")))


def _may_hold_speech(file: str) -> bool:
    return suffix_of(file) in TRANSCRIPTS | RECORDINGS and not file.lower().endswith(INFO)


def _is_traced(one: LectureCandidate, texts: Mapping[str, Reading], traces: Traces) -> bool:
    recordings = traces.recordings + ([] if one.is_captioned else traces.lone_recordings)
    return any(recording.content in recordings for recording in one.recordings) or any(
        _is_among(sample, traces.words + traces.tracks, _SAME, whole=True)
        for sample in _prints(one, texts)
    )


def _prints(one: LectureCandidate, texts: Mapping[str, Reading]) -> list[Fingerprint]:
    return [texts[file].fingerprint for file in one.transcripts if file in texts]


def _track_prints(track: Reading) -> list[Fingerprint]:
    """One for its words or titles, and one for the address that it gives."""
    words = track.fingerprint or fingerprint(" ".join(mark.title for mark in track.chapters))
    address = fingerprint_of([track.address.encode()]) if track.address else []
    return [one for one in (words, address) if one]


def _is_among(
    sample: Fingerprint, known: Iterable[Fingerprint], least: float, *, whole: bool = False
) -> bool:
    """Whether it has this share of a known text, or that of it; with `whole`, both."""
    shares = (overlap(sample, other) for other in known)
    return any((one.of_longer if whole else one.of_shorter) >= least for one in shares)


def _with(name: str) -> str:
    return f"{HIDDEN}, as it is or was part of {name}"
