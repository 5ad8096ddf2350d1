"""A comparison's gain from a second core, its answer to Stop, and its growth with the history.

python -m tests.benchmarks.comparing     (on an otherwise idle machine)
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from effortdesk.errors import Cancelled
from effortdesk.evaluation import workers
from effortdesk.evaluation.compare import compare
from effortdesk.progress import Monitor
from tests.made_up import made_up_history


def as_a_script(work):
    return work()


def as_the_window(work):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


def seconds(caller, history, cores, cold=True, **options):
    os.environ["EFFORTDESK_CORES"] = str(cores)
    if cold:
        workers.shut_down()
    start = time.perf_counter()
    caller(lambda: compare(history, **options))
    return time.perf_counter() - start


def stop_delay(caller, history, after):
    asked = time.perf_counter() + after
    with suppress(Cancelled):
        caller(
            lambda: compare(
                history, "all", runs=5, monitor=Monitor(cancelled=lambda: time.perf_counter() > asked)
            )
        )
    return time.perf_counter() - asked


def main():
    seconds(as_a_script, made_up_history(10), 1)  # imports are not the comparison's work
    for count, runs in ((50, 1), (500, 1), (500, 3)):
        history = made_up_history(count, gaps=0.05)
        one = seconds(as_a_script, history, 1, runs=runs)
        for caller in (as_a_script, as_the_window):
            cold, warm = (seconds(caller, history, 2, cold, runs=runs) for cold in (True, False))
            print(
                f"{count} projects, runs={runs}, {caller.__name__}: {one:.1f} s on one core; on two, "
                f"{one / cold:.2f}x the first time and {one / warm:.2f}x after that"
            )
    for caller in (as_a_script, as_the_window):
        delays = [
            stop_delay(caller, made_up_history(n), after) for n in (500, 10_000) for after in (0.1, 1, 3)
        ]
        print(f"Stop, {caller.__name__}: {1000 * max(delays):.0f} ms at worst")
    small, large = (seconds(as_a_script, made_up_history(n, gaps=0.05), 1) for n in (1000, 10_000))
    print(f"10,000 projects take {large / small:.1f}x the time of 1,000 ({large:.1f} s on one core)")


if __name__ == "__main__":
    main()
