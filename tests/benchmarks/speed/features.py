"""Each feature through the API, the command line and the window, at each size."""

import subprocess
import sys
from dataclasses import replace

import pandas as pd

import effortdesk
from effortdesk.estimate.project import NewProject
from effortdesk.workspace.storage import save_workspace
from tests.benchmarks.speed import histories
from tests.benchmarks.speed.driver import Driver
from tests.benchmarks.speed.histories import NEW_PROJECT
from tests.benchmarks.speed.timing import lasting, print_row, seconds, start_table
from tests.gui.user import import_file, press, save_report, settle

FEATURES = (
    "Import",
    "Estimate, with its track record",
    "Plan and what-if",
    "100 projects at once",
    "Second opinions",
    "PDF report",
    "Excel report",
    "Compare methods",
    "Save the workspace",
    "Open the workspace",
)
PLAN = {"rate": 90, "budget": 400_000, "risks": [("Late API", 0.3, 400)]}


def through_the_api(book, candidates, stored):
    history = effortdesk.read_history(book)
    model = effortdesk.fit(history)
    estimate = model.estimate(NEW_PROJECT)
    model.backtest()
    jobs = (
        lambda: effortdesk.read_history(book),
        lambda: (
            again := effortdesk.fit(history),
            again.estimate(NEW_PROJECT).quantile(0.8),
            again.track_record,
        ),
        lambda: (
            plan := estimate.plan(**PLAN),
            plan.budget,
            plan.price,
            plan.schedule,
            plan.tornado,
            plan.scope,
        ),
        lambda: model.portfolio(effortdesk.read_projects(candidates, history)),
        lambda: effortdesk.second_opinions(estimate),
        lambda: effortdesk.save_report(estimate, book.with_name("api.pdf")),
        lambda: effortdesk.save_report(estimate, book.with_name("api.xlsx")),
        lambda: effortdesk.compare(history),
        lambda: save_workspace(effortdesk.load_workspace(stored), stored),
        lambda: effortdesk.load_workspace(stored),
    )
    return [lasting(seconds(job, 1)) for job in jobs]


def through_the_command_line(book, candidates, stored):
    estimate = ["estimate", book, *(f"--set={name}={value}" for name, value in NEW_PROJECT.items())]
    commands = (
        ["inspect", book],
        estimate,
        [*estimate, "--rate=90", "--budget=400000", "--risk=Late API=30%:400", "--what-if"],
        ["estimate", book, "--projects", candidates],
        [*estimate, "--second-opinions"],
        [*estimate, "--report", book.with_name("cli.pdf")],
        [*estimate, "--report", book.with_name("cli.xlsx")],
        ["compare", book],
        None,
        ["inspect", stored],
    )

    def run(words):
        return lambda: subprocess.run(
            [sys.executable, "-m", "effortdesk", *words], check=True, capture_output=True
        )

    return [lasting(seconds(run(words), 1)) if words else "" for words in commands]


def through_the_window(driver, book, candidates, stored):
    window, answers = driver.window, driver.answers

    def view(tab, page):
        """Two clicks, as a user makes them."""
        driver.wait(0.01)
        tabs = window.workbench.tabs.open(tab).tabs
        driver.wait(0.01)
        return tabs.open(page)

    def estimate():
        window.desk.edit("", project=NewProject.typed(NEW_PROJECT, window.desk.workspace.history))
        window.desk.run()

    def plan():
        window.desk.edit("", plan=replace(window.desk.workspace.plan, **PLAN))
        view("Plan", "What if")

    def many():
        answers.give("file_to_open", candidates)
        press(view("Plan", "Many projects"), "Open a sheet")

    def save():
        answers.give("file_to_save", stored)
        window.files.save_as()

    driver.forget_changes()
    jobs = (
        lambda: import_file(driver, window, answers, book, wait=False),
        estimate,
        plan,
        many,
        lambda: view("Estimate", "Second opinions"),
        lambda: save_report(driver, window, answers, book.with_name("window.pdf")),
        lambda: save_report(driver, window, answers, book.with_name("window.xlsx")),
        lambda: press(view("Compare methods", "Accuracy"), "Compare"),
        save,
        lambda: window.files.open_path(stored),
    )
    results = []
    for feature, job in zip(FEATURES, jobs, strict=True):

        def whole(job=job, feature=feature):
            before = window.desk and window.desk.document
            job()
            if feature in ("Import", "Open the workspace"):
                driver.waitUntil(lambda: window.desk and window.desk.document is not before)
            else:
                settle(driver, window)

        results.append([lasting(span) for span in driver.watch(whole)])
        settle(driver, window)
    view("Estimate", "Similar projects")
    return results


if __name__ == "__main__":
    driver = Driver()
    for count in map(int, sys.argv[1:] or histories.SIZES):
        files = [driver.folder / name for name in ("history.xlsx", "new.xlsx", "bids.effortdesk")]
        histories.sheet(count).to_excel(files[0], index=False)
        pd.DataFrame([NEW_PROJECT | {"Function points": 100 + n} for n in range(100)]).to_excel(
            files[1], index=False
        )
        in_window = through_the_window(driver, *files)
        start_table(f"{count:,} projects", "API", "Command line", "Window", "Longest stall")
        for row in zip(
            FEATURES, through_the_api(*files), through_the_command_line(*files), in_window, strict=True
        ):
            print_row(*row[:3], *row[3])
    driver.close()
