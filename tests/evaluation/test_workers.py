import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.evaluation import workers
from effortdesk.evaluation.compare import compare
from effortdesk.evaluation.workers import run_jobs
from effortdesk.progress import UNWATCHED, Monitor
from tests.evaluation import jobs
from tests.made_up import made_up_history


def in_thread(work, *arguments, **keywords):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, *arguments, **keywords).result(120)


def results(batch, monitor=UNWATCHED):
    return dict(run_jobs(batch, monitor))


def worker_threads():
    return [thread for thread in threading.enumerate() if thread.name == workers.THREAD_NAME]


@pytest.fixture(scope="module", autouse=True)
def no_workers_before_or_after():
    workers.shut_down()
    yield
    workers.shut_down()


def test_quick_work_starts_no_process(monkeypatch):
    monkeypatch.setenv("EFFORTDESK_CORES", "2")
    monkeypatch.setattr(workers, "_QUICK_SECONDS", 60)
    workers.shut_down()
    assert results([partial(jobs.wait, 0)] * 3) == dict.fromkeys(range(3), os.getpid())
    assert not worker_threads()


def test_a_script_without_a_main_guard_runs_once_and_on_two_cores(tmp_path):
    (tmp_path / "meeting").mkdir()
    (tmp_path / "script.py").write_text(
        f"import sys; sys.path[:0] = {sys.path!r}\n"
        "from functools import partial; from pathlib import Path\n"
        "from effortdesk.evaluation.workers import run_jobs; from tests.evaluation.jobs import meet\n"
        "with open('log', 'a') as log: log.write('ran ')\n"
        "pids = dict(run_jobs([partial(meet, Path('meeting'))] * 2)).values()\n"
        "with open('log', 'a') as log: log.write(str(len(set(pids))))\n",
        encoding="utf-8",
    )
    environment = {**os.environ, "EFFORTDESK_CORES": "2"}
    ended = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert (tmp_path / "log").read_text() == "ran 2"


def test_another_thread_leaves_slow_work_to_a_worker_and_reuses_it():
    first = in_thread(results, [partial(jobs.wait, 0.3)])
    assert first[0] != os.getpid()
    assert in_thread(results, [partial(jobs.wait, 0)] * 2) == {0: first[0], 1: first[0]}


def test_stop_reaches_the_job_in_the_worker(tmp_path):
    def worker_marks(word):
        return [path for path in tmp_path.glob(f"{word} *") if path.name != f"{word} {os.getpid()}"]

    monitor = Monitor(cancelled=lambda: bool(worker_marks("started")))
    with pytest.raises(Cancelled):
        in_thread(results, [partial(jobs.go_on_until_stopped, tmp_path)] * 3, monitor)
    end = time.monotonic() + 20
    while not worker_marks("ended") and time.monotonic() < end:
        time.sleep(0.02)
    assert worker_marks("ended")


def test_an_error_in_a_worker_is_raised_for_the_caller():
    with pytest.raises(EffortDeskError, match="Not this one"):
        in_thread(results, [jobs.refuse])


def test_a_comparison_is_the_same_in_workers_as_inline(monkeypatch):
    history, methods = made_up_history(20), {"analogy": {}, "gwo-abe": {"iterations": 5}}
    inline = compare(history, methods, seed=3)
    monkeypatch.setenv("EFFORTDESK_CORES", "2")
    monkeypatch.setattr(workers, "_QUICK_SECONDS", -1)
    assert in_thread(compare, history, methods, seed=3).scores.equals(inline.scores)


def test_a_job_whose_worker_dies_is_run_by_its_caller():
    assert in_thread(results, [partial(jobs.die_unless_in, os.getpid())]) == {0: os.getpid()}


def test_work_goes_on_where_no_process_can_start(monkeypatch, tmp_path):
    workers.shut_down()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    assert in_thread(results, [partial(jobs.wait, 0.2)] * 2) == dict.fromkeys(range(2), os.getpid())
    workers.shut_down()
    assert not worker_threads()


def test_an_idle_worker_ends_by_itself(monkeypatch):
    workers.shut_down()
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0.05)
    assert in_thread(results, [partial(jobs.wait, 0.3)])[0] != os.getpid()
    for thread in worker_threads():
        thread.join(20)
    assert not worker_threads()
