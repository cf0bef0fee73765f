"""Work in other processes, and on a real Dask scheduler and workers on loopback."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import psutil
import pytest

from lecturesearch import Course, UsageError, WorkerError
from lecturesearch.runner import cluster
from lecturesearch.runner.cancel import Cancelled, CancelToken
from lecturesearch.runner.runner import Runner, in_threads
from lecturesearch.snapshot.roles.recognised import can_recognise
from lecturesearch.speech.decode import RATE
from tests.support.audio import RECORDING, record, speech
from tests.support.helpers import (
    COMMAND,
    DERIVED,
    contents,
    copy_sample,
    eventually,
    needs,
    site_of,
    write,
)

ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """Gives its client, and its two workers by name."""
    from distributed import Client

    folder = tmp_path_factory.mktemp("cluster")
    common = [*ON_LOOPBACK, "--scheduler-file", folder / "address.json"]
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *common]
            other_user = os.environ | {"XDG_STATE_HOME": str(folder)}
            process = subprocess.Popen(
                command, cwd=folder, env=other_user, stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        options = ["--no-nanny", "--nthreads", "1", "--name"]
        workers = {name: start("worker", *options, name) for name in ("first", "second")}
        client = stack.enter_context(
            Client(scheduler_file=str(folder / "address.json"), set_as_default=False)
        )
        client.wait_for_workers(2, timeout=60)
        yield client, workers


@pytest.fixture
def campus(tmp_path):
    """Captions alone, captions with sound, and sound alone."""
    folder = tmp_path / "campus"
    copy_sample(folder, "*.mp3")
    captioned = {f"maps/a{path.suffix}": path.read_bytes() for path in RECORDING.parent.glob("09*")}
    return write(folder, captioned | {"lecturesearch.toml": 'portal = true\nmodel = "tiny"'})


def test_a_cluster_that_loses_a_worker_builds_what_this_machine_does(scheduler, campus, tmp_path):
    needs(can_recognise(), "the speech extra")
    client, workers = scheduler
    (campus / "talks").mkdir()
    record(campus / "talks/long.wav", np.concatenate([speech(), speech()[: 25 * RATE]]), rate=RATE)
    record(campus / "talks/short.wav", speech()[30 * RATE : 45 * RATE], rate=RATE)
    local = shutil.copytree(campus, tmp_path / "local/campus", ignore=DERIVED)
    here = subprocess.run([*COMMAND, "build", local], capture_output=True, text=True)
    needs("cannot load the speech model" not in here.stderr, "openai/whisper-tiny from the hub")
    assert here.returncode == 0

    def recognising():
        names = client.scheduler_info()["workers"]
        tasks = client.processing().items()
        return [names[worker]["name"] for worker, keys in tasks if "batch" in str(keys)]

    with subprocess.Popen(
        [*COMMAND, "build", campus, "--scheduler", client.scheduler.address]
    ) as build:
        workers[eventually(recognising, 120)[0]].kill()
        assert build.wait() == 0
    assert contents(campus / "site") == contents(local / "site")
    kept = [contents(one / "talks/.lecturesearch/recognised") for one in (campus, local)]
    assert kept[0] == kept[1]
    kinds = client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.task_prefixes))
    assert {"batch", "measured", "fit", "course_files"} <= {kind.strip("_") for kind in kinds}


def test_a_lone_course_uses_the_cluster_too(scheduler, sample, sample_folder):
    site = Course(sample_folder, scheduler=scheduler[0].scheduler.address).build().site
    assert contents(site) == contents(site_of(sample))


def test_a_worker_with_other_code_or_without_the_file_is_refused(scheduler, monkeypatch, tmp_path):
    monkeypatch.chdir(write(tmp_path, {"only-here.mp3": ""}))
    with Runner(scheduler=scheduler[0].scheduler.address).connected() as workers:
        with pytest.raises(WorkerError, match=r"cannot see only-here\.mp3"):
            workers.run(str, Path("only-here.mp3"))
        monkeypatch.setattr(cluster, "code_digest", lambda: "another")
        with pytest.raises(WorkerError, match="another version"):
            workers.run(str, 1)


@pytest.mark.slow
def test_an_address_that_is_none_is_a_wrong_call(sample_folder):
    with pytest.raises(UsageError, match="is not a Dask scheduler"):
        Course(sample_folder, scheduler="nonsense://127.0.0.1").build()


@pytest.mark.slow
def test_local_workers_share_the_work_and_outlast_one_that_is_killed():
    workers = Runner().in_parallel()
    with pytest.raises(WorkerError, match="killed"):
        workers.run(os._exit, 1)
    done = dict(in_threads(lambda number: workers.run(pow, number, 2), range(9), workers.workers))
    assert done == {number: number**2 for number in range(9)}
    assert workers.run(os.getpid) != os.getpid()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_build_leaves_no_worker_and_no_traceback(campus, stop):
    with subprocess.Popen(
        [*COMMAND, "build", campus],
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        assert eventually(lambda: any(campus.glob("*/.lecturesearch/*/summary")))
        assert psutil.Process(build.pid).children()
        (os.killpg if stop == signal.SIGINT else os.kill)(build.pid, stop)
        said = build.communicate(timeout=20)[1]  # each worker holds the pipe open
    assert "Traceback" not in said
    if stop != signal.SIGKILL:
        assert (said.replace("Working through the courses…\n", ""), build.returncode) == ("", 130)


@pytest.mark.slow
def test_a_script_with_no_main_guard_may_build_a_portal(folder, tmp_path):
    write(folder, {"lecturesearch.toml": "portal = true", "a/a.txt": "Rain.", "b/b.txt": "Snow."})
    write(
        tmp_path,
        {"script.py": "import lecturesearch\nprint(lecturesearch.Portal('course').build())"},
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout.count("with 2 lectures"), done.stderr) == (1, "")


def test_a_task_whose_worker_is_killed_once_is_done_again(tmp_path):
    once = f"import os\nif not os.path.exists(x := {str(tmp_path / 'x')!r}):\n"
    once += "    os.mkdir(x)\n    os._exit(1)"
    Runner().in_parallel().run(exec, once)
    assert (tmp_path / "x").is_dir()


def on_a_worker(task, *arguments):
    return Runner().start(task, *arguments)()


def test_ctrl_c_while_work_is_handed_out_stays_a_ctrl_c():
    class Interrupted(list):
        def __iter__(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(in_threads(str, Interrupted([1, 2]), 2))


def test_a_cancelled_runner_begins_no_further_task():
    runner, done = Runner(), []
    runner.run(lambda progress: done.append(1))
    runner.cancel.cancel()
    with pytest.raises(Cancelled):
        runner.run(lambda progress: done.append(2))
    assert done == [1]


def test_a_forked_process_does_its_own_work():
    on_a_worker(os.getpid)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(on_a_worker, pow, 2, 3).result(timeout=15) == 8


def test_no_thread_is_left_at_work_after_a_cancel():
    token, ended = CancelToken(), []
    token.condition = iter([True, False]).__next__

    def work(seconds):
        time.sleep(seconds)
        ended.append(seconds)
        token.check()

    with pytest.raises(Cancelled):
        list(in_threads(work, [0.05, 0.3], 2))
    assert (ended, token.is_set()) == ([0.05, 0.3], True)
