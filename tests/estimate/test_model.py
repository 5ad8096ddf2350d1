import pickle

import numpy as np
import pandas as pd
import pytest

import effortdesk
from effortdesk import EffortDeskError
from effortdesk.bundled import SAMPLE
from effortdesk.estimate.display import Shown
from effortdesk.estimate.opinions import Opinion, disagreement, second_opinions
from effortdesk.estimate.summary import odds, own_estimate_sentence
from tests.made_up import made_up_history

WHOLE = {"Size": 200, "Type": "Web", "Complexity": "Medium", "Experience": 4, "Office": True}


@pytest.fixture(scope="module", params=["recommended", "analogy"])
def model(request):
    return effortdesk.fit(made_up_history(80), request.param)


def width(estimate):
    return estimate.quantile(0.9) / estimate.quantile(0.1)


def test_the_estimate_is_near_the_formula_that_made_the_history(model):
    assert model.estimate(WHOLE).effort == pytest.approx(9 * 200**0.95 * 0.96**4, rel=0.25)


def test_one_project_and_a_frame_of_them_agree(model):
    estimate, frame = model.estimate(WHOLE), pd.DataFrame([WHOLE, {"Size": 50}], index=["a", "b"])
    assert model.predict(frame)[0] == pytest.approx(estimate.effort)
    assert model.quantiles(frame, [0.1, 0.5])[0] == pytest.approx([estimate.quantile(0.1), estimate.effort])


def test_a_project_may_come_as_a_mapping_a_row_or_a_table(model):
    expected, frame = model.estimate(WHOLE).effort, pd.DataFrame([WHOLE])
    for given in (WHOLE, [WHOLE], frame.iloc[0], frame.to_dict("list")):
        assert model.predict(given) == pytest.approx([expected])
    assert model.estimate(frame).effort == pytest.approx(expected)
    assert model.quantiles(frame, 0.5)[0] == pytest.approx([expected])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda model: model.predict(pd.DataFrame({"Sise": [200]})), "Use its headings: Size"),
        (lambda model: model.predict("new.xlsx"), "read_projects"),
        (lambda model: model.estimate(200), "dictionary"),
        (lambda model: model.estimate(WHOLE).quantile("high"), "between 0 and 1"),
        (lambda model: model.estimate(WHOLE).plan(scenarios={"Small": {"Sise": 9}}), 'Did you mean "Size"'),
    ],
)
def test_a_mistaken_call_is_refused_rather_than_answered(model, call, words):
    with pytest.raises(EffortDeskError, match=words):
        call(model)


def test_chance_is_the_inverse_of_quantile_and_the_mean_exceeds_the_median(model):
    estimate = model.estimate(WHOLE)
    assert estimate.chance_within(estimate.quantile(0.8)) == pytest.approx(0.8, abs=0.002)
    assert estimate.mean > estimate.effort


def test_values_may_be_typed_as_text_in_any_case(model):
    typed = {"size": " 200 ", "Type": "WEB", "Complexity": "medium", "Experience": "4", "Office": "yes"}
    assert model.estimate(typed).effort == model.estimate(WHOLE).effort


def test_the_actual_effort_in_a_row_changes_nothing(model):
    assert model.estimate(WHOLE | {"Effort": 1e9}).effort == model.estimate(WHOLE).effort


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"Size": "big"}, "Size.*big.*not a number"),
        ({"Size": -3}, "negative"),
        ({"Size": 0}, "more than 0"),
        ({"Sise": 3}, 'Did you mean "Size"'),
        ({"Size": (300, 200, 100)}, "low..likely..high"),
    ],
)
def test_bad_values_are_refused_with_the_remedy(model, values, words):
    with pytest.raises(EffortDeskError, match=words):
        model.estimate(values)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"method": "gwo"}, 'no method "gwo"'),
        ({"method": "abe", "kk": 3}, 'no abe parameter "kk"'),
        ({"method": "abe", "k": 0}, "k takes a whole number from 1"),
        ({"seed": -1}, "seed is a whole number"),
    ],
)
def test_bad_settings_are_refused_with_the_remedy(arguments, words):
    with pytest.raises(EffortDeskError, match=words):
        effortdesk.fit(made_up_history(), **arguments)


