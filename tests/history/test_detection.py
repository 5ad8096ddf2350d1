"""Kinds, roles and units, on made-up columns."""

import numpy as np
import pandas as pd
import pytest

from effortdesk import EffortDeskError, read_history
from effortdesk.history.columns import Kind, Role
from tests.public import BENCHMARK, FOLDER, entry, needs_public_data

COUNT = 12
RNG = np.random.default_rng(1)
SIZE = RNG.integers(40, 900, COUNT)
EFFORT = (9 * SIZE * RNG.lognormal(0, 0.35, COUNT)).round()
ESTIMATE = (EFFORT * RNG.lognormal(0, 0.25, COUNT)).round()
COUNTS = RNG.integers(2, 40, COUNT)
NAMES = [f"Made-up {letter}" for letter in "ABCDEFGHIJKL"]
DAYS = pd.date_range("2021-01-04", periods=COUNT, freq="23D")


def history_with(columns, **options):
    columns = {name: np.resize(np.array(values, dtype=object), COUNT) for name, values in columns.items()}
    return read_history(pd.DataFrame({"Size": SIZE, "Effort": EFFORT} | columns), **options)


@pytest.mark.parametrize(
    ("headings", "unit"),
    [
        (
            "Projektname|Funktionspunkte|Plan-Aufwand (PT)|Ist-Aufwand (PT)|Dauer (Monate)|Ende|Beginn",
            "person-days",
        ),
        (
            "Nom du projet|Taille|Charge estimée|Charge réelle (j/h)|Durée|Date de fin|Date de début",
            "person-days",
        ),
        (
            "Proyecto|Puntos de función|Horas estimadas|Horas reales|Duración|Fecha fin|Fecha de inicio",
            "hours",
        ),
        ("Progetto|Dimensione|Ore previste|Ore effettive|Durata|Data fine|Data inizio", "hours"),
        ("Projeto|Tamanho|Esforço estimado|Esforço (horas)|Duração|Data de fim|Data de início", "hours"),
        ("Project|Omvang|Geschatte uren|Bestede uren|Doorlooptijd|Einddatum|Startdatum", "hours"),
        ("Job|KLOC|Quoted days|Actual days|Weeks|Go live|Kick-off", "person-days"),
        ("name|story_points|initial_estimate|man_months|elapsed_time|end_date|start_date", "person-months"),
        ("Title|UCP|Estimated cost|Cost (€)|Length|Finished on|Started", "€"),
    ],
)
def test_headings_give_roles_in_each_language(headings, unit):
    values = (NAMES, SIZE, ESTIMATE, EFFORT, COUNTS, DAYS + pd.Timedelta(days=90), DAYS)
    history = read_history(pd.DataFrame(dict(zip(headings.split("|"), values, strict=True))))
    roles = [Role.NAME, Role.SIZE, Role.OWN_ESTIMATE, Role.EFFORT, Role.DURATION, Role.AFTERWARDS, Role.DATE]
    assert [column.role for column in history.columns] == roles
    assert history.effort_unit == unit


@pytest.mark.parametrize(
    ("heading", "values", "kind"),
    [
        ("Complexity", ["Low", "high", "Medium"], Kind.RATING),
        ("Risk", ["1 - low", "3 - high"], Kind.RATING),
        ("T-shirt", ["S", "XL", "M"], Kind.RATING),
        ("Language", [1, 2, 3], Kind.CATEGORY),
        ("Mode", [1, 2, "3a"], Kind.CATEGORY),
        ("Languages", [1, 2, 3], Kind.NUMBER),
        ("Client maturity", [1, 2, 3], Kind.NUMBER),
        ("Fixed price", ["Y", "N"], Kind.YES_NO),
        ("Source", ["Open", "Closed"], Kind.CATEGORY),
        ("Platform", [0, 1], Kind.CATEGORY),
        ("State", ["New York", "Texas", "Ohio"], Kind.CATEGORY),
        ("Client status", ["New", "Existing"], Kind.CATEGORY),
        *(
            (heading, COUNTS, Kind.NUMBER)
            for heading in [
                "time",
                "Team size",
                "Planned duration (weeks)",
                "Team experience (years)",
                "Hourly rate",
                "Real-time constraints",
                "End users",
                "Open defects at start",
                "Sprint length (days)",
                "Budget",
                "Key users",
                "Screens #",
                "Expected users",
                "Required reliability",
                "Planned team",
                "PM skill",
                "Column H",
                "Effort adjustment factor",
            ]
        ),
    ],
)
def test_what_is_known_beforehand_is_an_input(heading, values, kind):
    history = history_with({heading: values})
    assert (history.column(heading).kind, history.column(heading).role) == (kind, Role.INPUT)
    assert history.finished.all()


@pytest.mark.parametrize(
    "heading",
    ["Defects", "Cost", "Productivity", "Test effort", "Peak team size", "Revised estimate", "Kosten"],
)
def test_outcomes_are_known_by_name(heading):
    assert history_with({heading: COUNTS}).column(heading).role is Role.AFTERWARDS


