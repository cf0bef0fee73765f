import os
import pickle
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from whoosh.index import open_dir
from whoosh.query import Term

from lecturesearch import Course, UsageError
from lecturesearch.ingest import transcripts
from lecturesearch.pipeline.prosody import code_of
from lecturesearch.storage import files
from tests.support.helpers import COMMAND, ROOT, contents, site_of, srt, state_of, write


@pytest.fixture
def course(folder):
    course = Course(write(folder, {"a.srt": srt("Rain falls."), "b.srt": srt("Snow drifts.")}))
    course.build()
    return course


def found(course, query):
    return [hit.lecture for hit in course.search(query).hits]


def test_only_a_changed_file_is_read_again(course, monkeypatch):
    real, seen = transcripts.text_of, []
    monkeypatch.setattr(transcripts, "text_of", lambda data: seen.append(data) or real(data))
    before = (course.folder / "b.srt").stat()
    write(course.folder, {"b.srt": srt("Hail drifts.")})  # the same size, and then the same time
    os.utime(course.folder / "b.srt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found(course, "hail") == ["b"]
    assert seen == [srt("Hail drifts.").encode()]


def test_the_index_is_an_ordinary_whoosh_index_with_a_terms_field(sample):
    (folder,) = state_of(sample).glob("whoosh-*")
    with open_dir(folder).searcher() as searcher:
        hits = searcher.search(Term("terms", "dew point"))
        assert "2-water/03-humidity" in {hit["segment"][0] for hit in hits}
        assert hits[0].score == hits[0]["terms"]["dew point"] > 0


@pytest.mark.parametrize("damage", [b"", b"{}", b"0\n[]"])
def test_damaged_state_is_made_again(course, damage):
    write(
        state_of(course),
        dict.fromkeys(contents(state_of(course)), damage),
    )
    assert found(course, "snow") == ["b"]
    assert course.build().changed == 0


def test_an_index_that_we_did_not_write_is_never_unpickled(course, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    (toc,) = state_of(course).glob("whoosh-*/*.toc")
    header = toc.read_bytes().partition(b"\x80")[0]
    toc.write_bytes(header + pickle.dumps(Trap()))
    assert found(course, "snow") == ["b"]
    assert not (tmp_path / "sprung").exists()


@pytest.mark.slow
def test_another_users_state_is_made_again(course, tmp_path):
    def search(**environment):
        command = [*COMMAND, "search", course.folder, "snow"]
        return subprocess.run(command, capture_output=True, env=os.environ | environment).stderr

    assert b"Indexing" not in search()
    assert b"Indexing" in search(XDG_STATE_HOME=str(tmp_path / "other user"))


def test_a_search_reads_the_last_finished_state_while_another_writes(course, caplog):
    write(course.folder, {"c.srt": srt("Snow melts.")})
    with FileLock(state_of(course) / "lock"):
        assert found(course, "snow") == ["b"]
    assert "An update is under way" in caplog.text
    assert sorted(found(course, "snow")) == ["b", "c"]


@pytest.mark.slow
def test_on_a_full_disk_a_search_reads_the_last_finished_state(course):
    write(course.folder, {"c.srt": srt("Snow melts.")})
    search = subprocess.run(
        [*COMMAND, "search", course.folder, "snow"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (search.returncode, "Snow drifts" in search.stdout) == (0, True)
    assert "answering from the last finished state" in search.stderr


@pytest.mark.slow
def test_two_builds_at_once_agree_with_one(sample, sample_folder):
    builds = [subprocess.Popen([*COMMAND, "build", sample_folder]) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert contents(sample_folder / "site") == contents(site_of(sample))


def test_old_state_does_not_pile_up(course):
    for number in range(4):
        write(course.folder, {"b.srt": srt(f"Snow drifts {number}.")})
        course.build()
    assert len(list(state_of(course).glob("whoosh-*"))) == 2
    assert len(list(state_of(course).glob("reading-*"))) == 2


def test_with_state_and_site_elsewhere_the_folder_is_untouched(folder, tmp_path):
    Course(write(folder, {"a.txt": "Rain."}), state=tmp_path / "state").build(tmp_path / "site")
    assert [path.name for path in folder.iterdir()] == ["a.txt"]


def test_state_that_cannot_be_kept_says_what_to_do(course):
    with pytest.raises(UsageError, match="--state"):
        Course(course.folder, state=course.folder / "a.srt").terms()


@pytest.mark.slow
@pytest.mark.parametrize("call", ["search('snow')", "build()", "terms()", "status()"])
def test_a_current_course_needs_no_heavy_library(course, call):
    write(course.folder, {"lecturesearch.toml": 'language = "en"'})
    course.build()
    script = f"import sys, lecturesearch as l; l.Course(sys.argv[1]).{call}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, course.folder], text=True)
    assert not {"numpy", "sklearn", "jinja2", "chardet"} & set(loaded.split())


@pytest.mark.slow
def test_upgrading_a_library_outdates_the_results(course, tmp_path):
    def search():
        environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
        command = [*COMMAND, "search", course.folder, "snow"]
        return subprocess.run(command, capture_output=True, env=environment).stderr

    search()
    assert b"Indexing" not in search()
    (tmp_path / "simplemma-99.0.dist-info").mkdir()
    assert b"Indexing" in search()


def test_prosody_outlasts_a_new_comment_but_not_new_code():
    before = code_of(b"def f():\n    return 1")
    assert code_of(b"def f():  # why\n    return 1") == before
    assert code_of(b"def f():\n    return 2") != before


def test_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    real, refusals = Path.replace, [PermissionError()] * 2

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        return real(source, target)

    monkeypatch.setattr(files, "RENAME_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", replace)
    files.write_atomically(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.slow
def test_a_build_leaves_its_hosts_process_as_it_was(sample_folder):
    script = """if True:
        import gc, sys, lecturesearch
        seen = {gc.get_threshold()}
        lecturesearch.Course(sys.argv[1], progress=lambda *_: seen.add(gc.get_threshold())).build()
        print(len(seen), sum(type(m).__name__ == "_LazyModule" for m in sys.modules.values()))"""
    assert subprocess.check_output([sys.executable, "-c", script, sample_folder]) == b"1 0\n"