def test_two_projects_are_too_few():
    with pytest.raises(EffortDeskError, match="at least 3 finished projects"):
        effortdesk.fit(made_up_history(2))


def test_an_unknown_size_widens_the_range_and_is_named(model):
    vague = model.estimate(WHOLE | {"Size": None})
    assert width(vague) > 2 * width(model.estimate(WHOLE))
    assert [message.column for message in vague.cautions] == ["Size"]


def test_a_size_beyond_the_history_widens_the_range_and_is_named(model):
    huge = model.estimate(WHOLE | {"Size": 50_000})
    assert width(huge) > 1.1 * width(model.estimate(WHOLE))
    assert "Size 50,000 is outside your history" in huge.cautions[0].text
    assert model.estimate(WHOLE).cautions == ()


@pytest.mark.parametrize("novelty", [{"Type": "Embedded"}, {"Experience": 40}])
def test_a_project_unlike_any_before_has_a_wider_range(model, novelty):
    assert width(model.estimate(WHOLE | novelty)) > 1.1 * width(model.estimate(WHOLE))


@pytest.mark.parametrize("method", ["recommended", "analogy", "abe", "gra"])
def test_the_words_for_a_match_do_not_flatter(method):
    history = made_up_history(80)
    model = effortdesk.fit(history, method)

    def words(values):
        return set(model.estimate(values).analogues["match"])

    assert model.estimate(history.frame.iloc[3]).analogues["match"].iloc[0] == "very close"
    assert words({}) == words(WHOLE | {"Size": 50_000}) == words(WHOLE | {"Size": 2}) == {"distant"}
    assert "very close" not in words({"Size": 200})
    assert model.estimate(WHOLE | {"Size": 50_000}).analogues["similarity"].max() < 0.4


def test_an_unseen_category_is_named(model):
    assert 'No past project has Type "Kiosk"' in model.estimate(WHOLE | {"Type": "Kiosk"}).cautions[0].text


def test_drivers_multiply_up_to_the_estimate(model):
    estimate = model.estimate(WHOLE | {"Size": 700, "Complexity": "High"})
    factors = {driver.column: driver.factor for driver in estimate.drivers.factors}
    assert estimate.drivers.typical_effort * np.prod(list(factors.values())) == pytest.approx(estimate.effort)
    assert next(iter(factors)) == "Size"
    assert factors["Complexity"] > 1


def test_analogues_come_best_first_and_can_be_compared_field_by_field(model):
    estimate = model.estimate(WHOLE)
    assert estimate.analogues["similarity"].is_monotonic_decreasing
    best = estimate.analogues.index[0]
    size = estimate.beside(best).set_index("field").loc["Size"]
    assert (size["yours"], size["theirs"]) == ("200", f"{model.history.frame.loc[best, 'Size']:.0f}")


def test_a_project_ruled_out_is_no_longer_learnt_from(model):
    best = model.estimate(WHOLE).analogues["name"].iloc[0]
    again = model.without({best: "Outsourced"})
    assert best not in list(again.estimate(WHOLE).analogues["name"])
    assert (len(again.training), list(again.ruled_out.values())) == (79, ["Outsourced"])


def test_an_uncertain_size_flows_into_the_range(model):
    sure, unsure = model.estimate(WHOLE), model.estimate(WHOLE | {"Size": "100..200..400"})
    assert unsure.effort == pytest.approx(sure.effort, rel=0.15)
    low, high = (model.estimate(WHOLE | {"Size": size}).effort for size in (100, 400))
    assert np.log(width(unsure)) == pytest.approx(np.hypot(np.log(width(sure)), np.log(high / low)), rel=0.15)
    assert model.estimate(WHOLE | {"Size": (200, 200, 200)}).quantile(0.9) == pytest.approx(
        sure.quantile(0.9), rel=0.01
    )


@pytest.mark.parametrize("values", [WHOLE, {"Type": "Web"}])
def test_each_earlier_stage_widens_the_range_about_the_same_median(model, values):
    estimates = [
        model.estimate(values, stage=stage) for stage in (None, "requirements", "definition", "concept")
    ]
    assert np.all(np.diff([width(estimate) for estimate in estimates]) > 0)
    assert [estimate.quantile(0.5) for estimate in estimates] == pytest.approx([estimates[0].effort] * 4)


