"""Makes data/sample-history.xlsx and data/history-template.xlsx. Every project in the sample is made up.

Run it where EffortDesk is installed in editable mode: python packaging/make_sample.py
"""

from datetime import date, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from openpyxl.worksheet.datavalidation import DataValidation

from effortdesk import bundled
from effortdesk.sheets import writing

COUNT, FIRST_START, TODAY = 122, date(2020, 1, 13), date(2026, 9, 28)
TYPES = {"New product": 1.2, "Enhancement": 0.85, "Integration": 1.0, "Migration": 1.4}
PLATFORMS = {"Web": 1.0, "Mobile": 1.25, "Back end": 0.85, "Data": 1.1}
EXPERIENCE = {"Low": 1.28, "Medium": 1.0, "High": 0.82}
CLARITY = {"Low": 1.2, "Medium": 1.0, "High": 0.9}
AREAS = (
    "Billing", "Claims", "Payroll", "Loyalty", "Warehouse", "Onboarding", "Booking", "Fleet", "Pricing",
    "Supplier", "Returns", "Helpdesk", "Lending", "Catalogue", "Timesheet", "Compliance", "Donations",
    "Field service", "Checkout", "Membership", "Tenancy", "Dispatch", "Invoicing", "Recruitment",
)  # fmt: skip
PRODUCTS = {
    "Web": ("portal", "console", "site"),
    "Mobile": ("app", "tablet app"),
    "Back end": ("API", "engine", "service"),
    "Data": ("dashboard", "data mart"),
}
ENDINGS = {"New product": "", "Enhancement": " upgrade", "Integration": " link-up", "Migration": " migration"}
COLUMNS = {
    "Project": "A name that you will recognise.",
    "Type": "The kind of work. Use the same few words throughout.",
    "Platform": "What it was built for.",
    "Story points": "The size as judged at the start. Function points or any other measure will do: rename "
    "it.",
    "Integrations": "How many other systems it had to talk to.",
    "Team experience": "Low, Medium or High, with this kind of work.",
    "Requirements clarity": "Low, Medium or High, at the start.",
    "Regulated": "Yes if it had to pass an audit or a certification.",
    "Start date": "When work began.",
    "Team estimate (hours)": "What the team expected before it began.",
    "Duration (months)": "How long it took.",
    "Status": "Finished, Running or Cancelled. Only finished projects are learnt from.",
    "Effort (hours)": "All the hours that it took. This is the only column that is required.",
}
LISTS = {
    "Team experience": "Low,Medium,High",
    "Requirements clarity": "Low,Medium,High",
    "Regulated": "Yes,No",
    "Status": "Finished,Running,Cancelled",
}
FORMATS = [writing.WHOLE if "hours" in name else writing.DAY if "date" in name else None for name in COLUMNS]


def made_up_project(rng: np.random.Generator, start: date, taken: set[str]) -> dict[str, Any]:
    kind = str(rng.choice(list(TYPES), p=[0.3, 0.38, 0.18, 0.14]))
    platform = str(rng.choice(list(PLATFORMS), p=[0.4, 0.22, 0.23, 0.15]))
    experience, clarity = (str(rng.choice(list(EXPERIENCE), p=[0.22, 0.48, 0.3])) for _ in range(2))
    names = [f"{area} {thing}{ENDINGS[kind]}" for area, thing in product(AREAS, PRODUCTS[platform])]
    name = str(rng.choice([name for name in names if name not in taken]))
    taken.add(name)
    points = round(float(rng.lognormal(5.45 if kind == "New product" else 4.85, 0.68)))
    integrations = int(rng.poisson((4 if kind == "Integration" else 1.6) * (points / 150) ** 0.3))
    regulated = rng.random() < 0.22
    expected = 8.2 * points**1.02 * TYPES[kind] * PLATFORMS[platform] * 1.055**integrations
    expected *= 0.965 ** ((start - FIRST_START).days / 365.25)
    overlooked = EXPERIENCE[experience] * CLARITY[clarity] * (1.2 if regulated else 1)
    luck = 0.21 * rng.standard_t(7)
    effort = expected * overlooked * np.exp(luck)
    # Teams sense part of what the columns do not record, make too little of the rest, and are optimistic.
    estimate = 0.86 * expected * overlooked**0.3 * np.exp(0.35 * luck + rng.normal(0, 0.27))
    months = 2.3 * (effort / 152) ** 0.36 * rng.lognormal(0, 0.17)
    done = (TODAY - start).days / 30.44 / months
    values = (
        name, kind, platform, points, integrations, experience, clarity, "Yes" if regulated else "No", start,
        round(estimate, -2 if estimate > 2000 else -1),
        round(months, 1) if done >= 1 else None,
        "Finished" if done >= 1 else "Running",
        round(effort * min(done, 1)),
    )  # fmt: skip
    return dict(zip(COLUMNS, values, strict=True))


def made_up_projects(seed: int = 7) -> list[dict[str, Any]]:
    rng, taken = np.random.default_rng(seed), set[str]()
    weeks = np.sort(rng.integers(0, (TODAY - FIRST_START).days // 7 - 2, COUNT))
    projects = [made_up_project(rng, FIRST_START + timedelta(weeks=int(week)), taken) for week in weeks]
    gaps = {"Integrations": 5, "Team experience": 4, "Requirements clarity": 7, "Team estimate (hours)": 9}
    for name, count in gaps.items():
        for row in rng.choice(COUNT * 2 // 3, count, replace=False):
            projects[row][name] = None
    cancelled = projects[COUNT // 2]
    cancelled |= {
        "Status": "Cancelled",
        "Duration (months)": None,
        "Effort (hours)": cancelled["Effort (hours)"] // 3,
    }
    return projects


def save(projects: list[dict[str, Any]], title: str, note: str, path: Path) -> None:
    workbook = writing.new_workbook()
    sheet = writing.add_sheet(workbook, "Made-up projects" if projects else "Projects")
    writing.put_table(sheet, list(COLUMNS), [list(project.values()) for project in projects], formats=FORMATS)
    writing.widen(sheet, 1, 32)
    for name, choices in LISTS.items():
        letter = sheet.cell(1, list(COLUMNS).index(name) + 1).coordinate[:-1]
        sheet.add_data_validation(DataValidation("list", f'"{choices}"', sqref=f"{letter}2:{letter}1000"))
    about = writing.add_sheet(workbook, "About")
    writing.put(about, 1, 1, title, font=writing.TITLE)
    writing.put(about, 2, 1, note)
    writing.put_table(about, ("Column", "What it holds"), COLUMNS.items(), top=4)
    writing.widen(about, 2, 100)
    writing.save_workbook(workbook, path)


if __name__ == "__main__":
    note = (
        "Every project here is made up, from a formula with random noise. Do not estimate real work from it."
    )
    save(made_up_projects(), "A made-up history for trying EffortDesk", note, bundled.SAMPLE)
    note = "Add a row for each project. Leave blank what you do not know. Change the columns freely."
    save([], "Your history of projects", note, bundled.TEMPLATE)
