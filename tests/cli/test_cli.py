import json
import subprocess

import pytest

from tests.support.helpers import COMMAND, srt, write


def test_terms_as_json(run, sample):
    status, out, err = run("terms", sample.folder, "--top", 200, "--json")
    rows = {row["term"]: row for row in json.loads(out)}
    assert (status, err, len(rows)) == (0, "", 200)
    assert rows["troposphere"].keys() == {"term", "score", "count", "accepted"}


def test_search_as_json_and_as_text(run, sample):
    _, out, err = run("search", sample.folder, "dew pont", "--limit", 1, "--json")
    (hit,) = json.loads(out)
    assert err == "Showing results for: dew point\n"
    assert hit["lecture"] == "2-water/03-humidity"
    assert "dew point" in hit["terms"]
    assert hit["url"] in run("search", sample.folder, "dew point")[1]
    assert run("search", sample.folder, "zqxjk", "--json")[:2] == (0, "[]\n")


def test_an_unreadable_file_is_named_and_the_rest_is_built(run, folder):
    write(folder, {"good.srt": srt("Rain falls."), "bad.srt": ""})
    for _ in range(2):
        status, out, err = run("build", folder)
        assert (status, out) == (1, "")
        assert "error: bad.srt: is empty" in err
    assert (folder / "site/lectures/good.html").is_file()
    assert json.loads(run("status", folder, "--json")[1]) == {
        "files": [
            {"file": "bad.srt", "role": "unreadable", "reason": "is empty"},
            {"file": "good.srt", "role": "transcript", "reason": "gives the words of good"},
        ],
        "lectures": [
            {
                "id": "good",
                "title": "Good",
                "files": ["good.srt"],
                "words": 2,
                "slides": None,
                "recording": None,
                "address": None,
            }
        ],
        "skipped": [],
        "pending": [],
        "language": "en",
        "problems": [{"file": "bad.srt", "message": "is empty"}],
    }


def test_nothing_readable(run, folder):
    status, _, err = run("build", write(folder, {"bad.srt": ""}))
    assert status == 1
    assert "bad.srt: is empty" in err
    assert run("status", folder)[1] == "Not read: bad.srt: is empty\nLanguage: en\n"


@pytest.mark.parametrize("command", [["build"], ["serve"], ["terms"], ["status"], ["search", "a"]])
@pytest.mark.parametrize(
    ("name", "cause"), [(".", "holds no lectures"), ("gone", "does not exist")]
)
def test_a_missing_or_empty_folder_is_a_wrong_call(run, folder, command, name, cause):
    status, out, err = run(command[0], folder / name, *command[1:])
    assert (status, out, list(folder.iterdir())) == (2, "", [])
    assert cause in err


def test_a_count_must_be_positive(run, sample):
    assert run("terms", sample.folder, "--top", 0) == (
        2,
        "",
        "error: top must be at least 1, not 0\n",
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('titel = "x"', "did you mean 'title'"),
        ("title = 3", "text in quotes"),
        ("title = ", "line 1"),
    ],
)
def test_a_wrong_setting_names_its_cause(run, folder, settings, cause):
    status, _, err = run(
        "build", write(folder, {"a.txt": "Rain.", "lecturesearch.toml": settings + "\n"})
    )
    assert status == 2
    assert cause in err


def test_progress_is_shown_only_when_there_is_work(run, folder):
    write(folder, {"a.txt": "Rain."})
    assert "Ranking terms…\n" in run("build", folder)[2]
    assert run("build", folder)[2].startswith("Up to date")


def test_a_closed_pipe_is_no_error(sample):
    command = [*COMMAND, "terms", sample.folder, "--top", "900"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
