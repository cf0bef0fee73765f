"""A file is published on evidence that it is a lecture, and each lecture is published once."""

import json
import shutil
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Course, Portal
from lecturesearch.ingest import transcripts
from lecturesearch.ingest.fingerprints import fingerprint, overlap
from lecturesearch.model import Cue
from lecturesearch.snapshot import sorter
from lecturesearch.snapshot.roles.cuts import cuts, without
from lecturesearch.speech.decode import RATE
from tests.support.audio import RECORDING, record, speech
from tests.support.forms import word_file
from tests.support.helpers import COURSES, SAMPLE, contents, site_of, srt, stamp, write
from tests.support.slides import pdf

SETTINGS = "lecturesearch.toml"
HUMIDITY, WIND = "2-water/03-humidity.vtt", "3-wind/05-why-the-wind-blows.srt"
SECRET = "Quillfeather"
DIARY = (
    f"I rang the landlord about the boiler again, and {SECRET} says the plumber can come on "
    "Thursday. After that I must fetch the car from the garage, pay the dentist, and find a "
    "birthday present for my sister. She likes pottery and detective novels. "
)
TALKS = [
    f"Ola {SECRET}: I was ill last week and I am worried that I will fail the course.",
    "Kim Hale: I am sorry to hear that. Did you understand the dew point, at least?",
    f"Ola {SECRET}: Not really. My mother is in hospital, and I cannot keep my mind on it.",
    "Kim Hale: Then let us give you two more weeks for the humidity homework.",
]
PRIVATE = {
    "grades.txt": "\n".join(f"{SECRET}, Student {n}\t{60 + n}\tB" for n in range(20)),
    "2-water/03-marks.txt": "\n".join(f"{name} {SECRET} 7{n}" for n, name in enumerate("ABCDEF")),
    "untitled.txt": DIARY,
    "10-exam-key.txt": "".join(
        f"Question {n}: What is the dew point?\nAnswer {n}: {SECRET} accepts saturation.\n\n"
        for n in range(1, 6)
    ),
    "2-water/for the dean.docx": word_file(["Dear Dean,", f"I write about {SECRET}."]),
    "2-water/ideas.md": f"# Humidity\n\nAsk {SECRET} to explain the dew point and saturation.",
    "GMT20260302-140000_Recording.transcript.vtt": srt(*TALKS * 2),
    "office hours/week 2.srt": srt(f"So the dew point, {SECRET}, is where air is saturated."),
    "holiday.srt": srt(f"Here is {SECRET} on the beach.", "We had grilled sardines and ice cream."),
    "dictation.srt": srt(f"Ask {SECRET} about the dew point, saturation and the cold front."),
    "2-water/03-humidity.forced.srt": srt(f"{SECRET} on humidity."),
    "Grading/01 Ola.vtt": srt(f"So, {SECRET}, your relative humidity and dew point are wrong."),
    "3-wind/plot.py.txt": f"import numpy\nkey = '{SECRET}'\nprint(key)\n",
}


def cues_of(path):
    return transcripts.read_cues(path.read_bytes(), path.suffix)


def timed(cues):
    return "".join(f"{stamp(start)} --> {stamp(end)}\n{text}\n\n" for start, end, text in cues)


def plain(cues):
    return textwrap.fill(" ".join(cue.text for cue in cues))


def roles(folder):
    return {file: role for file, role, _ in Course(folder).summary().verdicts}


def ids(folder):
    return [lecture.id for lecture in Course(folder).status().lectures]


def said(folder):
    return " ".join(cue.text for lecture in Course(folder).lectures() for cue in lecture.cues)


CUES = cues_of(SAMPLE / HUMIDITY)
GERMAN = " ".join(cue.text for cue in cues_of(min((COURSES / "german").iterdir()))).split()
IN_GERMAN = timed(
    cue._replace(text=" ".join(GERMAN[4 * n % 200 :][:4])) for n, cue in enumerate(CUES)
)


def test_private_files_among_lectures_leave_no_trace_on_the_site(sample_folder, sample, run):
    status, _, err = run("build", write(sample_folder, PRIVATE))
    assert status == 0
    assert contents(sample_folder / "site") == contents(site_of(sample))
    assert [file for file in PRIVATE if f'include = ["{file}"]' not in err] == []


def test_private_files_are_held_back_among_plain_transcripts_too(folder):
    lectures = {f"{path.stem}.txt": plain(cues_of(path)) for path in SAMPLE.glob("[123]*/*")}
    private = {name: text for name, text in PRIVATE.items() if "forced" not in name}
    assert ids(write(folder, lectures | private)) == sorted(name[:-4] for name in lectures)


