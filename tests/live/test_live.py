import logging
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from lecturesearch import Course, live
from lecturesearch.live import background, watcher
from lecturesearch.live import file_changes as changes
from lecturesearch.live.file_changes import FolderChanges
from lecturesearch.pipeline import prosody
from lecturesearch.pipeline import recognition as transcriber
from lecturesearch.site import publish
from lecturesearch.snapshot import snapshot, sorter
from lecturesearch.speech.recognise import Stretch
from tests.support.audio import RECORDING
from tests.support.browser import open_search
from tests.support.endurance import DERIVED, clean_build, holds, missing_files, watching
from tests.support.helpers import COMMAND, SAMPLE, contents, eventually, site_of, srt, write

TWO = {"a.srt": srt("Rain falls."), "b.srt": srt("Snow drifts.")}
RAINBOWS = {"5-extra/10-rainbows.srt": srt("A rainbow is bent light.", "Mind the dew point.")}


@pytest.fixture
def watched(folder, caplog):
    """Watches the folder in this process, and gives a test of which lectures the site shows."""
    caplog.set_level(logging.INFO, "lecturesearch")

    @contextmanager
    def watch(out=folder / "site"):
        def shows(*names):
            return eventually(lambda: {p.stem for p in out.glob("lectures/*.html")} == set(names))

        stop = Event()
        thread = Thread(target=live.watch, args=[Course(folder), out], kwargs={"stop": stop})
        thread.start()
        try:
            assert eventually(lambda: "Watching" in caplog.text)
            yield shows
        finally:
            stop.set()
            thread.join()

    return watch


@pytest.fixture
def patient(monkeypatch):
    """So that a slow machine does not outlast the watcher's wait for a half-written file."""
    monkeypatch.setattr(changes, "QUIET_UNREADABLE", 100)
    monkeypatch.setattr(changes, "LONGEST_WAIT", 100)


