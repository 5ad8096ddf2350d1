"""An estimate in sentences, the same in the window, the command line and the reports."""

from effortdesk import wording
from effortdesk.estimate.display import Shown
from effortdesk.estimate.result import Estimate


def odds(confidence: float) -> str:
    """0.8 is "8 in 10" and 0.95 is "19 in 20"."""
    whole = next((n for n in (10, 20) if abs(confidence * n - round(confidence * n)) < 1e-9), 100)
    return f"{round(confidence * whole)} in {whole}"


def range_sentence(estimate: Estimate, shown: Shown) -> str:
    low, high = estimate.quantile(0.1), estimate.quantile(0.9)
    return f"Rarely under {shown.amount(low)} or over {shown.amount(high)} (1 in 10 each)."


def own_estimate_sentence(estimate: Estimate, shown: Shown) -> str | None:
    """The result without the team's own estimate, so that agreement is not mistaken for confirmation."""
    alone = estimate.without_own_estimate
    if alone is None:
        return None
    change = wording.change(alone.effort / estimate.effort)
    without = f"{shown.amount(alone.effort)} ({change})"
    return f"This builds on the team's own estimate. Without it, your history says {without}."


def analogue_table(estimate: Estimate, shown: Shown) -> list[tuple[str, ...]]:
    """The headings, then a row for each analogue."""
    return [
        ("#", "Similar project", "Match", shown.heading("Took"), "Scaled to yours"),
        *(
            (
                str(rank),
                name,
                f"{match} ({wording.fixed(score, 2)})",
                shown.recorded(took),
                shown.number(scaled),
            )
            for rank, (name, score, match, took, scaled, _) in enumerate(estimate.analogues.to_numpy(), 1)
        ),
    ]
