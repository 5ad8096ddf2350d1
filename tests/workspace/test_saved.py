from dataclasses import replace

import pandas as pd
import pytest
from pydantic import TypeAdapter

from effortdesk.errors import EffortDeskError
from effortdesk.estimate.model import fit
from effortdesk.estimate.plan import Plan
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.methods.cocomo.blank import blank_history
from effortdesk.sheets.refresh import refresh
from effortdesk.workspace import closing, saved_text, versions
from effortdesk.workspace.closing import Ending
from effortdesk.workspace.fingerprint import fingerprint
from effortdesk.workspace.saved import SavedEstimate
from tests.made_up import made_up_history
from tests.planned import with_column, with_unit

HISTORY = made_up_history(25)
PLAN = Plan(rate=80, margin=0.2, currency="$")
FINAL = Ending(True, {"Size": 340.0, "Type": "Web", "Office": True, "Effort": 2750.0})


@pytest.fixture(scope="module")
def model():
    return fit(HISTORY)


def kept(model, *sizes, name="Portal", records=()):
    for size in sizes:
        estimate = model.estimate({"Size": size, "Type": "Web", "Office": True}, name=name)
        records = versions.add(records, versions.freeze(estimate, PLAN, author="Ada", notes="First"))
    return records


def test_a_record_holds_the_estimate_and_survives_being_saved(model):
    estimate = model.without({"Made-up 3": "Odd"}).estimate(
        {"Size": (200, 300, 450), "Office": False}, name="Portal"
    )
    records = (versions.freeze(estimate, PLAN),)
    records = versions.sign(records, records[0], "Bo")
    (record,), _ = closing.close(records, records[0], FINAL, HISTORY)
    assert (record.result.effort, record.result.high) == (estimate.effort, estimate.quantile(0.9))
    assert [analogue.name for analogue in record.analogues] == estimate.analogues["name"].tolist()
    assert (record.basis.fingerprint, record.basis.ruled_out) == (
        fingerprint(HISTORY),
        (("Made-up 3", "Odd"),),
    )
    assert record.closing.effort == 2750
    adapter = TypeAdapter(SavedEstimate)
    assert adapter.validate_json(adapter.dump_json(record)) == record


def test_a_record_needs_a_name(model):
    with pytest.raises(EffortDeskError, match="name"):
        versions.freeze(model.estimate({}))


def test_the_fingerprint_follows_what_is_learnt_from_and_nothing_else():
    frame = HISTORY.frame
    assert fingerprint(replace(HISTORY, frame=frame.assign(Project="Other"))) == fingerprint(HISTORY)
    others = [
        replace(HISTORY, frame=frame.assign(Effort=frame["Effort"] + 1)),
        replace(HISTORY, left_out=frozenset({2})),
    ]
    assert len({fingerprint(history) for history in (HISTORY, *others)}) == 3


def test_versions_are_counted_by_name_and_one_is_the_baseline(model):
    records = kept(
        model, 100, name="Other", records=kept(model, 400, name=" PORTAL", records=kept(model, 300))
    )
    assert [record.version for record in records] == [1, 2, 1]
    for place in (2, 0, 1):
        records = versions.sign(records, records[place], "Bo")
    assert [record.signature is not None for record in records] == [False, True, True]
    assert ["Size", "300", "400"] in saved_text.side_by_side(records[:2])


def test_a_change_of_scope_is_priced_at_the_baselines_rate_and_margin(model):
    baseline, larger = kept(model, 300, 400)
    change = versions.price_change(baseline, larger.project, model)
    assert change.effort == pytest.approx(larger.result.budget - baseline.result.budget, rel=0.1)
    assert change.cost == pytest.approx(80 * change.effort)
    assert change.price == pytest.approx(change.cost / 0.8, rel=0.01)
    assert "Size 300 → 400. That adds" in saved_text.change_sentence(baseline, larger.project, change)


def test_a_team_estimate_left_from_the_old_scope_does_not_cheapen_a_change():
    own = Column("Guess", Kind.NUMBER, Role.OWN_ESTIMATE, "hours")
    model = fit(with_column(HISTORY, own, HISTORY.frame["Effort"] * 0.8))
    baseline = versions.freeze(model.estimate({"Size": 300, "Guess": 2000}, name="Portal"), PLAN)
    larger = baseline.project.with_value("Size", 450.0)
    unaided = model.estimate({"Size": 450}).effort / model.estimate({"Size": 300}).effort
    assert unaided > 1.3
    assert versions.price_change(baseline, larger, model).ratio == pytest.approx(unaided)
    assert versions.price_change(baseline, larger.with_value("Guess", 6000.0), model).ratio > 2


