"""Runs jobs on every core, in worker processes that are started on need and end when idle.

The workers are plain child processes that trade pickles with this one over their standard streams.
`multiprocessing` would run a user's unguarded script again in each child, and loky starts neither from a
frozen build nor without a console.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

from effortdesk.errors import Cancelled
from effortdesk.progress import UNWATCHED, Monitor

T = TypeVar("T")

# A frozen build has no interpreter to start, so its entry point calls `serve` when given this argument.
WORKER_FLAG = "--worker-process"
THREAD_NAME = "worker-process"

_MOST_CORES = 8  # each worker holds its own NumPy and pandas
_QUICK_SECONDS = 0.15  # work that ends within this starts no process
_IDLE_SECONDS = 120.0
_ASK_SECONDS = 0.1  # how often a worker asks whether its job is still wanted
_POLL_SECONDS = 0.02

_READY, _WANTED, _DONE, _FAILED, _RETURNED = range(5)
# The cores are already shared out, so a job runs any jobs of its own one after another.
_IN_JOB = ContextVar("in_job", default=False)


def cores() -> int:
    """How many cores to use: those that this process may run on, or EFFORTDESK_CORES."""
    chosen = os.environ.get("EFFORTDESK_CORES", "")
    if chosen.isdecimal():
        return max(int(chosen), 1)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MOST_CORES)


def run_jobs(
    jobs: Iterable[Callable[[Monitor], T]], monitor: Monitor = UNWATCHED
) -> Generator[tuple[int, T], None, None]:
    """Yield each job's place and result as it arrives. A job is picklable, such as a `partial` of a function.

    The main thread of a script works through the jobs beside the workers. Any other thread may share the
    interpreter with a window, so it leaves all but quick work to them. A job may be dropped part-way and
    begun again elsewhere, so it has no side effects. Its error is raised here; its steps go unreported.
    """
    if _IN_JOB.get():
        yield from enumerate(job(monitor.quiet()) for job in jobs)
        return
    batch = _Batch(jobs)
    shares = threading.current_thread() is threading.main_thread()
    wanted = min(cores(), len(batch.waiting)) - shares
    deadline = time.monotonic() + _QUICK_SECONDS
    hired = False

    def hands_over() -> bool:
        nonlocal hired
        if not hired and (time.monotonic() > deadline or _POOL.warm):
            hired = True
            _POOL.hire(batch, wanted)
        return hired and not shares

    trial = Monitor(cancelled=lambda: monitor.cancelled() or hands_over())
    try:
        remaining = len(batch.waiting)
        while remaining:
            monitor.check()
            if not hands_over() and batch.arrived.empty() and (taken := batch.take()):
                try:
                    batch.arrived.put((taken[0], _DONE, _run(taken[1], trial)))
                except Cancelled:
                    monitor.check()
                    batch.waiting.appendleft(taken)
                    _POOL.hire(batch, 1)
            try:
                place, kind, value = batch.arrived.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if kind == _FAILED:
                raise value
            remaining -= 1
            yield place, _run(value, monitor.quiet()) if kind == _RETURNED else value
    finally:
        batch.waiting.clear()
        batch.wanted = False


def warm_up(count: int) -> None:
    """Start workers ahead of work that is sure to need them."""
    _POOL.hire(_Batch(()), count)


def _run(job: Callable[[Monitor], T], monitor: Monitor) -> T:
    token = _IN_JOB.set(True)
    try:
        return job(monitor)
    finally:
        _IN_JOB.reset(token)


class _Batch:
    def __init__(self, jobs: Iterable[Callable[[Monitor], Any]]) -> None:
        self.waiting = deque(enumerate(jobs))
        self.arrived: SimpleQueue[tuple[int, int, Any]] = SimpleQueue()
        self.wanted = True

    def take(self) -> tuple[int, Callable[[Monitor], Any]] | None:
        try:
            return self.waiting.popleft()
        except IndexError:
            return None


class _Worker:
    """One child process. If it cannot start, or dies, it hands its jobs back to be run by their caller."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.ready = self.busy = False

    def start(self) -> None:
        frozen = getattr(sys, "frozen", False)
        one_thread = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        path = os.pathsep.join(str(folder or os.curdir) for folder in sys.path)
        with suppress(OSError, EOFError, pickle.PickleError):
            self.process = subprocess.Popen(
                [sys.executable, WORKER_FLAG] if frozen else [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, **one_thread, "PYTHONPATH": path},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self.ready = _receive(self.process.stdout) == (_READY, None)

    def run(self, job: Callable[[Monitor], Any], batch: _Batch) -> tuple[int, Any]:
        if not (self.ready and self.process):
            return _RETURNED, job
        self.busy = True
        try:
            _send(self.process.stdin, job)
            while (answer := _receive(self.process.stdout))[0] == _WANTED:
                _send(self.process.stdin, batch.wanted)
        except Exception:  # unpickling can raise anything
            self.ready = False
            return _RETURNED, job
        finally:
            self.busy = False
        return answer

    def close(self) -> None:
        self.ready = False
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()


class _Pool:
    """A thread for each worker. A turn is one job of a batch, so that batches share the workers evenly."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns: SimpleQueue[_Batch | None] = SimpleQueue()
        self._workers: dict[_Worker, threading.Thread] = {}

    @property
    def warm(self) -> bool:
        """Whether a worker could begin a job at once."""
        with self._lock:
            return any(worker.ready and not worker.busy for worker in self._workers)

    def hire(self, batch: _Batch, count: int) -> None:
        with self._lock:
            for _ in range(count):
                self._turns.put(batch)
            while len(self._workers) < count:
                worker = _Worker()
                thread = threading.Thread(
                    target=self._work, args=(worker, self._turns), name=THREAD_NAME, daemon=True
                )
                self._workers[worker] = thread
                thread.start()

    def _work(self, worker: _Worker, turns: SimpleQueue[_Batch | None]) -> None:
        worker.start()
        while self._take_turn(worker, turns):
            pass
        worker.close()

    def _take_turn(self, worker: _Worker, turns: SimpleQueue[_Batch | None]) -> bool:
        try:
            batch = turns.get(timeout=_IDLE_SECONDS)
        except Empty:
            with self._lock:
                if turns.empty():
                    self._workers.pop(worker, None)
                return worker in self._workers
        if batch and (taken := batch.take()):
            started = worker.ready
            batch.arrived.put((taken[0], *worker.run(taken[1], batch)))
            turns.put(batch)
            if started and not worker.ready and worker in self._workers:
                worker.close()
                worker.start()
        return batch is not None

    def shut_down(self) -> None:
        with self._lock:
            workers, turns = self._workers, self._turns
            self._workers, self._turns = {}, SimpleQueue()
        for _ in workers:
            turns.put(None)
        for worker, thread in workers.items():
            while thread.is_alive():
                if worker.process:
                    worker.process.kill()
                thread.join(_POLL_SECONDS)


_POOL = _Pool()


@atexit.register
def shut_down() -> None:
    """End every worker and its thread now. Call it when no jobs are running; later ones start new workers."""
    _POOL.shut_down()


def _send(stream: IO[bytes] | None, message: object) -> None:
    assert stream
    stream.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    stream.flush()


def _receive(stream: IO[bytes] | None) -> Any:
    assert stream
    return pickle.load(stream)


def serve() -> None:
    """Be a worker until the parent goes away."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a stray print must not land among the pickles
    # A worker takes no job until the slow imports are done, since its caller may finish first.
    import effortdesk.methods.registry  # noqa: F401

    asked, wanted, owed = 0.0, True, False

    def cancelled() -> bool:
        nonlocal asked, wanted, owed
        if wanted and time.monotonic() > asked + _ASK_SECONDS:
            # Each answer is read a turn later, so that the job never waits for a busy parent.
            asked, wanted, owed = time.monotonic(), _receive(incoming) if owed else True, True
            _send(outgoing, (_WANTED, None))
        return not wanted

    with suppress(EOFError, OSError):
        _send(outgoing, (_READY, None))
        while True:
            job = _receive(incoming)
            asked, wanted, owed = time.monotonic(), True, False
            try:
                answer = _DONE, _run(job, Monitor(cancelled=cancelled))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = _FAILED, error
            _send(outgoing, answer)
            if owed:
                _receive(incoming)


if __name__ == "__main__":
    serve()