def errors(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


def test_the_watcher_follows_a_folder_from_empty(folder, watched, caplog):
    with watched() as shows:
        assert "holds no lectures" in caplog.text
        write(folder, {"a.srt": srt("Rain falls."), "new/b.srt": ""})
        assert shows("a")
        assert eventually(lambda: "new/b.srt: is empty" in caplog.text)
        write(folder, {"new/.b.tmp": srt("Snow drifts.")})
        (folder / "new/.b.tmp").replace(folder / "new/b.srt")
        assert shows("a", "new--b")
        (folder / "new").rename(folder / "old")
        (folder / "a.srt").unlink()
        assert shows("old--b")
        folder.rename(folder.with_name("last year"))
        write(folder, {"c.srt": srt("Hail bounces.")})
        assert shows("c")


def test_changes_are_found_where_no_event_comes(folder, watched, monkeypatch):
    monkeypatch.setattr(FolderChanges, "on_any_event", lambda *_: None)
    write(folder, TWO)
    with watched() as shows:
        write(folder, {"c.srt": srt("Hail bounces.")})
        assert shows("a", "b", "c")


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_a_folder_that_vanishes_leaves_the_site(
    folder, watched, caplog, tmp_path, leaves_mount_point
):
    write(folder, TWO)
    with watched(site := tmp_path / "site") as shows:
        before = contents(site)
        away = folder.rename(tmp_path / "unmounted")
        if leaves_mount_point:
            folder.mkdir()
        assert eventually(lambda: "the site stays as it was" in caplog.text)
        assert (contents(site), folder.exists()) == (before, leaves_mount_point)
        write(away, {"c.srt": srt("Hail bounces.")}).replace(folder)
        assert shows("a", "b", "c")
    assert len(errors(caplog)) == 1


def test_a_copy_that_stalls_half_way_is_no_error_and_holds_up_no_other(
    folder, watched, caplog, patient
):
    whole = srt("Sleet stings.", "Fog lifts.")
    write(folder, TWO)
    with watched() as shows:
        write(folder, {"slow.srt": whole[: whole.rindex("-->") + 7], "c.srt": srt("Hail bounces.")})
        assert shows("a", "b", "c")
        write(folder, {"slow.srt": whole})
        assert shows("a", "b", "c", "slow")
    assert errors(caplog) == []


def test_a_lecture_stays_on_the_site_while_it_is_saved_in_place(folder, watched, caplog, patient):
    write(folder, TWO)
    with watched() as shows:
        write(folder, {"b.srt": "", "c.srt": srt("Hail bounces.")})
        time.sleep(1.5)
        assert (folder / "site/lectures/b.html").exists()
        write(folder, {"b.srt": srt("Snow melts.")})
        assert shows("a", "b", "c")
    assert errors(caplog) == []


def test_a_transcript_that_never_holds_still_is_published_as_it_grows(folder, watched, monkeypatch):
    monkeypatch.setattr(changes, "LONGEST_WAIT", 1)
    said = []

    def grow_until_shown():
        said.append(f"Word number {len(said)}.")
        write(folder, {".next": srt(*said)})
        (folder / ".next").replace(folder / "live.srt")
        return (folder / "site/lectures/live.html").exists()

    write(folder, TWO)
    with watched():
        assert eventually(grow_until_shown)
        page = folder / "site/lectures/live.html"
        # A segment's first mention of a term is a link, which would split the sentence.
        assert eventually(lambda: said[-1] in re.sub(r"</?a\b[^>]*>", "", page.read_text()))


@pytest.mark.slow
def test_a_recording_that_is_being_copied_is_left_out_and_the_rest_is_not(folder):
    with FolderChanges(folder, ignore=[]) as seen:
        write(folder, {"talk.mp3": "half", "a.srt": srt("Rain falls.")})
        assert eventually(seen.wait)
        assert (seen.take().added, seen.unready()) == ([folder / "a.srt"], {folder / "talk.mp3"})
        assert eventually(seen.wait)
        assert seen.take().added == [folder / "talk.mp3"]
        (folder / "talk.mp3").rename(folder / "renamed.mp3")
        assert eventually(seen.wait)
        assert seen.take() == ([folder / "renamed.mp3"], [], [folder / "talk.mp3"])


def test_broken_settings_and_templates_hold_up_all_but_hiding_until_mended(folder, watched, caplog):
    write(folder, TWO)
    with watched() as shows:
        write(folder, {"lecturesearch.toml": "hide = [", "c.srt": srt("Hail bounces.")})
        assert eventually(lambda: "lecturesearch.toml" in caplog.text)
        template = {"lecturesearch-templates/home.html": "{% if %}"}
        write(folder, template | {"lecturesearch.toml": 'hide = ["a"]'})
        assert eventually(lambda: "home.html, line 1" in caplog.text)
        assert shows("b")
        write(folder, dict.fromkeys(template, "Mended"))
        assert shows("b", "c")
        assert (folder / "site/index.html").read_text() == "Mended"


def test_a_full_disk_is_tried_again_with_no_further_change(folder, watched, caplog, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(watcher, "RETRY", 0.2)
    write(folder, TWO)
    with watched() as shows:
        with monkeypatch.context() as disk:
            disk.setattr(publish, "_write", full)
            write(folder, {"c.srt": srt("Hail bounces.")})
            assert eventually(lambda: "No space left" in caplog.text)
            time.sleep(1)
            assert missing_files(folder / "site") == []
        assert shows("a", "b", "c")
    assert len(errors(caplog)) == 1


@pytest.mark.slow
def test_each_change_gets_one_line_and_a_hundred_files_are_one_change(folder):
    with watching(write(folder, TWO)) as (_, next_line):
        write(folder, {"c.srt": srt("Hail bounces.")})
        assert re.fullmatch(
            r"Built .* 3 lectures and .*; published “C” \(added c\.srt\)\n", next_line()
        )
        write(folder, {f"many/{n:03}.srt": srt(f"Gust number {n}.") for n in range(100)})
        line = next_line()
        assert "103 lectures" in line
        assert line.endswith("added many/002.srt, and 97 more)\n")
        shutil.rmtree(folder / "many")
        assert "(removed many/000.srt" in next_line()
        expected = clean_build(folder)[0]
        assert holds(folder / "site", expected)


def test_a_draft_is_searchable_and_tagged_with_the_current_terms(sample_folder, page):
    course = Course(sample_folder)
    site = course.build().site
    before = {path: path.stat().st_mtime_ns for path in site.glob("terms/*")}
    (sample_folder / "2-water/03-humidity.vtt").rename(sample_folder / "2-water/03-damp.vtt")
    write(sample_folder, RAINBOWS)
    course._pipeline().draft()
    assert open_search(page, site.as_uri(), q="rainbow")[0][:2] == ["5-extra/10-rainbows", 0]
    assert open_search(page, site.as_uri(), q='"mind the dew point"')[0][1] == 10
    found = {lecture for lecture, _, _ in open_search(page, site.as_uri(), q="dew point")}
    assert "2-water/03-damp" in found
    assert "2-water/03-humidity" not in found
    assert "terms/dew-point.html" in (site / "lectures/5-extra--10-rainbows.html").read_text()
    assert before == {path: path.stat().st_mtime_ns for path in site.glob("terms/*")}
    assert missing_files(site) == []
    course.build()
    assert contents(site) == clean_build(sample_folder)[0]


def test_a_lecture_dropped_in_and_taken_away_before_the_refit_leaves_no_trace(sample_folder):
    course = Course(sample_folder)
    before = contents(course.build().site)
    write(sample_folder, RAINBOWS)
    course._pipeline().draft()
    shutil.rmtree(sample_folder / "5-extra")
    assert contents(course.build().site) == before


def test_open_pages_notice_a_dropped_lecture(sample_folder, browser):
    with (
        watching(sample_folder, "--port", "0", command="serve") as (server, _),
        browser.new_page() as home,
        browser.new_page() as search,
    ):
        address = server.announcement.split()[1]
        home.goto(address, wait_until="networkidle")
        search.goto(f'{address}search.html?q="bent light"', wait_until="networkidle")
        write(sample_folder, RAINBOWS)
        expect(search.locator("[data-lecture]")).to_contain_text("bent light", timeout=30_000)
        home.get_by_role("button", name="Reload").click()
        home.get_by_role("link", name="10. Rainbows").click()
        assert "bent light" in home.locator(".transcript").inner_text()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_the_midst_of_an_update_stops_it_cleanly(sample_folder, stop):
    with subprocess.Popen(
        [*COMMAND, "watch", sample_folder],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if line.startswith("Watching"))
        write(sample_folder, RAINBOWS)
        assert eventually((sample_folder / "site/lectures/5-extra--10-rainbows.html").exists)
        process.send_signal(stop)
        assert ("Traceback" in process.stderr.read(), process.wait()) == (False, 0)
    assert missing_files(sample_folder / "site") == []


@pytest.mark.slow
def test_a_signal_that_lands_in_a_finaliser_is_not_lost(folder):
    script = """if True:
        import signal
        from lecturesearch.cli import main as cli
        from lecturesearch.live import watcher

        class Doomed:
            def __del__(self):
                signal.raise_signal(signal.SIGTERM)

        watcher._preload = Doomed
        cli.main()"""
    command = [sys.executable, "-c", script, "watch", write(folder, TWO)]
    stopped = subprocess.run(command, capture_output=True, timeout=60)
    assert (stopped.returncode, b"Traceback" in stopped.stderr) == (0, False)


def test_settings_that_are_on_their_way_back_still_hide(folder, watched, caplog, tmp_path):
    settings = {"lecturesearch.toml": 'hide = "b"'}
    write(folder, TWO | settings)
    with watched(site := tmp_path / "site") as shows:

        def stays_hidden():
            return not eventually((site / "lectures/b.html").exists, seconds=1.2)

        write(folder, dict.fromkeys(settings, ""))
        assert stays_hidden()
        shutil.rmtree(folder)
        assert eventually(lambda: "the site stays as it was" in caplog.text)
        write(folder, TWO | {"c.srt": srt("Hail bounces.")})
        assert stays_hidden()
        write(folder, settings)
        assert shows("a", "c")
        (folder / "lecturesearch.toml").unlink()
        assert eventually(lambda: "what it kept off the site stays off" in caplog.text)
        assert stays_hidden()
        write(folder, {"lecturesearch.toml": "hide = []"})
        assert shows("a", "b", "c")


def test_recognition_outlives_a_crash_and_ends_when_captions_come(
    folder, watched, caplog, monkeypatch
):
    calls, has_ended = [], Event()

    def recognise(*_, start, **__):
        calls.append(start)
        if len(calls) == 1:
            raise MemoryError("for once")
        try:
            while not time.sleep(0.05):
                yield Stretch(1, "en", [])
        finally:
            has_ended.set()

    monkeypatch.setattr(transcriber, "recognise", recognise)
    monkeypatch.setattr(transcriber.models, "load", lambda *_: None)
    monkeypatch.setattr(sorter, "can_recognise", lambda: True)
    monkeypatch.setattr(watcher, "RECHECK", 0.3)
    monkeypatch.setattr(background, "RETRY", 0.3)
    write(folder, TWO | {"talk.mp3": RECORDING.read_bytes()})
    with watched():
        assert eventually(lambda: len(calls) == 2)
        write(folder, {"talk.vtt": RECORDING.with_suffix(".vtt").read_bytes()})
        assert has_ended.wait(30)
    assert errors(caplog) == ["MemoryError: for once"]


def test_an_update_looks_at_the_folder_once(folder, watched, caplog, monkeypatch):
    real, looks = snapshot.discover, []
    monkeypatch.setattr(snapshot, "discover", lambda *given: looks.append(1) or real(*given))
    write(folder, TWO)
    with watched():
        write(folder, {"c.srt": srt("Hail bounces.")})
        assert eventually(lambda: "added c.srt" in caplog.text)
    assert len(looks) == 2


def test_the_text_is_published_before_its_prosody_and_the_end_is_the_same(
    spoken_sample, watched, folder, monkeypatch
):
    real, may_listen = prosody._measured, Event()
    monkeypatch.setattr(prosody, "_WORTH_THE_WORKERS", 1000)
    monkeypatch.setattr(prosody, "_measured", lambda *a, **k: may_listen.wait() and real(*a, **k))
    shutil.copytree(SAMPLE, folder, ignore=DERIVED, dirs_exist_ok=True)
    with watched():
        assert "<audio" in next(folder.glob("site/lectures/*weather-map.html")).read_text()
        assert not list(folder.glob(".lecturesearch/*/prosody-*"))
        may_listen.set()
        assert eventually(lambda: holds(folder / "site", contents(site_of(spoken_sample))), 90)
    assert Course(folder).terms() == spoken_sample.terms()
