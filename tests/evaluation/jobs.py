"""Jobs that a worker process can import."""

import os
import time

from effortdesk.errors import EffortDeskError


def wait(seconds, monitor):
    """Take that long, and say which process did."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        monitor.check()
        time.sleep(0.005)
    print("A stray line")
    return os.getpid()


def meet(folder, monitor):
    """End only once two processes have come here."""
    (folder / str(os.getpid())).touch()
    end = time.monotonic() + 60
    while len(list(folder.iterdir())) < 2 and time.monotonic() < end:
        wait(0.02, monitor)
    return os.getpid()


def go_on_until_stopped(folder, monitor):
    (folder / f"started {os.getpid()}").touch()
    try:
        wait(60, monitor)
    finally:
        (folder / f"ended {os.getpid()}").touch()


def refuse(monitor):
    wait(0.3, monitor)
    raise EffortDeskError("Not this one.")


def die_unless_in(parent, monitor):
    if wait(0.3, monitor) != parent:
        os._exit(1)
    return parent
