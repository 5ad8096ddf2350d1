"""The public histories and the benchmark's fixed folds, from the folder named by EFFORTDESK_DATASETS."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

import effortdesk

FOLDER = Path(os.environ["EFFORTDESK_DATASETS"]) if os.environ.get("EFFORTDESK_DATASETS") else None
needs_public_data = pytest.mark.skipif(
    FOLDER is None, reason="the public histories are not in this repository: set EFFORTDESK_DATASETS"
)
BENCHMARK = ("albrecht", "china", "cocomo81", "desharnais", "kemerer", "kitchenham", "maxwell", "nasa93")


def entry(name):
    return json.loads((FOLDER / "catalog.json").read_text(encoding="utf-8"))[name]


def benchmark_history(name, **options):
    """The set with only the columns that the benchmark allows."""
    facts = entry(name)
    given = {
        key: facts[key] for key in ("effort", "size", "features", "categories", "effort_unit", "size_unit")
    }
    return effortdesk.read_history(FOLDER / facts["file"], **given | {"date": False} | options)


def benchmark_splits(name):
    """The 20 pairs of training and test rows: ten folds, twice."""
    for folds in np.array(json.loads((FOLDER / "folds.json").read_text(encoding="utf-8"))[name]):
        for fold in range(10):
            yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
