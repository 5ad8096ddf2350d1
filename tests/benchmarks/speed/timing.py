"""Timing, and Markdown tables of the results."""

import time


def seconds(job, repeats=3):
    """The least wall-clock time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def lasting(span):
    return f"{span:.2g} s" if 1 <= span < 100 else f"{span:.0f} s" if span >= 100 else f"{1000 * span:.0f} ms"


def start_table(*headings):
    print()
    print_row(*headings)
    print(f"|{'---|' * len(headings)}")


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
