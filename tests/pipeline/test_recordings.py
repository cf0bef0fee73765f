"""Recordings as a user meets them: recognised, kept, corrected and played."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from threading import Event, Thread

import numpy as np
import pytest

from lecturesearch import Course, Cue, Portal, UnreadableError, live
from lecturesearch.live.server import serving
from lecturesearch.pipeline import recognition as transcriber
from lecturesearch.site.webvtt import webvtt
from lecturesearch.snapshot import sorter
from lecturesearch.speech.decode import RATE
from lecturesearch.speech.mentions import _requests
from lecturesearch.speech.recognise import Stretch
from lecturesearch.terms import two_stage
from lecturesearch.terms.stress import TextSpan, stress
from lecturesearch.text.segments import segment
from lecturesearch.text.tokens import words
from tests.support.audio import CAPTIONS, RECORDING, record, silence, speech
from tests.support.helpers import SAMPLE, contents, eventually, needs, site_of, srt, state_of, write

TALK = RECORDING.read_bytes()
VTT = RECORDING.with_suffix(".vtt").read_bytes()


@pytest.fixture
def heard(monkeypatch):
    """Stands in for the model, hearing a word each second; it notes where each run began."""

    class Recogniser:
        starts, before_stretch = [], staticmethod(lambda second: None)

    def recognise(path, model, *, language, start):
        Recogniser.starts.append(start)
        for second, word in list(enumerate(["Isobars", "ring", "a", "low."]))[int(start) :]:
            Recogniser.before_stretch(second)
            yield Stretch(second + 1, language or "en", [Cue(second, second + 0.9, word)])

    monkeypatch.setattr(transcriber, "recognise", recognise)
    monkeypatch.setattr(transcriber.models, "load", lambda *_: None)
    monkeypatch.setattr(sorter, "can_recognise", lambda: True)
    return Recogniser


@pytest.fixture
def clip(tmp_path):
    return record(tmp_path / "clip.wav", speech()[: 4 * RATE], rate=RATE).read_bytes()


def said(course):
    return " ".join(cue.text for cue in course.lectures()[-1].cues)


@pytest.mark.slow
def test_a_recording_alone_becomes_a_lecture_with_hits_on_the_word(folder, run):
    needs(sorter.can_recognise(), "the speech extra")
    record(folder / "talk.mp4", speech()[: 25 * RATE], picture=25)
    status, _, err = run("build", folder, "--model", "tiny")
    needs("cannot load the speech model" not in err, "openai/whisper-tiny from the hub")
    assert status == 0
    caption = CAPTIONS[3]
    hits = Course(folder).search(f'"{" ".join(caption.text.split()[:3])}"').hits
    assert min(abs(hit.start - caption.start) for hit in hits) < 0.5
    assert "<video" in (folder / "site/lectures/talk.html").read_text()


def test_only_build_recognises_and_the_others_say_what_is_pending(folder, run, heard, clip):
    write(folder, {"a.srt": srt("Rain falls."), "b.wav": clip})
    assert json.loads(run("status", folder, "--json")[1])["pending"] == ["b.wav"]
    assert "1 recording not yet recognised" in run("search", folder, "rain")[2]
    assert heard.starts == []
    assert run("build", folder)[0] == 0
    assert (Course(folder).pending(), Course(folder).search("ring").hits[0].start) == ([], 0)


def test_recognition_outlives_a_rename_an_upgrade_and_another_user(folder, heard, clip, tmp_path):
    course = Course(write(folder, {"a.wav": clip}))
    (published,) = course.build().site.glob("media/*.wav")
    before = published.stat().st_ino
    (folder / "a.wav").rename(folder / "b.wav")
    shutil.rmtree(state_of(course))
    assert [lecture.id for lecture in course.build().status.lectures] == ["b"]
    assert (heard.starts, published.stat().st_ino) == ([0], before)


def test_a_damaged_transcript_is_recognised_again(folder, heard, clip):
    course = Course(write(folder, {"a.wav": clip}))
    course.build()
    (kept,) = (course.folder / ".lecturesearch/recognised").glob("*.json")
    kept.write_text(json.dumps(json.loads(kept.read_text()) | {"until": -5e99}))
    course.build()
    assert (heard.starts, said(course)) == ([0, 0], "Isobars ring a low.")


def interrupt_once(heard):
    def interrupt(second):
        if second == 2 and len(heard.starts) == 1:
            raise KeyboardInterrupt

    return interrupt


def test_recognition_resumes_where_it_was_interrupted(folder, heard, clip):
    heard.before_stretch = interrupt_once(heard)
    course = Course(write(folder, {"a.wav": clip}))
    with pytest.raises(KeyboardInterrupt):
        course.build()
    course.build()
    assert (heard.starts, said(course)) == ([0, 2], "Isobars ring a low.")


def test_another_model_does_not_carry_on_from_the_first(folder, heard, clip):
    heard.before_stretch = interrupt_once(heard)
    with pytest.raises(KeyboardInterrupt):
        Course(write(folder, {"a.wav": clip}), model="tiny").build()
    Course(folder).build()
    assert heard.starts == [0, 0]


def test_only_asking_for_another_model_or_language_repeats_it(folder, heard, clip):
    write(folder, {"a.wav": clip})
    for model, runs in [
        ("tiny", 1),
        ("", 1),
        ("openai/whisper-tiny", 1),
        ("small", 2),
        ("models/small/", 2),
    ]:
        Course(folder, model=model).build()
        assert len(heard.starts) == runs
    for language, runs in [("en", 2), ("de", 3)]:
        Course(write(folder, {"lecturesearch.toml": f'language = "{language}"'})).build()
        assert len(heard.starts) == runs


def test_captions_are_published_before_recognition_begins(folder, heard, clip):
    published = []
    heard.before_stretch = lambda _: published.append((folder / "site/lectures/b.html").exists())
    Course(write(folder, {"a.wav": clip, "b.srt": srt("Rain falls.")})).build()
    assert published == [True] * 4


def test_a_watcher_publishes_new_captions_while_it_recognises(folder, heard, clip):
    stop, go_on, pages = Event(), Event(), folder / "site/lectures"
    heard.before_stretch = lambda _: go_on.wait(30)
    course = Course(write(folder, {"a.wav": clip}))
    (watcher := Thread(target=live.watch, args=[course], kwargs={"stop": stop})).start()
    try:
        assert eventually(lambda: heard.starts)
        write(folder, {"b.srt": srt("Rain falls.")})
        assert eventually((pages / "b.html").exists)
        assert not (pages / "a.html").exists()
        go_on.set()
        assert eventually((pages / "a.html").exists)
    finally:
        stop.set()
        go_on.set()
        watcher.join()
    assert heard.starts == [0]


def test_exported_captions_can_be_corrected_and_then_win(folder, run, heard, clip):
    Course(write(folder, {"week 1/a.wav": clip})).build()
    assert run("export", folder, "--format", "vtt")[:2] == (0, f"{folder / 'week 1/a.vtt'}\n")
    exported = (folder / "week 1/a.vtt").read_text()
    assert exported == "WEBVTT\n\n00:00:00.000 --> 00:00:03.900\nIsobars ring a low.\n"
    write(folder, {"week 1/a.vtt": exported.replace("ring", "circle")})
    assert "Nothing to export" in run("export", folder, "--format", "vtt")[2]
    assert said(Course(folder)) == "Isobars circle a low."
    assert Course(folder).build().status.lectures[0].recording == "week 1/a.wav"


def test_export_replaces_no_file(folder, run, heard, clip):
    Course(write(folder, {"a.wav": clip, "a.vtt": "Half edited"})).build()
    assert run("export", folder, "--format", "vtt")[0] == 2
    assert (folder / "a.vtt").read_text() == "Half edited"


def test_video_and_sound_of_one_meeting_are_one_lecture(folder, heard, clip):
    Course(write(folder, {"m/audio1234567.wav": clip})).build()
    record(folder / "m/video1234567.mp4", speech()[: 4 * RATE], picture=4)
    (lecture,) = Course(folder).build().status.lectures
    assert (lecture.recording, len(lecture.files), heard.starts) == ("m/video1234567.mp4", 2, [0])


@pytest.mark.parametrize(
    "names",
    [
        ["Office hours [aaaaaaaaaaa].wav", "Office hours [bbbbbbbbbbb].wav"],
        ["zoom_0.wav", "zoom_1.wav"],
        ["video1234567.wav", "video2234567.wav", "video1234567.vtt"],
        ["Q [bbbbbbbbbbb].wav", "Q [aaaaaaaaaaa].wav", "Q [bbbbbbbbbbb].en.vtt"],
    ],
)
def test_recordings_that_are_only_named_alike_stay_apart(folder, heard, names):
    for name, seconds in zip(names, [4, 6], strict=False):
        record(folder / name, speech()[: seconds * RATE], rate=RATE)
    write(folder, dict.fromkeys(names[2:], webvtt(CAPTIONS[:1])))
    lectures, problems = Course(folder).build().status
    assert ([f"{one.id}.wav" for one in lectures], problems) == (sorted(names[:2]), [])
    assert [one.recording for one in lectures] == sorted(names[:2])


@pytest.mark.parametrize(
    ("text", "recording"),
    [({"syllabus.txt": "Read it."}, "recording.wav"), ({"1-intro.vtt": VTT}, "Week 1.wav")],
)
def test_a_recording_is_not_given_to_a_lecture_by_a_wrong_guess(
    folder, heard, clip, text, recording
):
    lectures, problems = Course(write(folder, text | {recording: clip})).build().status
    assert ([one.files for one in lectures if one.recording], problems) == ([[recording]], [])


@pytest.mark.slow
def test_a_transcript_in_long_paragraphs_is_taken_to_match(folder):
    halves = [CAPTIONS[:3], CAPTIONS[3:]]
    text = "".join(
        f"Host  0:{int(h[0].start):02}\n{' '.join(c.text for c in h)}\n\n" for h in halves
    )
    (lecture,), problems = Course(write(folder, {"a.txt": text, "a.mp3": TALK})).status()
    assert (lecture.recording, problems) == ("a.mp3", [])


def test_silence_is_reported_and_not_recognised_again(folder, heard, clip, monkeypatch):
    monkeypatch.setattr(
        transcriber, "recognise", lambda *_, start, **__: heard.starts.append(start) or []
    )
    course = Course(write(folder, {"a.wav": clip, "b.srt": srt("Rain falls.")}))
    for _ in range(2):
        assert course.build().status.problems == [("a.wav", "has no speech in it")]
    assert heard.starts == [0]


def test_without_the_extra_the_message_has_the_command(folder, run, monkeypatch, clip):
    monkeypatch.setattr(sorter, "can_recognise", lambda: False)
    status, _, err = run("build", write(folder, {"a.wav": clip, "b.srt": srt("Rain falls.")}))
    assert status == 1
    assert (
        f"a.wav: has no captions; to recognise its speech, first run: {sys.executable} -m pip"
        in err
    )
    assert (folder / "site/lectures/b.html").is_file()


def test_a_model_that_cannot_be_had_is_reported_and_tried_again(folder, tmp_path, clip):
    needs(sorter.can_recognise(), "the speech extra")
    course = Course(write(folder, {"a.wav": clip}), model=tmp_path / "absent")
    with pytest.raises(UnreadableError, match=r"a\.wav: cannot load the speech model"):
        course.build()
    write(folder, {"b.srt": srt("Rain falls.")})
    assert ([file for file, _ in course.build().status.problems], course.pending()) == (
        ["a.wav"],
    ) * 2


@pytest.mark.slow
def test_each_bad_recording_is_named_and_its_captions_stay_searchable(folder):
    other = (SAMPLE / "2-water/03-humidity.vtt").read_bytes()
    write(folder, {"cut.mp3": TALK[: len(TALK) // 2], "cut.vtt": srt("Rain falls.")})
    write(folder, {"wrong.mp3": TALK, "wrong.vtt": other})
    write(folder, {"mute.vtt": srt("Snow drifts."), "quiet.vtt": VTT})
    write(folder, {"lecturesearch.toml": "include = ['cut', 'mute']"})
    record(folder / "mute.mp4", None, picture=2)
    record(folder / "quiet.flac", silence(95), rate=RATE)
    built = Course(folder).build()
    causes = {
        "cut.mp3": "cut off",
        "mute.mp4": "no sound",
        "quiet.vtt": "silent",
        "wrong.vtt": "wrong.mp3",
    }
    assert [file for file, _ in built.status.problems] == list(causes)
    assert all(causes[file] in message for file, message in built.status.problems)
    assert len(built.status.lectures) == 4
    assert not (built.site / "media").exists()


@pytest.mark.slow
def test_a_recording_that_browsers_cannot_play_is_named_and_gets_no_player(folder):
    record(write(folder, {"a.vtt": VTT}) / "a.wma", speech())
    for _ in range(2):
        built = Course(folder).build()
        ((file, cause),) = built.status.problems
        assert (file, "browsers cannot play" in cause) == ("a.wma", True)
    assert "<audio" not in (built.site / "lectures/a.html").read_text()


@pytest.mark.slow
def test_a_recordings_tags_stay_off_the_site(folder):
    def tag(file):
        file.metadata.update(artist="Sam Private", location="+47.3769+008.5417/")
        return []

    source = record(write(folder, {"a.vtt": VTT}) / "a.m4a", speech(), prepare=tag)
    (copy,) = Course(folder).build().site.glob("media/*.m4a")
    assert b"Sam Private" in source.read_bytes()
    assert b"Sam Private" not in copy.read_bytes()


@pytest.mark.slow
def test_recordings_can_be_kept_out_of_the_site(folder):
    course = Course(write(folder, {"a.mp3": TALK, "a.vtt": VTT}))
    assert len(list(course.build().site.glob("media/*.mp3"))) == 1
    write(folder, {"lecturesearch.toml": "publish_recordings = false"})
    assert not any(name.startswith("media/") for name in contents(course.build().site))
    assert (folder / "a.mp3").read_bytes() == TALK


@pytest.mark.slow
def test_a_course_of_captions_never_loads_the_audio_libraries(folder):
    script = "import sys, lecturesearch as l; l.Course(sys.argv[1]).build(); print(*sys.modules)"
    write(folder, {"a.vtt": VTT})
    loaded = subprocess.check_output([sys.executable, "-c", script, folder], text=True).split()
    assert "numpy" in loaded
    assert not {"av", "librosa", "numba", "pocketsphinx", "faster_whisper"} & set(loaded)


@pytest.mark.parametrize("served", [False, True])
def test_a_hit_plays_the_recording_with_its_captions(spoken_sample, page, served):
    with serving(site_of(spoken_sample), 0) as address:
        site = address if served else f"{site_of(spoken_sample).as_uri()}/"
        page.goto(f"{site}lectures/4-storms--09-reading-a-weather-map.html")
        passage = page.locator(".transcript li").last
        passage.locator("a.time").click()
        start, audio = float(passage.get_attribute("data-start")), "document.querySelector('audio')"
        page.wait_for_function(f"{audio}.currentTime > {start} && !{audio}.paused")
        shown = page.wait_for_function(f"{audio}.textTracks[0].activeCues?.[0]?.text").json_value()
        assert shown[-12:] in passage.inner_text()
        page.reload()
        page.wait_for_function(f"{audio}.currentTime >= {start}")
        page.goto("about:blank")


def test_the_samples_recording_is_listened_to_once(spoken_sample, sample):
    (kept,) = state_of(spoken_sample).glob("prosody-*")
    measured = json.loads(kept.read_bytes().partition(b"\n")[2])
    assert sum(map(bool, measured.values())) > 0.7 * len(measured) > 1
    assert spoken_sample.terms() != sample.terms()
    spoken_sample.terms(method="paper")
    assert json.loads(kept.read_bytes().partition(b"\n")[2]).items() >= measured.items()


def test_a_spot_in_a_segment_is_the_same_words_in_the_cues(sample):
    lecture = sample.lectures()[-1]
    segments = segment(lecture)
    spots = [
        TextSpan(i, at := one.text.rindex(" the ") + 1, at + 3) for i, one in enumerate(segments)
    ]
    for cues, start, end in _requests(lecture, segments, spots):
        assert words(" ".join(cue.text for cue in cues))[start:end] == ["the"]


def test_having_sound_neither_lifts_nor_lowers_a_lectures_terms(sample):
    """Even where the voice tells key terms from the rest perfectly, and is loud throughout."""
    dataset = sample._pipeline().compute().analysis().dataset
    key_terms = {term.term.lower() for term in sample.terms()}

    class ProsodyReader:
        lectures = [lecture.id for lecture in sample.lectures()][::2]
        max_terms = 1000

        def __call__(self, segments, spots):
            texts = [segments[at].text[start:end].lower() for at, start, end in spots]
            return np.array([[50.0 + (text in key_terms)] * 12 for text in texts])

    before, after = (
        two_stage.rank(replace(dataset, prosody=prosody)).scores
        for prosody in (None, ProsodyReader())
    )
    contenders = np.argsort(-before)[:160]
    columns = stress(dataset.candidates, contenders, np.argsort(-before)[160:], ProsodyReader())
    assert np.allclose(columns[contenders].sum(axis=0), 0)
    has_sound = columns.any(axis=1)
    shares = [has_sound[np.argsort(-scores)[:80]].mean() for scores in (before, after)]
    assert shares[1] == pytest.approx(shares[0], abs=0.05)
    assert not np.allclose(before, after)


def test_captions_are_written_in_lines_that_read_back():
    cues = [
        Cue(0, 0.5, "If"),
        Cue(0.5, 1, "a<b."),
        Cue(1, 1.2, "天"),
        Cue(1.2, 1.4, "氣"),
        Cue(9, 9, "-->"),
    ]
    assert webvtt(cues).split("\n\n")[1:] == [
        "00:00:00.000 --> 00:00:01.000\nIf a&lt;b.",
        "00:00:01.000 --> 00:00:01.500\n天氣",
        "00:00:09.000 --> 00:00:09.500\n--&gt;\n",
    ]


def test_a_recording_that_moves_to_another_course_is_not_recognised_again(folder, heard, clip):
    portal = Portal(write(folder, {"lecturesearch.toml": "portal = true", "air/a.wav": clip}))
    portal.build()
    (folder / "sea").mkdir()
    (folder / "air/a.wav").rename(folder / "sea/a.wav")
    assert [lecture.id for lecture in portal.build().status.lectures] == ["sea/a"]
    assert heard.starts == [0]
