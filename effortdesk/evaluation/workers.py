"""Runs jobs on every core, in worker processes that are started on need and end when idle."""

import atexit
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from effortdesk.errors import Cancelled
from effortdesk.evaluation.worker_process import DONE, FAILED, IN_JOB, RETURNED, Worker, run_job
from effortdesk.progress import UNWATCHED, Monitor

T = TypeVar("T")

THREAD_NAME = "worker-process"

_MOST_CORES = 8  # each worker holds its own NumPy and pandas
_QUICK_SECONDS = 0.15  # work that ends within this starts no process
_IDLE_SECONDS = 120.0
_POLL_SECONDS = 0.02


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
    if IN_JOB.get():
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
                    batch.arrived.put((taken[0], DONE, run_job(taken[1], trial)))
                except Cancelled:
                    monitor.check()
                    batch.waiting.appendleft(taken)
                    _POOL.hire(batch, 1)
            try:
                place, kind, value = batch.arrived.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if kind == FAILED:
                raise value
            remaining -= 1
            yield place, run_job(value, monitor.quiet()) if kind == RETURNED else value
    finally:
        batch.waiting.clear()
        batch.wanted = False


def warm_up(count: int) -> None:
    """Start workers ahead of work that is sure to need them."""
    _POOL.hire(_Batch(()), count)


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


class _Pool:
    """A thread for each worker. A turn is one job of a batch, so that batches share the workers evenly."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns: SimpleQueue[_Batch | None] = SimpleQueue()
        self._workers: dict[Worker, threading.Thread] = {}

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
                worker = Worker()
                thread = threading.Thread(
                    target=self._work, args=(worker, self._turns), name=THREAD_NAME, daemon=True
                )
                self._workers[worker] = thread
                thread.start()

    def _work(self, worker: Worker, turns: SimpleQueue[_Batch | None]) -> None:
        worker.start()
        while self._take_turn(worker, turns):
            pass
        worker.close()

    def _take_turn(self, worker: Worker, turns: SimpleQueue[_Batch | None]) -> bool:
        try:
            batch = turns.get(timeout=_IDLE_SECONDS)
        except Empty:
            with self._lock:
                if turns.empty():
                    self._workers.pop(worker, None)
                return worker in self._workers
        if batch and (taken := batch.take()):
            started = worker.ready
            batch.arrived.put((taken[0], *worker.run(taken[1], lambda: batch.wanted)))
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
