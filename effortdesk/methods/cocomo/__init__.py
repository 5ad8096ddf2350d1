"""COCOMO 81 (Boehm, 1981) and COCOMO II (Boehm et al., 2000): their parameters and presets."""

from dataclasses import replace

from effortdesk.methods.cocomo.equations import EDITION_81, EDITION_II
from effortdesk.methods.cocomo.glossary import MODE_HELP
from effortdesk.methods.cocomo.model import learn
from effortdesk.methods.cocomo.sizing import SIZING_PARAMETERS, needs_lines_and_time
from effortdesk.methods.cocomo.tables import MODES
from effortdesk.methods.contract import Method
from effortdesk.methods.weighting import weighting_parameters
from effortdesk.parameters import Choice
from effortdesk.search.driver import search_parameters

_FAMILY = "COCOMO"
_SEARCHED: dict[str, tuple[object, ...]] = {"calibration": ("search",)}
_SCORE = next(parameter for parameter in weighting_parameters() if parameter.name == "score")
_SHARED = (
    Choice(
        "calibration",
        "Calibrate",
        "How the constant and the size exponent are fitted to your projects. It takes three or more.",
        "regression",
        {
            "published": "No, as published",
            "regression": "By regression, if possible",
            "search": "By an optimizer, if possible",
        },
    ),
    *SIZING_PARAMETERS,
    replace(_SCORE, default="log_error", help="MMRE rewards estimating too low.", when=_SEARCHED),
    *search_parameters(_SEARCHED),
)
_PARAMETERS_81 = (
    Choice(
        "level",
        "Model",
        "Basic uses size and mode alone; intermediate adds 15 drivers.",
        "intermediate",
        EDITION_81,
    ),
    Choice(
        "mode",
        "Mode",
        f"For projects that do not give their own. {MODE_HELP}",
        "semidetached",
        {mode: mode.capitalize() for mode in MODES},
    ),
    *_SHARED,
)
_PARAMETERS_II = (
    Choice(
        "level",
        "Model",
        "Which drivers count where both kinds are rated: the 17 detailed ones or the 7 broad ones.",
        "post-architecture",
        EDITION_II,
    ),
    *_SHARED,
)
_TUNED = {"calibration": "search", "optimizer": "haco-ba"}

METHODS = (
    *(
        Method(
            name,
            label,
            _FAMILY,
            summary,
            learn,
            parameters,
            published={"calibration": "published"},
            needs=needs_lines_and_time,
            least_projects=0,
        )
        for name, label, summary, parameters in (
            (
                "cocomo81",
                "COCOMO 81",
                "Boehm's first model: lines of code, a mode and 15 drivers.",
                _PARAMETERS_81,
            ),
            (
                "cocomo2",
                "COCOMO II",
                "Lines of code or function points, and 22 drivers. Works with no history.",
                _PARAMETERS_II,
            ),
        )
    ),
    Method(
        "haco-ba-cocomo",
        "HACO-BA COCOMO II",
        _FAMILY,
        "COCOMO II, with its two coefficients tuned to your projects by ants and bats.",
        learn,
        _PARAMETERS_II,
        _TUNED,
        _TUNED | {"score": "mmre"},
        needs_lines_and_time,
        random=True,
    ),
)