def test_a_record_in_money_has_one_budget_and_one_figure_for_a_change():
    model = fit(with_unit(HISTORY, "Effort", "€"), "atlm")
    record = versions.freeze(model.estimate({"Size": 300}, name="Portal"), Plan(fixed_costs=5000))
    facts = dict(saved_text.side_by_side([record]))
    assert facts["Budget"].startswith(f"€{float(f'{record.result.budget + 5000:.3g}'):,.0f} ")
    assert "Cost" not in facts
    larger = record.project.with_value("Size", 450.0)
    said = saved_text.change_sentence(record, larger, versions.price_change(record, larger, model))
    assert said.count("€") == 1


def test_a_changed_history_or_stage_is_no_change_of_scope(model):
    (baseline,) = kept(model, 300)
    slower = fit(replace(HISTORY, frame=HISTORY.frame.assign(Effort=HISTORY.frame["Effort"] * 2)), "analogy")
    assert versions.price_change(baseline, replace(baseline.project, stage="concept"), slower).price == 0


def test_closing_adds_the_project_once_however_often_it_is_closed_or_refreshed(model):
    records = kept(model, 300, 320)
    records, history = closing.close(records, records[0], FINAL, HISTORY)
    records, history = closing.close(
        records, records[1], Ending(True, FINAL.values | {"Effort": 2800.0}), history
    )
    assert history.frame.dtypes.equals(HISTORY.frame.dtypes)
    assert history.frame.iloc[25:][["Project", "Size", "Effort"]].to_numpy().tolist() == [
        ["Portal", 340, 2800]
    ]
    assert history.learnable.all()
    assert closing.outcomes(records) == [(records[1], 2800)]
    source = replace(history, frame=history.frame.iloc[::-1].reset_index(drop=True))
    assert refresh(HISTORY, history, source).history.names.tolist().count("Portal") == 1


@pytest.mark.parametrize(("ending", "status"), [(Ending(False, FINAL.values), "Lost"), (Ending(True), "Won")])
def test_work_that_is_lost_or_still_running_is_not_learnt_from(model, ending, status):
    records = kept(model, 300)
    records, history = closing.close(records, records[0], ending, HISTORY)
    assert history is HISTORY
    assert (saved_text.status(records, records[0]), closing.outcomes(records)) == (status, [])


def test_closing_finishes_a_running_project_but_spares_an_old_one_of_the_same_name(model):
    statuses = pd.array(["Done"] * 24 + ["In progress"], dtype="str")
    before = with_column(HISTORY, Column("Status", Kind.CATEGORY, Role.STATUS), statuses)
    running, namesake = kept(model, 300, name="made-up 25"), kept(model, 300, name="Made-up 1")
    _, history = closing.close(running, running[0], FINAL, before)
    assert (len(history), history.finished.all(), history.frame["Effort"][24]) == (25, True, 2750)
    _, history = closing.close(namesake, namesake[0], FINAL, before)
    assert history.frame.iloc[:25].equals(before.frame)
    assert history.finished[25]


def test_the_outcome_is_measured_against_the_baseline(model):
    records = kept(model, 300, 900)
    records = versions.sign(records, records[0], "Bo")
    records, _ = closing.close(records, records[1], FINAL, HISTORY)
    assert closing.outcomes(records) == [(records[0], 2750)]


@pytest.mark.parametrize(
    ("values", "cause"), [({"Effort": 0.0}, "more than 0"), ({"Size": (1.0, 2.0, 3.0)}, "one number")]
)
def test_an_ending_that_makes_no_sense_is_refused(model, values, cause):
    records = kept(model, 300)
    with pytest.raises(EffortDeskError, match=cause):
        closing.close(records, records[0], Ending(True, values), HISTORY)


def test_the_first_closed_project_starts_a_history():
    blank = blank_history()
    records = (versions.freeze(fit(blank, "cocomo2").estimate({blank.size: 20}, name="First")),)
    so_far = closing.ending_so_far(records, records[0], blank)
    _, history = closing.close(records, records[0], Ending(True, so_far.values | {blank.effort: 70.0}), blank)
    assert history.frame[history.learnable][[blank.size, blank.effort]].to_numpy().tolist() == [[20, 70]]
    assert history.names.tolist() == ["First"]
