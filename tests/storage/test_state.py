import os
import pickle
import resource
import subprocess
import sys

import pytest
from filelock import FileLock
from whoosh.index import open_dir
from whoosh.query import Term

from lecturesearch import Course, UsageError
from lecturesearch.ingest import transcripts
from tests.support.helpers import COMMAND, contents, srt, write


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
    (folder,) = sample.workspace.state.folder.glob("whoosh-*")
    with open_dir(folder).searcher() as searcher:
        hits = searcher.search(Term("terms", "dew point"))
        assert "2-water/03-humidity" in {hit["segment"][0] for hit in hits}
        assert hits[0].score == hits[0]["terms"]["dew point"] > 0


@pytest.mark.parametrize("damage", [b"", b"{}", b"0\n[]"])
def test_damaged_state_is_made_again(course, damage):
    write(
        course.workspace.state.folder,
        dict.fromkeys(contents(course.workspace.state.folder), damage),
    )
    assert found(course, "snow") == ["b"]
    assert course.build().changed == 0


def test_an_index_that_we_did_not_write_is_never_unpickled(course, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    (toc,) = course.workspace.state.folder.glob("whoosh-*/*.toc")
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
    with FileLock(course.workspace.state.folder / "lock"):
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
    assert contents(sample_folder / "site") == contents(sample.site_folder())


def test_old_state_does_not_pile_up(course):
    for number in range(4):
        write(course.folder, {"b.srt": srt(f"Snow drifts {number}.")})
        course.build()
    assert len(list(course.workspace.state.folder.glob("whoosh-*"))) == 2
    assert len(list(course.workspace.state.folder.glob("reading-*"))) == 2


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