def test_columns_that_measure_the_same_thing_move_together():
    frame = made_up_history(60).frame
    frame["Raw size"] = 0.9 * frame["Size"]
    history = effortdesk.read_history(
        frame, effort="Effort", size="Size", features=["Size", "Raw size", "Experience"]
    )
    model = effortdesk.fit(history, "analogy")
    project = model.estimate({"Size": 100, "Raw size": 90, "Experience": 3}).likely
    moved = model.variants.moved(project, model.training.size, np.array([200.0]))
    assert dict(zip(model.training.names, moved.values[0], strict=True)) == pytest.approx(
        {"Size": 200, "Raw size": 180, "Experience": 3}
    )


def test_the_result_is_also_given_without_the_teams_own_estimate():
    history = effortdesk.read_history(SAMPLE)
    model = effortdesk.fit(history)
    estimate = model.estimate({history.size: 200, history.own_estimate: 9000})
    assert (
        estimate.without_own_estimate.effort == model.estimate({history.size: 200}).effort < estimate.effort
    )
    assert "Without it" in own_estimate_sentence(estimate, Shown.of(history))
    assert model.estimate({history.size: 200}).without_own_estimate is None


def test_a_mistyped_effort_is_pointed_out():
    history = made_up_history(60)
    history.frame.loc[7, "Effort"] *= 10
    assert [(message.row, message.column) for message in effortdesk.fit(history).messages] == [(7, "Effort")]


def test_the_backtest_waits_until_a_range_is_needed_and_runs_once():
    model = effortdesk.fit(made_up_history(20), "abe")
    estimate = model.estimate(WHOLE)
    assert len(estimate.analogues) == 10
    assert not model.range_ready
    estimate.quantile(0.8)
    assert model.tested is model.backtest()


def test_a_model_can_be_handed_to_another_process(model):
    assert pickle.loads(pickle.dumps(model)).estimate(WHOLE).effort == model.estimate(WHOLE).effort


def test_effort_converts_only_between_units_of_time():
    assert Shown.of(made_up_history(), "person-days").amount(2900) == "360 person-days"
    assert Shown.of(made_up_history(), "EUR").amount(2900) == "2,900 hours"


def test_confidence_reads_as_odds():
    assert [odds(level) for level in (0.8, 0.95, 0.67)] == ["8 in 10", "19 in 20", "67 in 100"]


def test_second_opinions_come_from_other_kinds_of_method_each_with_its_track_record():
    estimate = effortdesk.fit(made_up_history(12, size_unit="story points")).estimate(WHOLE)
    opinions = second_opinions(estimate)
    assert [opinion.method for opinion in opinions] == [
        "recommended",
        "analogy",
        "gwo-abe",
        "gra",
        "power-law",
    ]
    assert all(o.low < o.effort < o.high and o.typical_error > 0 for o in opinions)


def test_only_a_large_disagreement_is_pointed_out():
    own, near, far = (
        Opinion(name, name, effort, 1, 999, 0.2) for name, effort in zip("ABC", (100, 130, 50), strict=True)
    )
    assert disagreement([own, near]) is None
    assert disagreement([own, near, far]).startswith("C (−50%) disagrees")


def test_the_track_record_leans_on_the_teams_estimates_only_if_this_project_has_one():
    frame = made_up_history(60, noise=0.6).frame
    frame["Team estimate"] = frame["Effort"] * np.random.default_rng(0).lognormal(0, 0.1, 60)
    model = effortdesk.fit(effortdesk.read_history(frame, own_estimate="Team estimate"))
    aided, alone = (model.estimate(values) for values in (WHOLE | {"Team estimate": 1200}, WHOLE))
    assert aided.backtest().typical_error < 0.12 < 0.25 < alone.backtest().typical_error
    assert aided.track_record == model.track_record != alone.track_record


def test_the_track_record_says_when_it_was_earned_with_more_fields_known():
    model = effortdesk.fit(made_up_history())
    assert model.estimate(WHOLE).track_record == model.track_record
    assert model.estimate({"Size": 300}).track_record.endswith("%, with more fields known.")
