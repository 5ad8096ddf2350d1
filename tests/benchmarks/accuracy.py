"""Accuracy and ranges on the public histories, through the public API. It prints docs/accuracy.md's tables.

python -m tests.benchmarks.accuracy [METHOD ...] [--tables benchmark,ranges,...]
"""

import argparse
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

import effortdesk
from effortdesk.evaluation.workers import run_jobs
from effortdesk.scoring import scores
from effortdesk.scoring.ranges import coverage, interval_score
from effortdesk.scoring.splits import k_fold
from tests.public import BENCHMARK, FOLDER, benchmark_history, benchmark_splits, entry

USUAL_METHODS = "recommended analogy cocomo81 cocomo2 atlm power-law lp4ee gra abe gwo-abe"
RANGES = (0.5, 0.8, 0.95)
LEVELS = [level for share in RANGES for level in (0.5 - share / 2, 0.5 + share / 2)]
DRAWS = 16
RANGE_HEADINGS = [f"{share:.0%} {what}" for share in RANGES for what in ("holds", "width", "score")]


def estimate_fold(history, method, ranges, split, monitor):
    """The test rows' actual efforts, estimates and, with `ranges`, quantiles, as columns."""
    learning, test = (history.frame.iloc[rows] for rows in split)
    model = effortdesk.fit(replace(history, frame=learning), method, monitor=monitor)
    new = test.drop(columns=history.effort)
    quantiles = [model.quantiles(new, LEVELS)] if ranges else []
    return np.column_stack([test[history.effort], model.predict(new), *quantiles])


def held_out(history, method, splits, ranges=False):
    """Every split's estimates, pooled. None where the method does not apply to the history."""
    jobs = [partial(estimate_fold, history, method, ranges, split) for split in splits]
    try:
        return np.vstack([result for _, result in run_jobs(jobs)]).T
    except effortdesk.EffortDeskError:
        return None


@cache
def on_benchmark(name, method, ranges=False):
    if method == "recommended" and not ranges:
        return on_benchmark(name, method, ranges=True)
    return held_out(benchmark_history(name), method, benchmark_splits(name), ranges)


def point_scores(history, result):
    actual, estimated = result[:2]
    gain = 1 - scores.mae(actual, estimated) / scores.guessing_mae(history.frame[history.effort].to_numpy())
    errors = (scores.log_error, scores.mmre, scores.mdmre, scores.pred)
    return [*(score(actual, estimated) for score in errors), gain]


def range_scores(result):
    """Coverage, log width and interval score of each range."""
    actual, figures = result[0], []
    for share, (low, high) in zip(RANGES, result[2:].reshape(len(RANGES), 2, -1), strict=True):
        width = np.median(np.log(high / low))
        figures += [coverage(actual, low, high), width, interval_score(actual, low, high, share)]
    return figures


def range_cells(figures):
    return [
        cell
        for held, width, score in np.reshape(figures, (-1, 3))
        for cell in (f"{held:.1%}", f"{np.exp(width):.1f}", f"{score:.2f}")
    ]


def show(*cells):
    print(
        "|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else cell for cell in cells), "|", flush=True
    )


def begin(*headings):
    print()
    show(*headings)
    print("|---" * len(headings) + "|")


def random_folds(count, seed, folds=10):
    everyone = np.arange(count)
    splits = k_fold(count, folds, np.random.default_rng(seed))
    return [(np.setdiff1d(everyone, split.test), split.test) for split in splits]


def show_sets(label, results):
    """One row of means over the sets, left blank unless the method applies to all, and each set's error."""
    table = {
        name: point_scores(benchmark_history(name), result)
        for name, result in zip(BENCHMARK, results, strict=True)
        if result is not None
    }
    means = np.mean(list(table.values()), axis=0) if len(table) == len(BENCHMARK) else [""] * 5
    show(label, *means, *(table[name][0] if name in table else "" for name in BENCHMARK))


def benchmark(methods):
    begin("Method", "Log error", "MMRE", "MdMRE", "PRED(25)", "SA", *BENCHMARK)
    for method in methods:
        show_sets(f"`{method}`", [on_benchmark(name, method) for name in BENCHMARK])