@pytest.mark.parametrize(
    "values",
    [
        EFFORT,
        EFFORT * 95 + 4000,
        EFFORT * 95 * RNG.lognormal(0, 0.03, COUNT),
        np.log10(EFFORT).round(2),
        np.sqrt(EFFORT).round(1),
        (EFFORT / SIZE).round(1),
        (SIZE / EFFORT).round(3),
        (EFFORT / COUNTS).round(1),
        EFFORT - ESTIMATE,
        (100 * (EFFORT / ESTIMATE - 1)).round(),
    ],
)
def test_a_giveaway_under_a_bland_name_is_found_by_arithmetic_and_can_be_overruled(values):
    columns = {"Q": values, "Screens": COUNTS, "Estimate": ESTIMATE}
    history = history_with(columns)
    assert history.features == ["Size", "Screens", "Estimate"]
    assert "effort" in history.column("Q").reason
    assert "Q" in history_with(columns, inputs=["Q"]).features


def test_a_near_copy_of_a_productivity_is_no_input_either():
    columns = {
        "P": (EFFORT / SIZE).round(1),
        "Q": (EFFORT / (SIZE * RNG.uniform(0.94, 1.06, COUNT))).round(1),
    }
    history = history_with(columns, size=False)
    assert history.features == ["Size"]
    assert '"P"' in history.column("Q").reason


def test_phases_that_add_up_to_the_effort_are_not_inputs():
    design, build = ((EFFORT * RNG.uniform(0.1, 0.4, COUNT)).round() for _ in range(2))
    assert history_with({"A": design, "B": build, "C": EFFORT - design - build}).features == ["Size"]


@pytest.mark.parametrize("count", [5, 10, 40])
def test_strong_honest_inputs_survive_on_small_histories(count):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        size = rng.lognormal(5, 1, count).round() + 1
        inputs = {f"Q{n}": (size * rng.lognormal(-n / 3, 0.1 + n / 20, count)).round(1) for n in range(8)}
        frame = pd.DataFrame({"Size": size, **inputs, "Effort": size * rng.lognormal(2, 0.3, count)})
        assert read_history(frame).features == ["Size", *inputs]


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Status", ["Done", "In progress", "Cancelled"]),
        ("Statut", ["Terminé", "En cours", "Annulé"]),
        ("Projektstatus", ["abgeschlossen", "nicht abgeschlossen", "läuft"]),
        ("Phase", ["Closed", "Testing", "Design"]),
        ("Finished?", ["yes", "no", "no"]),
        ("Cancelled", ["no", "yes", "yes"]),
        ("% complete", [100, 60, 5]),
    ],
)
def test_projects_with_partial_hours_are_not_finished(heading, values):
    assert history_with({heading: values}).finished.tolist() == [True, False, False] * 4


def test_the_user_can_say_which_statuses_are_finished():
    assert history_with({"Status": ["Green", "Amber"]}, finished=["green"]).finished.sum() == 6


def test_ticks_make_blanks_no():
    assert history_with({"Regulated": ["x", None]}).frame["Regulated"].tolist() == [True, False] * 6


def test_two_equally_likely_efforts_are_asked_about():
    with pytest.raises(EffortDeskError, match='--effort "Dev hours" or --effort "Charged effort"'):
        read_history(pd.DataFrame({"Dev hours": EFFORT, "Charged effort": ESTIMATE}))


def test_what_the_user_names_wins():
    columns = {
        "Cost": EFFORT * 2,
        "Team": [1, 2],
        "Risk": ["l", "h"],
        "cplx": ["l", "h"],
        "Type": [1, 2],
        "Z": COUNTS,
    }
    features = ["Cost", "Team", "Risk", "cplx", "Type"]
    history = history_with(
        columns, size="Z", features=features, categories=["Team", "Risk"], effort_unit="man-days"
    )
    assert history.features == [*features, "Z"]
    assert [history.column(name).kind for name in features] == [
        "number",
        "category",
        "category",
        "rating",
        "number",
    ]
    assert (history.size, history.effort_unit) == ("Z", "person-days")


def test_a_frame_keeps_every_row_in_order():
    frame = pd.DataFrame({"Project": ["Total", "A", "A", None], "Hours": [9, 0, 3, None]}, index=[7, 7, 1, 0])
    assert read_history(frame).frame["Hours"].fillna(-1).tolist() == [9, 0, 3, -1]


def test_three_rows_still_get_the_whole_scale():
    history = read_history(pd.DataFrame({"rely": ["h", "h", "l"], "data": ["n"] * 3, "Effort": [1, 2, 4]}))
    assert history.column("rely").levels == history.column("data").levels == ("vl", "l", "n", "h", "vh", "xh")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"effort": "Efort"}, 'Did you mean "Effort"'),
        ({"size": "Type"}, "cannot be the size"),
        ({"features": ["Effort"], "effort": "Effort"}, "cannot be an input"),
        ({"efort_unit": "hours"}, "effort_unit"),
    ],
)
def test_a_wrong_option_is_explained(options, words):
    with pytest.raises(EffortDeskError, match=words):
        history_with({"Type": ["Web", "App"]}, **options)


@needs_public_data
@pytest.mark.parametrize("name", [*BENCHMARK, "nasa93-cocomo2", "sip"])
def test_public_sets_need_no_options(name):
    facts = entry(name)
    history = read_history(FOLDER / facts["file"])
    assert (history.effort, history.size or history.own_estimate) == (facts["effort"], facts["size"])
    assert len(history) == facts.get("projects", facts.get("rows"))
    assert set(facts.get("features", ())) <= set(history.features)
    assert set(facts["known_only_afterwards"]).isdisjoint(history.features)
