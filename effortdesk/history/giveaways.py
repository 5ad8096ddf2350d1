"""Finds, by arithmetic, columns that were worked out from the effort, whatever they are called."""

from collections.abc import Collection, Mapping

import numpy as np

from effortdesk.arrays import Floats
from effortdesk.progress import UNWATCHED, Monitor

_MOST_ROWS = 120
_ROUNDING = 0.03  # In logs: what survives when a ratio is written to two or three figures.
_TELLING = 0.15  # Two efforts closer than this, in logs, cannot show a dependence.


def find_giveaways(
    effort: Floats,
    numbers: Mapping[str, Floats],
    suspects: Collection[str],
    afterwards: Collection[str],
    size: str | None,
    monitor: Monitor = UNWATCHED,
) -> dict[str, str]:
    """The reason for each of the `suspects` that gives the effort away.

    `numbers` has every column of numbers but the effort: those that are not suspects serve as partners, as
    size does in effort / size. `afterwards` are already known to be outcomes.
    """
    rows = np.flatnonzero(effort > 0)
    rows = rows[np.argsort(effort[rows], kind="stable")]
    rows = rows[:: len(rows) // _MOST_ROWS + 1]
    if len(rows) < 3 or not suspects:
        return {}
    names, y = list(numbers), effort[rows]
    values = np.array([numbers[name][rows] for name in names])
    with np.errstate(all="ignore"):
        logs = np.log(np.where(values > 0, values, np.nan))
        by_size = logs[names.index(size)] if size in names else None
        reasons = {}
        for name, x, log_x in zip(names, values, logs, strict=True):
            monitor.check()
            if name in suspects and (reason := _alone(y, x, log_x, by_size)):
                reasons[name] = reason
        search = _Search(names, values, logs, y, set(suspects) - set(reasons), set(afterwards), set(reasons))
        paired = search.pairs(monitor)
        return search.lookalikes(paired) | search.sums() | search.overruns(monitor) | paired | reasons


def _unexplained(x: Floats, y: Floats) -> float:
    """The share of y's spread that a line in x leaves, with the worst tenth of the rows excused."""
    known = np.isfinite(x) & np.isfinite(y)
    x, y = x[known], y[known]
    if len(x) < 4:
        return np.inf
    for trim in (len(x) // 10, 0):
        x, y = x - x.mean(), y - y.mean()
        if not (x @ x > 1e-18 and y @ y > 1e-18):
            return np.inf
        residual = y - x * (x @ y) / (x @ x)
        if trim:
            kept = np.argsort(np.abs(residual))[:-trim]
            x, y = x[kept], y[kept]
    return float(np.sqrt(residual @ residual / (y @ y)))


def _alone(y: Floats, x: Floats, log_x: Floats, log_size: Floats | None) -> str | None:
    log_y, known = np.log(y), np.isfinite(log_x)
    count = int(known.sum())
    if count < 3 or np.ptp(log_y[known]) < _TELLING:
        return None
    ratios = np.sort((log_x - log_y)[known])
    same = np.abs(log_x - log_y - ratios[count // 2]) < 0.004
    if same.sum() >= max(0.6 * count, min(count, 5)) and len(set(y[same].tolist())) >= min(count, 4):
        copy = abs(ratios[count // 2]) < 0.004
        return "it repeats the effort" if copy else "it is the effort times a fixed rate"
    steps = np.diff(ratios)
    rates = (steps > 0.0005).sum() + 1
    if rates <= min(len(set(y[known].tolist())) / 3, 8) and steps[steps <= 0.0005].sum() < 0.004:
        return "it is the effort times one of a few rates"
    # With no constant to fit, three projects are enough to show these.
    if any((np.abs(x - logarithm)[known] < 0.006).all() for logarithm in (log_y, np.log10(y))):
        return "it is the logarithm of the effort"
    if log_size is not None and count < 6 and (x[known] % 1).any():
        gaps = np.abs(log_x - np.outer([1, -1], log_y - log_size))[:, known]
        if (gaps < 0.01).all(axis=1).any():
            return "it is the effort for each unit of size, or its inverse"
    exact = 0.02 if count >= 6 else 0.002
    if _unexplained(x, log_y) < exact:
        return "it is the logarithm of the effort"
    left = _unexplained(log_x, log_y)
    if left < exact or (left < 0.3 and _unexplained(x, y) < exact / 10):
        return "it is worked out from the effort"
    # An honest measure of size follows the effort too, but then it follows the size more closely still.
    close = left < (0.13 if count >= 20 else 0.07 if count >= 8 else 0)
    if close and (log_size is None or _unexplained(log_x, log_size) > 1.5 * left):
        return "it follows the effort too closely to have been known beforehand"
    if log_size is not None and count >= 8 and len(set(x[known].tolist())) > min(count, 20) / 2:
        by_both = min(_unexplained(log_size + sign * log_x, log_y) for sign in (1, -1))
        if by_both < min(0.15, _unexplained(log_size, log_y) / 4):
            return "it is close to the effort for each unit of size, or to its inverse"
    return None


class _Search:
    """Looks for several columns that together make the effort. Rows are in order of effort."""

    def __init__(
        self,
        names: list[str],
        values: Floats,
        logs: Floats,
        effort: Floats,
        suspects: set[str],
        afterwards: set[str],
        copies: set[str],
    ) -> None:
        self.names, self.values, self.logs, self.effort = names, values, logs, effort
        self.suspects, self.afterwards, self.copies = suspects, afterwards, copies

    def _variety(self, j: int) -> float:
        known = self.values[j][np.isfinite(self.values[j])]
        return len(set(known.tolist())) / max(min(len(known), 20), 1)

    def _fractional(self, j: int) -> bool:
        return bool((self.values[j] % 1 > 0).any())

    def _blame(self, a: int, b: int) -> tuple[int, int] | None:
        """Of two columns that make the effort, the one that looks worked out, and its partner."""
        if {self.names[a], self.names[b]} & self.copies:
            return None
        for j, partner in sorted(
            [(a, b), (b, a)], key=lambda p: (self._fractional(p[0]), p[0]), reverse=True
        ):
            innocent = self.names[partner] in self.afterwards and not self._fractional(j)
            if self.names[j] in self.suspects and self._variety(j) > 0.5 and not innocent:
                return j, partner
        return None

    def pairs(self, monitor: Monitor) -> dict[str, str]:
        """Products, ratios and differences of two columns."""
        y, found = self.effort, dict[str, str]()
        # Comparing each row with one far along the order cancels any constant factor.
        other = np.roll(np.arange(len(y)), len(y) // 3 + 1)
        rise = np.log(y / y[other])
        telling = np.abs(rise) > _TELLING
        rises, rise = (self.logs - self.logs[:, other])[:, telling], rise[telling]
        scaled = self.values / y
        for a in range(len(self.names)):
            monitor.check()
            rest = slice(a + 1, None)
            gaps = (rises[a] + rises[rest], rises[a] - rises[rest], rises[rest] - rises[a])
            matches = {"a ratio or product of": _mostly(np.array(gaps) - rise, _ROUNDING)}
            gaps = (scaled[a] + scaled[rest], scaled[a] - scaled[rest], scaled[rest] - scaled[a])
            matches["the difference between"] = _mostly(np.array(gaps) - 1, 0.002)
            for relation, partners in matches.items():
                for b in (np.flatnonzero(partners) + a + 1).tolist():
                    if (blamed := self._blame(a, b)) and self._needs_both(a, b):
                        j, partner = (self.names[place] for place in blamed)
                        found.setdefault(j, f'it is {relation} the effort and "{partner}"')
        return found

    def _needs_both(self, a: int, b: int) -> bool:
        spreads = (np.nanstd(np.log(np.abs(self.values[j]) / self.effort + 1e-9)) for j in (a, b))
        return all(spread > 2 * _ROUNDING for spread in spreads)

    def overruns(self, monitor: Monitor) -> dict[str, str]:
        """Effort over another column less one, or the reverse: an overrun, as a share or in percent."""
        found = {}
        shares = np.array([self.effort / self.values - 1, self.values / self.effort - 1])
        for j, name in enumerate(self.names):
            monitor.check()
            if (
                name in self.suspects
                and self._variety(j) > 0.5
                and np.nanmedian(np.abs(self.values[j])) < 200
            ):
                x = np.abs(self.values[j])
                gaps = np.concatenate([np.abs(shares) - x, np.abs(shares) - x / 100])
                gaps[:, :, ~(x > 0.03)] = np.nan
                gaps[2:, :, ~(x > 3)] = np.nan
                for partner in np.flatnonzero(_mostly(gaps, 0.006)):
                    if partner != j and self.names[partner] not in self.copies:
                        found[name] = f'it is how far the effort was from "{self.names[partner]}"'
        return found

    def lookalikes(self, found: Collection[str]) -> dict[str, str]:
        """Near-copies of a productivity that was found, such as the same over another measure of size."""
        log_effort = np.log(self.effort)
        # One that mostly follows the effort would take every honest measure of size with it.
        models = [
            k
            for k, name in enumerate(self.names)
            if name in found and _unexplained(self.logs[k], log_effort) > 0.5
        ]
        return {
            name: f'it is nearly the same as "{self.names[k]}", which is worked out from the effort'
            for k in models[:10]
            for j, name in enumerate(self.names)
            if name in self.suspects
            and np.isfinite(self.logs[j] + self.logs[k]).sum() >= 12
            and self._variety(j) > 0.5
            and self._fractional(j)
            and _unexplained(self.logs[j], self.logs[k]) < 0.25
        }

    def sums(self) -> dict[str, str]:
        """Columns that add up to the effort, such as its phases."""
        values = np.nan_to_num(self.values)
        parts = np.flatnonzero(((values >= 0) & (values < self.effort * 1.001)).mean(axis=1) == 1)
        parts = np.array([j for j in parts if self.names[j] not in self.copies], dtype=int)
        if not 2 <= len(parts) <= len(self.effort) - 2:
            return {}
        shares = (values[parts] / self.effort).T
        weights = np.linalg.lstsq(shares, np.ones(len(shares)))[0]
        chosen = np.abs(weights - 1) < 0.1
        if chosen.sum() < 2 or np.abs(shares[:, chosen].sum(axis=1) - 1).mean() > 0.003:
            return {}
        reason = "it and other columns add up to the effort"
        return {self.names[j]: reason for j in parts[chosen] if self.names[j] in self.suspects}


def _mostly(gaps: Floats, tolerance: float) -> np.ndarray:
    """For gaps (forms, columns, rows): which columns have none to speak of, in any one form."""
    known, within = np.isfinite(gaps).sum(axis=2), (np.abs(gaps) < tolerance).sum(axis=2)
    return np.asarray((within >= np.maximum(0.8 * known, np.clip(known, 5, 7))).any(axis=0))