def test_the_line_that_build_gives_publishes_a_held_file(sample_folder, run):
    err = run("build", write(sample_folder, {'guest "talk".txt': DIARY}))[2]
    (line,) = (line[line.index("include = ") :] for line in err.splitlines() if "held" in line)
    assert 'guest "talk"' in ids(write(sample_folder, {SETTINGS: line}))


def test_hide_outweighs_include(sample_folder):
    write(sample_folder, {"guest.txt": DIARY, SETTINGS: "include = 'guest'\nhide = 'guest'"})
    assert roles(sample_folder)["guest.txt"] == "hidden"


@pytest.mark.parametrize("name", ["2-water/03-humidity.txt", "humidity.txt", "03 Exam review.txt"])
def test_a_lecture_with_no_times_is_published_among_timed_ones(sample_folder, name):
    (sample_folder / HUMIDITY).unlink()
    verdict = roles(write(sample_folder, {name: plain(CUES)}))[name]
    assert verdict == ("held" if "Exam" in name else "transcript")


def test_documents_are_lectures_if_nothing_else_is_or_if_they_are_called_transcripts(folder):
    texts = [plain(cues_of(path)) for path in sorted(SAMPLE.glob("[12]*/*"))]
    write(folder, {"air.md": texts[0], "sun.docx": word_file([texts[1]])})
    assert ids(folder) == ["air", "sun"]
    assert ids(write(folder, {"dew.srt": timed(CUES)})) == ["dew"]
    assert "rain transcript" in ids(write(folder, {"rain transcript.md": texts[3]}))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("2-water/03-humidity (1).vtt", timed(CUES)),
        ("2-water/03-humidity (Kim's conflicted copy 2026-03-02).vtt", timed(CUES)),
        ("backup/03-humidity.vtt", timed(CUES)),
        ("output.txt", plain(CUES)),
        ("2-water/final.json", json.dumps({"segments": [cue._asdict() for cue in CUES]})),
        ("2-water/03-humidity.default.srt", timed(CUES)),
    ],
    ids=range(6),
)
def test_a_copy_is_known_by_its_words(sample_folder, name, content):
    before = ids(sample_folder)
    assert ids(write(sample_folder, {name: content})) == before
    assert roles(sample_folder)[name] in ("copy", "transcript")


@pytest.mark.parametrize(
    "name",
    [
        "2-water/03-humidity.de.srt",
        "2-water/03-humidity-de.srt",
        "2-water/03-humidity (German).srt",
        "Deutsch/2-water/03-humidity.srt",
        "2-water/03-feuchtigkeit.srt",
    ],
)
def test_a_translation_is_known_however_it_is_marked(sample_folder, name):
    assert roles(write(sample_folder, {name: IN_GERMAN}))[name] == "translation"


def test_the_language_is_not_that_of_a_folder_of_translations(folder):
    write(folder, {"English/03-humidity.srt": timed(CUES), "translation/03-dew.srt": IN_GERMAN})
    assert ids(folder) == ["English/03-humidity"]


@pytest.mark.parametrize("name", ["03-humidity.chapter.vtt", "03-humidity_descriptions.vtt"])
def test_a_track_of_chapters_or_descriptions_is_no_lecture(sample_folder, name):
    track = timed([(0, 200, "Vapour"), (200, 400, "Saturation"), (400, 600, "A chart appears")])
    assert roles(write(sample_folder, {f"2-water/{name}": track}))[f"2-water/{name}"] == "track"


@pytest.mark.parametrize("edited", ["a.srt", "a.txt"])
def test_what_was_cut_from_either_version_stays_out(folder, run, edited):
    remark = Cue(CUES[9].end, CUES[9].end, f"By the way, {SECRET} failed the quiz.")
    whole = [*CUES[:10], remark, *CUES[10:]]
    versions = {name: CUES if name == edited else whole for name in ("a.srt", "a.txt")}
    write(folder, {"a.srt": timed(versions["a.srt"]), "a.txt": plain(versions["a.txt"])})
    assert said(folder) == " ".join(cue.text for cue in CUES)
    assert Course(folder).lectures()[0].cues[0].start is not None


@pytest.mark.parametrize(
    ("name", "redaction", "kept"),
    [
        ("a.vtt", "[removed]", 500),
        ("a anonymised.srt", "the front row", 500),
        ("a edited.srt", "", 30),
    ],
)
def test_a_redaction_is_never_undone(folder, name, redaction, kept):
    def version(asker):
        return [*CUES[:10], CUES[10]._replace(text=f"A good question from {asker}."), *CUES[11:]]

    write(folder, {"a.srt": timed(version(SECRET)), name: timed(version(redaction)[:kept])})
    assert len(ids(folder)) == 1
    assert SECRET not in said(folder)


