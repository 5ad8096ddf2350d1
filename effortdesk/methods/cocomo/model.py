"""COCOMO fitted to a history, or to none."""

from dataclasses import dataclass, replace

import numpy as np

from effortdesk import wording
from effortdesk.arrays import Floats
from effortdesk.methods.cocomo.calibration import regress, tune
from effortdesk.methods.cocomo.drivers import Recognised, recognise
from effortdesk.methods.cocomo.equations import EDITION_81, EDITION_II, SCALES, Terms, terms_81, terms_ii
from effortdesk.methods.cocomo.sizing import Sizing, person_month
from effortdesk.methods.contract import LEAST_PROJECTS, Fitted, Run
from effortdesk.methods.encoding import positive
from effortdesk.methods.training import Projects, Training
from effortdesk.parameters import Settings
from effortdesk.scoring.distribution import NORMAL_SCORES, Distribution
from effortdesk.search.registry import OPTIMIZERS

# Standard deviations of log effort without a history, by what gives the size.
# docs/methods/cocomo.md has their basis.
_LINES_SPREAD, _POINTS_SPREAD, _NO_SIZE_SPREAD = 1.05, 1.35, 1.7


@dataclass(frozen=True, eq=False)
class Cocomo(Fitted):
    """Calibration multiplies the published constant by `factor` and adds `shift` to the exponent.

    `person_month` is in the history's unit. `calibration` says how it was done, or is empty. `untested` means
    that the history is too small to give a range.
    """

    level: str
    mode: str
    found: Recognised
    sizing: Sizing
    person_month: float
    untested: bool = False
    calibration: str = ""
    factor: float = 1.0
    shift: float = 0.0

    @property
    def title(self) -> str:
        edition = "81" if self.level in EDITION_81 else "II"
        return f"COCOMO {edition}, {(EDITION_81 | EDITION_II)[self.level].lower()}"

    def terms(self, projects: Projects) -> Terms:
        values = projects.values
        kloc = self.sizing.kloc(values)
        if self.level in EDITION_81:
            published = terms_81(self.level, self.mode, self.found, values, kloc)
        else:
            published = terms_ii(self.level, self.found, values, kloc)
        return replace(published, a=published.a * self.factor, b=published.b + self.shift)

    def predict(self, projects: Projects) -> Floats:
        return self.terms(projects).person_months * self.person_month

    def distribution(self, projects: Projects) -> Distribution | None:
        if not self.untested:
            return None
        has_lines = positive(projects.values, self.sizing.lines) > 0
        has_points = positive(projects.values, self.sizing.points) > 0
        spread = np.select([has_lines, has_points], [_LINES_SPREAD, _POINTS_SPREAD], _NO_SIZE_SPREAD)
        return Distribution(self.predict(projects), spread, NORMAL_SCORES)

    @property
    def facts(self) -> tuple[tuple[str, str], ...]:
        drivers = [code for code in self.found.drivers if code in SCALES[self.level]]
        facts = [("Coefficients", self.calibration or "As published, uncalibrated")]
        if self.calibration:
            facts.append(("Constant", f"{wording.rounded(self.factor, 3)} times the published one"))
            side = "above" if self.shift >= 0 else "below"
            facts.append(("Exponent", f"{wording.fixed(abs(self.shift), 3)} {side} the published one"))
        if self.level in EDITION_81:
            facts.append(
                (
                    "Mode",
                    f"Each project's own, or else {self.mode}" if self.found.mode else self.mode.capitalize(),
                )
            )
        return (
            *facts,
            *self.sizing.facts,
            ("Drivers", wording.listed(drivers, len(drivers)) or "All nominal"),
        )


def learn(training: Training, settings: Settings, run: Run) -> Cocomo:
    sizing = Sizing.learn(training, settings)
    sized = training.take(~np.isnan(sizing.known(training.values)))
    model = Cocomo(
        settings["level"],
        settings.get("mode", ""),
        recognise(training.columns, training.values),
        sizing,
        person_month(training),
        untested=len(sized) < LEAST_PROJECTS,
    )
    if model.untested or settings["calibration"] == "published":
        return model
    evidence = sizing.kloc(sized.values), model.predict(sized.projects), sized.effort
    if settings["calibration"] == "regression":
        (factor, shift), how = regress(*evidence), "regression"
    else:
        (factor, shift), how = tune(*evidence, settings, run), OPTIMIZERS[settings["optimizer"]].label
    calibration = f"Calibrated to {wording.counted(len(sized), 'project')} by {how}"
    return replace(model, calibration=calibration, factor=factor, shift=shift)
