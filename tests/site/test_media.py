"""Recordings reach the site once, without their tags, and one that fails stops no other."""

import errno
import hashlib
import os

import pytest

from lecturesearch.model import Recording
from lecturesearch.site.media import add_recordings, media_files, players
from lecturesearch.site.publish import listed, publish, sweep
from lecturesearch.speech import remux
from lecturesearch.storage.files import OWN_FOLDER_MARK
from lecturesearch.storage.stamps import stamp
from tests.support.audio import record, tone


def tag(file):
    file.metadata["artist"] = "Sam Private"
    return []


def examined(path):
    content = hashlib.sha256(path.read_bytes()).hexdigest()[:32]
    return Recording(path.name, path, stamp(path), content, 2)


def made(path, **options):
    return examined(record(path, tone(2, 220), prepare=tag, **options))


def update(out, recordings):
    added = add_recordings(out, recordings)
    files = dict(media_files(added.recordings, []))
    assert publish(out, files) == 0
    sweep(out, files)
    return added


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


def test_each_recording_gets_the_player_that_can_play_it(folder, out):
    recordings = {
        "stream": made(folder / "a.ts", picture=2),
        "old": made(folder / "b.avi", picture=2, video_codec="mpeg4"),
        "no picture": made(folder / "c.mp4"),
        "windows": made(folder / "d.wmv", picture=2),
    }
    added = update(out, recordings)
    playing = players([], added.recordings, [])
    assert {name: (one.kind, one.source[-4:]) for name, one in playing.items()} == {
        "stream": ("video", ".mp4"),
        "old": ("audio", ".m4a"),
        "no picture": ("audio", ".m4a"),
    }
    assert listed(out) == {one.source for one in playing.values()}
    assert [str(problem).partition(";")[0] for problem in added.problems] == [
        "b.avi: has a picture that browsers cannot show (mpeg4), so only its sound is published",
        "d.wmv: gets no player, as it has sound that browsers cannot play (wmav2)",
    ]


def test_a_recording_is_copied_once_unless_the_copy_is_harmed(folder, out):
    assert update(out, {"a": made(folder / "a.m4a")}).written == 1
    renamed = {"b": examined((folder / "a.m4a").rename(folder / "b.m4a"))}
    assert update(out, renamed).written == 0
    (copy,) = out.glob("media/*")
    whole = copy.read_bytes()
    copy.write_bytes(b"")
    os.utime(copy, (0, 0))
    assert (update(out, renamed).written, copy.read_bytes()) == (1, whole)


def test_equal_files_of_different_ages_share_one_copy(folder, out):
    first = made(folder / "a.wav")
    (folder / "b.wav").write_bytes(first.path.read_bytes())
    os.utime(folder / "b.wav", (10**9, 10**9))
    recordings = {"a": first, "b": examined(folder / "b.wav")}
    assert [update(out, recordings).written for _ in range(2)] == [1, 0]


def test_a_link_from_an_older_site_is_replaced_and_its_source_left_alone(folder, out):
    recording = made(folder / "a.mp3")
    before, link = recording.path.read_bytes(), out / f"media/{recording.content}.mp3"
    link.parent.mkdir(parents=True)
    link.hardlink_to(recording.path)
    (out / OWN_FOLDER_MARK).write_text(f"media/{link.name}\n")
    update(out, {"a": recording})
    (copy,) = out.glob("media/*")
    assert b"Sam Private" in before
    assert b"Sam Private" not in copy.read_bytes()
    assert (recording.path.read_bytes(), recording.path.stat().st_nlink) == (before, 1)


def test_a_recording_that_changed_after_it_was_examined_is_not_published(folder, out):
    recording = made(folder / "a.wav")
    record(recording.path, tone(3, 440))
    added = update(out, {"a": recording})
    assert (added.recordings, listed(out)) == ({}, set())
    assert added.problems[0].message.startswith("gets no player, as it was moved or changed")


def test_no_room_for_one_recording_leaves_the_others_and_is_tried_again(folder, out, monkeypatch):
    def fill_the_disk(source, target):
        target.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    recordings = {"a": made(folder / "a.mp3"), "b": made(folder / "b.wav")}
    with monkeypatch.context() as disk:
        disk.setattr(remux, "_copy_frames", fill_the_disk)
        added = update(out, recordings)
    assert (list(added.recordings), added.is_final) == (["b"], False)
    assert added.problems == [("a.mp3", "cannot be put in the site: No space left on device")]
    assert update(out, recordings) == (recordings, [], 1, True)
