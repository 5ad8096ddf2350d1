"""A child process that runs jobs, and trades pickles with this one over its standard streams.

`multiprocessing` would run a user's unguarded script again in each child, and loky starts neither from a
frozen build nor without a console.
"""

import os
import pickle
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import IO, Any, TypeVar

from effortdesk.progress import Monitor

T = TypeVar("T")

# A frozen build has no interpreter to start, so its entry point calls `serve` when given this argument.
WORKER_FLAG = "--worker-process"
_ASK_SECONDS = 0.1  # how often a worker asks whether its job is still wanted

_READY, _WANTED, DONE, FAILED, RETURNED = range(5)
# The cores are already shared out, so a job runs any jobs of its own one after another.
IN_JOB = ContextVar("in_job", default=False)


def run_job(job: Callable[[Monitor], T], monitor: Monitor) -> T:
    token = IN_JOB.set(True)
    try:
        return job(monitor)
    finally:
        IN_JOB.reset(token)


class Worker:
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

    def run(self, job: Callable[[Monitor], Any], wanted: Callable[[], bool]) -> tuple[int, Any]:
        if not (self.ready and self.process):
            return RETURNED, job
        self.busy = True
        try:
            _send(self.process.stdin, job)
            while (answer := _receive(self.process.stdout))[0] == _WANTED:
                _send(self.process.stdin, wanted())
        except Exception:  # unpickling can raise anything
            self.ready = False
            return RETURNED, job
        finally:
            self.busy = False
        return answer

    def close(self) -> None:
        self.ready = False
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()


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
                answer = DONE, run_job(job, Monitor(cancelled=cancelled))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = FAILED, error
            _send(outgoing, answer)
            if owed:
                _receive(incoming)


if __name__ == "__main__":
    serve()
