"""A comparison or a race, as text or as JSON."""

import json
import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd

from effortdesk.cli.printing import aligned
from effortdesk.evaluation.comparison import Comparison
from effortdesk.evaluation.race import CAUTION, Race
from effortdesk.methods.registry import METHODS

_WIDTH = 110
_BRIEF = ("log_error", "mdmre", "pred", "sa", "bias", "coverage")


def _records(frame: pd.DataFrame) -> Any:
    """With null for NaN, which JSON lacks."""
    return json.loads(frame.reset_index().to_json(orient="records"))


def comparison_json(comparison: Comparison) -> str:
    verdict = comparison.verdict
    assert verdict
    content = {
        "unit": comparison.unit,
        "options": comparison.options,
        "scores": _records(comparison.scores),
        "skipped": comparison.skipped,
        "best": verdict.best,
        "expected_log_error": verdict.expected_log_error,
        "expected_mdmre": verdict.expected_typical_error,
        "verdict": str(verdict),
    }
    return json.dumps(content, indent=2)


def comparison_text(comparison: Comparison, all_scores: bool) -> str:
    measures = [measure for measure in comparison.measures if all_scores or measure.name in _BRIEF]
    rows = [["Method", *(measure.label for measure in measures), "Against the best"]] + [
        [
            trial.name,
            *(measure.text(comparison.figures[trial.name][measure.name]) for measure in measures),
            comparison.standing(trial.name),
        ]
        for trial in comparison.trials
    ]
    skipped = [f"{METHODS[name].label} was not tested. {why}" for name, why in comparison.skipped.items()]
    first, *rest = (
        textwrap.fill(text, _WIDTH) for text in (comparison.test, str(comparison.verdict), *skipped)
    )
    return "\n\n".join([first, _table(rows), *rest])


def print_race(result: Race, as_json: bool) -> None:
    if as_json:
        curves = {name: result.band(name)[1].tolist() for name in result.curves}
        content = {"method": result.method, "score": result.score, "scores": _records(result.scores)}
        print(json.dumps(content | {"median_curves": curves}, indent=2))
        return
    table = _table(result.table)
    print(f"{result.score} at the end of the search:", table, textwrap.fill(CAUTION, _WIDTH), sep="\n\n")


def _table(rows: Sequence[Sequence[str]]) -> str:
    return aligned(rows, range(1, len(rows[0])))
