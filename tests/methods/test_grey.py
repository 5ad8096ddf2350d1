from dataclasses import replace

import numpy as np
import pytest

from effortdesk.methods.registry import METHODS
from effortdesk.methods.training import Training
from effortdesk.progress import Monitor
from effortdesk.scoring.scores import mmre
from effortdesk.search.registry import OPTIMIZERS
from tests.benchmarks.reproduction.grey import PAPERS_COLUMNS, kemerer
from tests.made_up import made_up_history
from tests.public import needs_public_data

GRA = METHODS["gra"]


def fit(training, **settings):
    return GRA.fit(training, GRA.settings(settings))


def without(training, row, **settings):
    """A fit to the other projects, and that one."""
    others = training.take(np.arange(len(training)) != row)
    return fit(others, **settings), training.projects.take(np.array([row]))


def left_out_estimates(training, **settings):
    pairs = (without(training, row, **settings) for row in range(len(training)))
    return np.concatenate([fitted.predict(project) for fitted, project in pairs])


@needs_public_data
def test_reproduces_tables_4_to_8_of_the_paper():
    fitted, project = without(kemerer(PAPERS_COLUMNS), 0)
    normalised, analysis = fitted.normalised(project), fitted.analyse(project)
    assert normalised[0] == pytest.approx([0.461538, 0.522141, 0.50623, 0.417467, 0.243333], abs=1e-6)
    assert normalised[14] == pytest.approx([0.346154, 0.051582, 0.427931, 0.40192, 0.043077], abs=1e-6)
    assert analysis.coefficients[0] == pytest.approx(
        [0.497797, 0.423487, 0.542593, 0.601709, 0.669869], abs=3e-6
    )
    assert analysis.coefficients[9] == pytest.approx([0.713657, 1, 0.682077, 0.584765, 0.939066], abs=3e-6)
    grades = (
        "0.547091 0.48864 0.783894 0.704776 0.530937 0.479223 0.775472 0.718674 0.503679 0.783913 0.652613"
    )
    assert analysis.grades[:11] == pytest.approx(np.array(grades.split(), float), abs=2e-6)
    assert (analysis.order + 2).tolist() == [11, 4, 8, 15, 14, 9, 5, 13, 12, 2, 6, 10, 3, 7]
    assert analysis.shares == pytest.approx([0.2059905, 0.2059855, 0.2037724, 0.1928235, 0.1914282], abs=1e-6)
    assert fitted.predict(project) == pytest.approx([158.48339], abs=1e-4)


@needs_public_data
def test_reproduces_table_9_only_with_the_actual_effort_among_the_columns():
    printed = (
        "158.483 79.345 219.951 174.170 208.675 78.166 90.045 142.432 220.023 79.401 222.843 139.448 152.551"
    )
    training = kemerer(PAPERS_COLUMNS)
    estimates = left_out_estimates(training)
    assert estimates == pytest.approx([*map(float, printed.split()), 253.376, 133.789], abs=1e-3)
    fewer = [left_out_estimates(kemerer(columns)) for columns in (PAPERS_COLUMNS[:-1], PAPERS_COLUMNS[1:-1])]
    assert mmre(training.effort, np.array([estimates, *fewer])) == pytest.approx(
        [0.5478, 0.6081, 0.6784], abs=1e-4
    )


@pytest.mark.parametrize("count", [30, 1200])
def test_the_tables_add_up_to_the_estimate_whatever_is_unknown(count):
    training = Training.of(made_up_history(count, gaps=0.2))
    fitted, new = fit(training, k=4), Training.of(made_up_history(25, seed=1, gaps=0.1)).projects
    for row, estimate in enumerate(fitted.predict(new)):
        project = new.take(np.array([row]))
        analysis, neighbours = fitted.analyse(project), fitted.neighbours(project, 8)
        assert np.nanmean(analysis.coefficients, axis=1) == pytest.approx(analysis.grades, rel=1e-5)
        assert analysis.shares @ neighbours.adjusted[: neighbours.used] == pytest.approx(estimate, rel=1e-5)
        assert (np.diff(neighbours.similarity) <= 0).all()


def test_the_normalisation_turns_the_table_over_and_leaves_the_estimate():
    training = Training.of(made_up_history())
    (larger, project), (smaller, _) = (
        without(training, 3),
        without(training, 3, normalisation="smaller-the-better"),
    )
    assert smaller.normalised(project) == pytest.approx(1 - larger.normalised(project), nan_ok=True)
    assert smaller.predict(project) == larger.predict(project)


@pytest.mark.parametrize("distinguishing", [0.1, 1.0])
def test_the_furthest_coefficient_follows_the_distinguishing_coefficient(distinguishing):
    fitted, project = without(Training.of(made_up_history()), 0, distinguishing=distinguishing)
    assert fitted.analyse(project).coefficients.min() == pytest.approx(distinguishing / (1 + distinguishing))


def test_a_column_with_no_weight_changes_nothing():
    history = made_up_history()
    dropped = replace(history, columns=tuple(column for column in history.columns if column.name != "Type"))
    weighted = left_out_estimates(Training.of(history), weighting="user", weights="Type:0")
    assert weighted == pytest.approx(left_out_estimates(Training.of(dropped)))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_searched_weights_beat_equal_ones_on_the_score_that_the_search_reports(optimizer):
    training, steps = Training.of(made_up_history(40)), []
    settings = GRA.settings({"weighting": "search", "optimizer": optimizer, "iterations": 30})
    weights = dict(
        zip(training.names, GRA.fit(training, settings, 0, Monitor(steps.append)).relevance, strict=True)
    )
    searched = mmre(training.effort, left_out_estimates(training, weighting="user", weights=weights))
    assert searched == pytest.approx(steps[-1].best, rel=0.01)
    assert searched < 0.9 * mmre(training.effort, left_out_estimates(training))


def test_only_a_project_known_to_be_identical_is_a_perfect_match():
    training = Training.of(made_up_history())
    fitted, twin = fit(training), training.projects.take(np.array([5]))
    assert fitted.neighbours(twin, 1).similarity[0] == pytest.approx(1)
    assert fitted.neighbours(training.encode({"Type": ["Web"]}, 1), 1).similarity[0] < 0.5
    nothing = training.encode({}, 1)
    assert fitted.predict(nothing) == np.median(training.effort)
    assert fitted.neighbours(nothing, 3).used == 0