def test_short_clips_that_are_named_for_their_topics_are_lectures(sample_folder):
    clip = "So we see that when the air cools to its dew point, you get dew on the grass. "
    more = " ".join(f"Now we look at thermometer {n}, and its vapor." for n in range(12))
    assert "dew point" in ids(write(sample_folder, {"dew point.srt": srt(clip, more)}))


def test_a_subject_that_sounds_private_is_published(folder):
    write(folder, {"Personal finance/1 Grades of bond.srt": timed(CUES)})
    assert len(ids(write(folder, {"Banks/2.srt": SAMPLE.joinpath(WIND).read_bytes()}))) == 2


def test_a_portal_holds_back_a_folder_that_is_only_called_private(folder):
    write(folder, {SETTINGS: "portal = true", "Private law/a.srt": timed(CUES)})
    portal = Portal(write(folder, {"Office hours/a.srt": srt(*TALKS)}))
    assert list(portal.courses()) == ["Private law"]
    write(folder, {SETTINGS: "portal = true\ninclude = 'Office hours'"})
    assert len(portal.courses()) == 2


@given(st.integers(0, 399), st.integers(1, 60))
def test_any_passage_that_is_cut_is_found(start, length):
    words = [f"w{n}" for n in range(400)]
    kept = words[:start] + words[start + length :]
    ranges = cuts(" ".join(words), " ".join(kept))
    cues = [Cue(n, n + 1, " ".join(words[n : n + 8])) for n in range(0, 400, 8)]
    left = without(cues, {at for first, end in ranges for at in range(first, end)})
    assert " ".join(cue.text for cue in left).split() == kept
    assert cuts(" ".join(kept), " ".join(words)) == []


@given(st.integers(200, 3000), st.floats(0.3, 1))
def test_fingerprints_tell_how_much_of_a_text_another_has(length, share):
    words = [f"w{n}" for n in range(length)]
    whole, part = (fingerprint(" ".join(some)) for some in (words, words[: int(share * length)]))
    assert overlap(whole, part).of_shorter > 0.95
    assert overlap(whole, part).of_longer == pytest.approx(share, abs=0.12)


def test_a_recording_finds_its_captions_by_sound(folder):
    captions = RECORDING.with_suffix(".vtt").read_bytes()
    write(folder, {"subtitles-en (3).vtt": captions, "subtitles-en (2).vtt": timed(CUES)})
    shutil.copy(RECORDING, folder / "index (2).mp3")
    recordings = {one.id: one.recording for one in Course(folder).status().lectures}
    assert recordings == {"subtitles-en (2)": None, "subtitles-en (3)": "index (2).mp3"}


def test_a_voice_memo_among_captioned_lectures_is_not_even_recognised(sample_folder):
    record(sample_folder / "Voice Memo 3.m4a", speech()[: 20 * RATE])
    assert roles(sample_folder)["Voice Memo 3.m4a"] == "held"


def test_a_note_beside_a_recording_is_not_its_transcript(folder, monkeypatch):
    monkeypatch.setattr(sorter, "can_recognise", lambda: True)
    write(folder, {"09-map.mp3": RECORDING.read_bytes(), "09-map.txt": DIARY[:80]})
    assert roles(folder) == {"09-map.mp3": "pending", "09-map.txt": "held"}


def test_a_deck_that_is_no_lectures_slides_is_held_back(sample_folder):
    questions = [f"Question {n}: What is the dew point? {SECRET} knows." for n in (1, 2, 3)]
    write(sample_folder, {"2-water/03-humidity.pdf": pdf([("Quiz", questions)])})
    assert roles(sample_folder)["2-water/03-humidity.pdf"] == "held"


def test_every_kind_that_could_be_a_lecture_gets_a_word(folder, run):
    kinds = "avi wmv mpg aac wma aiff ass smi scc odt rtf odp ppt zip".split()
    status, _, err = run("build", write(folder, {f"{k}-talk.{k}": b"\0\1\2" for k in kinds}))
    assert status != 0
    assert [kind for kind in kinds if f"{kind}-talk.{kind}: " not in err] == []


def test_a_reader_that_crashes_stops_only_its_own_file(folder, monkeypatch):
    real = transcripts.text_of
    monkeypatch.setattr(transcripts, "text_of", lambda data: real(data) if data != b"x" else 1 / 0)
    lectures, (problem,) = Course(write(folder, {"a.srt": timed(CUES), "b.srt": "x"})).status()
    assert (len(lectures), problem.file) == (1, "b.srt")
    assert "ZeroDivisionError" in problem.message