def checks(methods):
    """The first method on folds other than the benchmark's, and with headings that it cannot recognise."""
    begin("Check", "Log error", "MMRE", "MdMRE", "PRED(25)", "SA", *BENCHMARK)
    histories = [benchmark_history(name) for name in BENCHMARK]
    splits = [[split for seed in (1, 2) for split in random_folds(len(one), seed)] for one in histories]
    show_sets("Other folds", map(held_out, histories, methods[:1] * len(histories), splits))
    unnamed = (
        held_out(without_headings(one), methods[0], benchmark_splits(name))
        for name, one in zip(BENCHMARK, histories, strict=True)
    )
    show_sets("Without COCOMO's multipliers", unnamed)


def without_headings(history):
    names = {column.name: f"Column {place}" for place, column in enumerate(history.columns)}
    columns = tuple(replace(column, name=names[column.name]) for column in history.columns)
    return replace(history, frame=history.frame.rename(columns=names), columns=columns)


def ranges(methods):
    """The first method only: the others' ranges need a backtest in each fold. See tests.benchmarks.ranges."""
    begin("Set", *RANGE_HEADINGS)
    results = {name: on_benchmark(name, methods[0], ranges=True) for name in BENCHMARK}
    table = {name: range_scores(result) for name, result in results.items() if result is not None}
    for name, figures in (table | {"Mean": np.mean(list(table.values()), axis=0)}).items():
        show(name, *range_cells(figures))


def few(methods):
    begin("Method", "Projects", "Log error", *RANGE_HEADINGS)
    histories = [history for history in map(benchmark_history, BENCHMARK) if len(history) >= 40]
    for method, count in [(methods[0], 3), (methods[0], 20), *((method, 8) for method in methods)]:
        rng, table = np.random.default_rng(0), []
        for history in histories:
            draws = [np.split(rng.permutation(len(history)), [count]) for _ in range(DRAWS)]
            if (result := held_out(history, method, draws, ranges=True)) is not None:
                table.append([scores.log_error(*result[:2]), *range_scores(result)])
        if len(table) == len(histories):
            error, *figures = np.mean(table, axis=0)
            show(f"`{method}`", str(count), error, *range_cells(figures))


def sip_tasks(estimated=True):
    facts = entry("sip")
    log = pd.read_csv(FOLDER / facts["file"], encoding="latin-1").drop_duplicates("TaskNumber")
    categories = [
        "RaisedByID",
        "AssignedToID",
        "ProjectCode",
        "ProjectBreakdownCode",
        "Category",
        "SubCategory",
    ]
    features = [*categories, "Priority", *["HoursEstimate"] * estimated]
    return effortdesk.read_history(
        log[[*features, facts["effort"]]],
        effort=facts["effort"],
        features=features,
        categories=categories,
        size=False,
        own_estimate=estimated and "HoursEstimate",
    )


def others(methods):
    """Histories with the team's own estimate, and NASA's projects under COCOMO II ratings."""
    begin("History", "The team", "Log error", *RANGE_HEADINGS)
    features = [*entry("kitchenham")["features"], "First.estimate"]
    kitchenham = benchmark_history("kitchenham", features=features, own_estimate="First.estimate")
    sip = sip_tasks()
    facts = entry("nasa93-cocomo2")
    nasa = effortdesk.read_history(FOLDER / facts["file"], effort=facts["effort"], size=facts["size"])
    repeats = [split for seed in range(10) for split in random_folds(len(kitchenham), seed)]
    for label, history, splits in (
        ("Kitchenham, the benchmark's folds", kitchenham, benchmark_splits("kitchenham")),
        ("Kitchenham, ten other sets of folds", kitchenham, repeats),
        ("SiP, five folds", sip, random_folds(len(sip), 0, 5)),
        ("nasa93dem, ten folds", nasa, random_folds(len(nasa), 0)),
    ):
        if (result := held_out(history, methods[0], splits, ranges=True)) is not None:
            frame, own = history.frame, history.own_estimate
            team = (
                f"{scores.log_error(frame[history.effort].to_numpy(), frame[own].to_numpy()):.4f}"
                if own
                else ""
            )
            show(label, team, f"{scores.log_error(*result[:2]):.4f}", *range_cells(range_scores(result)))


TABLES = {table.__name__: table for table in (benchmark, checks, ranges, few, others)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", help='method names, or "all"', default=USUAL_METHODS.split())
    parser.add_argument("--tables", default=",".join(TABLES))
    arguments = parser.parse_args()
    if FOLDER is None:
        parser.error("set EFFORTDESK_DATASETS to the folder that holds the public histories")
    chosen = effortdesk.method_names() if arguments.methods == ["all"] else list(arguments.methods)
    for table in arguments.tables.split(","):
        TABLES[table](chosen)
