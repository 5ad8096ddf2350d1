import base64
import io
import os
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import openpyxl
import pypdf
import pytest
from PySide6.QtGui import QColor, QImage

from effortdesk.charts.palette import LIGHT
from effortdesk.charts.picture import picture_of
from effortdesk.errors import Cancelled, EffortDeskError
from effortdesk.estimate import opinions
from effortdesk.estimate.display import Shown
from effortdesk.estimate.model import fit
from effortdesk.estimate.plan import Adjustment, FixedCost, Plan, Risk, Scenario, StaffRole
from effortdesk.estimate.planning.decision import decide
from effortdesk.history.columns import Column, Kind, Role
from effortdesk.methods.cocomo.blank import blank_history
from effortdesk.progress import UNWATCHED, Monitor
from effortdesk.report.blocks import Callout, Table
from effortdesk.report.cells import shortened
from effortdesk.report.content import compose
from effortdesk.report.ink import Words
from effortdesk.report.pages import PAPER_SIZES, lay_out
from effortdesk.report.pdf import page_images
from effortdesk.report.saving import save_report
from effortdesk.report.typesetting import WIDTH, Typesetter
from effortdesk.report.workbook import _BODY, _lines
from effortdesk.workspace.fingerprint import fingerprint
from effortdesk.workspace.report_options import SECTIONS, ReportOptions
from tests.made_up import made_up_history
from tests.planned import with_unit

pytestmark = pytest.mark.usefixtures("qapp")
ENDINGS = pytest.mark.parametrize("ending", ["pdf", "html", "xlsx"])
PLAN = Plan(
    currency="$",
    roles=(StaffRole("Developer", 0.7, 61.37, 97.0), StaffRole("Tester", 0.3, 47.19, 80.0)),
    fixed_costs=(FixedCost("Secret licences", 7777),),
    margin=0.23,
    start="2030-03-04",
    adjustments=(Adjustment("Secret migration", 300),),
    risks=(Risk("Secret risk", 0.3, 250),),
    scenarios=(Scenario("Secret scenario", {"Size": 200}),),
)
WORDS = ReportOptions(
    company="Northwind",
    purpose="Secret purpose",
    scope="A portal",
    assumptions="API ready",
    exclusions="Hosting",
)


@pytest.fixture(autouse=True)
def _quick_cross_checks(monkeypatch):
    monkeypatch.setattr(opinions, "_KINDS", (("gra",),))


@pytest.fixture(scope="module")
def estimate():
    history = made_up_history(30)
    own = Column("Own guess", Kind.NUMBER, Role.OWN_ESTIMATE, "hours")
    frame = history.frame.assign(**{own.name: (history.frame["Size"] * 7).round(-2) + 100})
    model = fit(replace(history, frame=frame, columns=(*history.columns, own)))
    values = {"Size": 300, "Type": "Web", "Complexity": "High", "Own guess": 2345}
    return model.without({"Made-up 7": "The team changed halfway"}).estimate(values, name="Claims portal")


def text_of(path):
    """What a reader sees, with white space evened out."""
    if path.suffix == ".pdf":
        text = " ".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    elif path.suffix == ".html":
        text = unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", path.read_text("utf-8"), flags=re.S))
    else:
        sheets = openpyxl.load_workbook(path).worksheets
        text = " ".join(
            str(cell) for sheet in sheets for row in sheet.values for cell in row if cell is not None
        )
    return " ".join(text.split())


def all_of(path):
    """The text, and whatever else is in the file."""
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as archive:
            return " ".join(archive.read(name).decode("utf-8", "ignore") for name in archive.namelist())
    if path.suffix == ".pdf":
        return f"{text_of(path)} {pypdf.PdfReader(path).metadata} {path.read_bytes().decode('latin-1')}"
    return re.sub("<style>.*?</style>", "", path.read_text("utf-8"), flags=re.S)


def saved(estimate, path, *more):
    save_report(estimate, path, *more)
    return path


@ENDINGS
def test_every_format_holds_the_whole_basis_of_estimate(estimate, tmp_path, ending):
    text = text_of(saved(estimate, tmp_path / f"report.{ending}", PLAN, WORDS))
    history = estimate.model.history
    expected = [
        *SECTIONS.values(),
        *estimate.analogues["name"][:5],
        *("Claims portal", "Northwind", "Secret purpose", "API ready", "Hosting", "Secret scenario"),
        "Made-up 7 The team changed halfway",
        f"Without it, the model says {Shown.of(history).amount(estimate.without_own_estimate.effort)}",
        "Grey relational analysis",
        fingerprint(history),
    ]
    assert [words for words in expected if words not in text] == []


def test_page_one_is_the_summary_and_every_page_is_numbered(estimate, tmp_path):
    options = replace(WORDS, paper="letter")
    pages = pypdf.PdfReader(saved(estimate, tmp_path / "report.pdf", PLAN, options)).pages
    texts, decision = [" ".join(page.extract_text().split()) for page in pages], decide(estimate, PLAN)
    for figure in (
        decision.shown.number(decision.budget.median),
        decision.money(decision.budget.cost),
        "months",
    ):
        assert figure in texts[0]
    assert "Why this figure" in texts[0]
    assert "Secret purpose" in texts[1]
    assert all(f"Page {n} of {len(pages)}" in text for n, text in enumerate(texts, 1))
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (612, 792)
    assert "Chance of staying within" in texts[0]
    assert not any("/Image" in str(page["/Resources"].get("/XObject")) for page in pages)


def test_a_chart_is_painted_in_light_colours_and_stays_within_the_margins(estimate):
    report = compose(estimate, PLAN, ReportOptions(sections=("drivers",)))
    pictures = {figure: picture_of(figure.chart, figure.height) for figure in report.figures}
    page = page_images(report, pictures, 794, UNWATCHED)[1]
    colours = {(x, page.pixelColor(x, y).name()) for x in range(0, 794, 4) for y in range(0, 500, 4)}
    assert LIGHT.highlight in {colour for _, colour in colours}
    assert {colour for x, colour in colours if not 64 <= x <= 730} == {"#ffffff"}


def test_the_workbook_has_real_numbers_and_native_charts(estimate, tmp_path):
    path = saved(estimate, tmp_path / "report.xlsx", replace(PLAN, effort_unit="person-days"))
    rows = {row[0].value: row[1] for row in openpyxl.load_workbook(path)["Summary"].iter_rows()}
    budget = decide(estimate, PLAN).budget
    assert rows["Estimate (person-days)"].value == pytest.approx(budget.median / 8)
    assert (rows["Budget"].value, rows["Budget"].number_format) == (pytest.approx(budget.cost), '"$"#,##0')
    with zipfile.ZipFile(path) as archive:
        charts = [archive.read(name) for name in archive.namelist() if name.startswith("xl/charts/chart")]
    assert len(charts) == 8
    assert all(b"'Chart data'!" in chart for chart in charts)


def test_advice_goes_to_the_author_and_stays_out_of_the_report():
    bare = fit(with_unit(made_up_history(12), "Effort", None)).estimate({"Size": 300})
    report = compose(bare, Plan(rate=80, budget=5000, deadline=6), ReportOptions(), wait=False)
    assert "unit of time" in report.warning
    assert "unit of time" not in repr([report.summary, report.sections])


@pytest.mark.parametrize(("share", "flagged"), [(0.6, True), (0.9, False)])
def test_page_one_flags_only_a_budget_that_is_in_doubt(estimate, share, flagged):
    plan = Plan(effort_budget=estimate.quantile(share))
    last = compose(estimate, plan, ReportOptions(sections=())).summary[-1]
    assert "The chance of staying within" in last.text
    assert isinstance(last, Callout) is flagged


def test_the_workbook_draws_steps_as_steps(estimate, tmp_path):
    save_report(estimate, tmp_path / "steps.xlsx", PLAN, ReportOptions(sections=("schedule",)))
    with zipfile.ZipFile(tmp_path / "steps.xlsx") as book:
        charts = "".join(book.read(name).decode() for name in book.namelist() if "/charts/" in name)
    assert set(re.findall(r'smooth val="(.)"', charts)) == {"0"}


def test_only_the_chosen_sections_are_printed(estimate, tmp_path):
    path = saved(estimate, tmp_path / "report.xlsx", PLAN, ReportOptions(sections=["limits", "inputs"]))
    assert openpyxl.load_workbook(path).sheetnames == ["Summary", "Inputs", "Limits", "Chart data"]


@ENDINGS
def test_a_clients_file_holds_only_scope_assumptions_price_and_dates(estimate, tmp_path, ending):
    path = saved(estimate, tmp_path / f"client.{ending}", PLAN, replace(WORDS, for_client=True))
    decision, text = decide(estimate, PLAN), text_of(path)
    price = f"{decision.price.amount:.0f}" if ending == "xlsx" else decision.money(decision.price.amount)
    end = decision.schedule.planned.end
    end = str(end) if ending == "xlsx" else f"{end.day} {end:%b %Y}"
    for words in ("A portal", "API ready", "Hosting", price, end):
        assert words in text
    secrets = ["Made-up", "Secret", "Developer", "61.37", "47.19", "Own guess", "halfway", "eserve", "hours"]
    assert [secret for secret in secrets if secret in all_of(path)] == []
    assert not re.search("margin|cost|confidence|%", text, re.I)
    if ending == "xlsx":
        numbers = [
            c for s in openpyxl.load_workbook(path) for r in s.values for c in r if isinstance(c, int | float)
        ]
        assert [number for number in numbers if number > 24] == [decision.price.amount, 300]


def test_a_clients_workbook_is_one_sheet_with_the_durations_of_the_pdf(estimate, tmp_path):
    options = ReportOptions.client()
    (sheet,) = openpyxl.load_workbook(saved(estimate, tmp_path / "a.xlsx", PLAN, options))
    units = ((c.value, re.search("months|weeks", c.number_format)) for row in sheet.iter_rows() for c in row)
    printed = re.findall(
        r"[\d.]+ (?:months|weeks)", text_of(saved(estimate, tmp_path / "a.pdf", PLAN, options))
    )
    assert [f"{value:g} {unit[0]}" for value, unit in units if unit] == printed
    assert len(printed) == 6
    assert len({words.split()[1] for words in printed[1:]}) == 1


@pytest.mark.parametrize("unit", ["hours", "person-days", "€", None])
def test_a_client_sees_no_size_that_may_be_effort_or_cost(tmp_path, unit):
    sized = fit(with_unit(made_up_history(12), "Size", unit), "atlm").estimate({"Size": 317})
    assert "317" not in text_of(saved(sized, tmp_path / "client.html", PLAN, ReportOptions.client()))


def test_nobody_signs_a_page_with_nothing_else_on_it(estimate):
    for count in range(22):
        report = compose(estimate, PLAN, ReportOptions.client(scope="A line\n" * count))
        last = [ink.text for ink in lay_out(report, {}, UNWATCHED)[-1] if isinstance(ink, Words)]
        assert {"Acceptance", "Integration and test"} <= set(last)


def test_a_chart_s_text_can_be_copied_whole(estimate, tmp_path):
    text = text_of(saved(estimate, tmp_path / "a.pdf", PLAN, ReportOptions(sections=())))
    assert "Cost ($)" in text
    assert not re.search("[\x00\ue000-\uf8ff\ufb00-\ufb06]", text)


def test_a_history_in_money_is_reported_as_cost_with_the_fixed_costs_in_every_total():
    costed = fit(with_unit(made_up_history(20), "Effort", "€"), "atlm").estimate({"Size": 300})
    report = compose(costed, Plan(fixed_costs=5000), ReportOptions(), wait=False)
    middle, ends, budget = (tile.values for tile in report.summary[0].tiles)
    totals = [costed.quantile(level) + 5000 for level in (0.5, 0.1, 0.9, 0.8)]
    assert [cell.value for cell in (*middle, *ends, *budget)] == pytest.approx(totals)
    assert report.kind == "Cost estimate"
    assert "Effort (€)" not in repr([b for s in report.sections for b in s.blocks if isinstance(b, Table)])


def test_no_table_has_an_empty_column_or_an_error_that_too_few_projects_cannot_tell():
    report = compose(fit(made_up_history(6)).estimate({"Size": 3}), Plan(rate=80), ReportOptions())
    tables = [block for section in report.sections for block in section.blocks if isinstance(block, Table)]
    assert all(any(column) for table in tables for column in zip(*table.rows, strict=True))
    assert "Cross-checks" in [section.title for section in report.sections]
    assert not any("Typical error" in table.headings for table in tables)


def test_a_workbooks_row_is_tall_enough_for_words_that_wrap():
    assert _lines("Electronic document management ministry", 17, _BODY) == 4


def test_long_names_that_differ_at_their_end_stay_different():
    assert shortened("Migration " * 9 + "phase 1") != shortened("Migration " * 9 + "phase 2")


def test_a_client_is_never_quoted_the_bare_cost(estimate, tmp_path):
    plan = Plan(rate=80)
    text = text_of(saved(estimate, tmp_path / "client.html", plan, ReportOptions.client()))
    assert "To be agreed" in text
    assert not re.search(r"\d,\d{3}", text)
    assert "no price" in compose(estimate, plan, ReportOptions.client()).warning


@ENDINGS
def test_users_text_stays_text(tmp_path, ending):
    marked_up, history = "=1+1<script>R&D</script>", made_up_history(12)
    frame = history.frame.assign(Project=history.frame["Project"] + marked_up + "\x07\ufffe")
    frame["Type"] = frame["Type"].replace("Web", "<i>\x01&")
    model = fit(replace(history, frame=frame), "analogy")
    estimate = model.estimate({"Size": 300, "Type": "<i>\x01&"}, name=f"{marked_up} Проект\x00")
    plan = Plan(rate=50, currency='"<b>', scenarios=(Scenario("</text>\x02]]>", {"Size": 100}),))
    path = saved(
        estimate, tmp_path / f"report.{ending}", plan, ReportOptions(company=marked_up, scope=marked_up)
    )
    assert f"{marked_up} Проект" in text_of(path)
    if ending == "html":
        page = path.read_text("utf-8")
        assert not re.search("<(polyline|path) [^>]*non-scaling-stroke", page)
        assert not re.search(r"<script|<i>|(src|href)=\"(?!#|data:)", page)
        assert all(ElementTree.fromstring(svg) is not None for svg in re.findall("<svg.*?</svg>", page, re.S))
    if ending == "xlsx":
        assert "<f>" not in "".join(re.findall("<sheetData>.*?</sheetData>", all_of(path), re.S))
        with zipfile.ZipFile(path) as archive:
            assert all(ElementTree.fromstring(archive.read(name)) is not None for name in archive.namelist())


def test_long_text_stays_on_the_page_and_a_long_table_repeats_its_headings(estimate):
    plan = Plan(
        risks=[
            Risk(f"Risk {n} " + "unbroken" * 30 * (n == 3) + "very long " * 900 * (n == 5)) for n in range(70)
        ]
    )
    named = estimate.changed(replace(estimate.project, name="Long name 😀 " * 60))
    report = compose(named, plan, ReportOptions(company="Firm " * 80, sections=("budget",)))
    pages = lay_out(
        report, {figure: picture_of(figure.chart, figure.height) for figure in report.figures}, UNWATCHED
    )
    setter, words = Typesetter({}), [[ink for ink in page if isinstance(ink, Words)] for page in pages]
    for page in words:
        assert all(-1 <= w.x <= WIDTH + 4 - setter.width(w.text, w.style) for w in page)
        assert all(0 < w.y < PAPER_SIZES["A4"][1] - 40 for w in page)
    texts = [" ".join(w.text for w in page) for page in words]
    assert sum(text.count("very") for text in texts) == 900
    with_risks = [text for text in texts if re.search(r"Risk \d|very", text)]
    assert len(with_risks) > 2
    assert all("Added to the model's figure" in text for text in with_risks)


@ENDINGS
def test_the_logo_is_embedded_without_its_metadata(estimate, tmp_path, ending):
    image = QImage(1200, 300, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.setText("Author", "Secret")
    image.save(str(tmp_path / "logo.png"))
    options = ReportOptions.client().with_logo(tmp_path / "logo.png")
    path = saved(estimate, tmp_path / f"report.{ending}", PLAN, options)
    if ending == "pdf":
        assert len(pypdf.PdfReader(path).pages[0]["/Resources"]["/XObject"]) == 1
        return
    if ending == "html":
        png = base64.b64decode(re.search('base64,([^"]*)', path.read_text("utf-8"))[1])
    else:
        png = zipfile.ZipFile(io.BytesIO(path.read_bytes())).read("xl/media/image1.png")
    assert QImage.fromData(png).pixelColor(5, 5) == QColor("red")
    assert b"Secret" not in png


@ENDINGS
@pytest.mark.parametrize("bare", ["no history", "three projects", "no size or unit"])
def test_the_barest_estimates_have_a_report(tmp_path, ending, bare):
    history = made_up_history(3 if bare == "three projects" else 9)
    if bare == "no history":
        history = blank_history()
    elif bare == "no size or unit":
        columns = [
            replace(c, unit=None, role=Role.IGNORED if c.name == "Size" else c.role) for c in history.columns
        ]
        history = replace(history, columns=tuple(columns))
    model = fit(history, "cocomo2" if bare == "no history" else "recommended")
    estimate = model.estimate({history.size: 20} if bare == "no history" else {})
    text = text_of(saved(estimate, tmp_path / f"report.{ending}"))
    assert Shown.of(history).number(estimate.effort) in text
    assert not re.search(r"\bnan\b|None", text)


def test_bad_requests_are_refused_before_any_work(estimate, tmp_path):
    steps = []
    for path, cause in (
        (tmp_path / "a.docx", r"\.pdf, \.html or \.xlsx"),
        (tmp_path / "no" / "a.pdf", "not exist"),
    ):
        with pytest.raises(EffortDeskError, match=cause):
            save_report(estimate, path, monitor=Monitor(steps.append))
    with pytest.raises(EffortDeskError, match="not a picture"):
        save_report(estimate, tmp_path / "a.pdf", PLAN, ReportOptions(logo="QUJD"), Monitor(steps.append))
    assert steps == []
    with pytest.raises(EffortDeskError, match='Did you mean "drivers"'):
        ReportOptions(sections=("driver",))
    with pytest.raises(EffortDeskError, match="A4, Letter"):
        ReportOptions(paper="A9")


def test_stopping_leaves_the_old_file(estimate, tmp_path):
    path = tmp_path / "report.pdf"
    path.write_bytes(b"old")
    with pytest.raises(Cancelled):
        save_report(estimate, path, monitor=Monitor(cancelled=lambda: True))
    assert path.read_bytes() == b"old"


def test_it_needs_no_display_and_no_application(tmp_path):
    script = (
        "import sys; from effortdesk import fit; from tests.made_up import made_up_history;"
        "from effortdesk.report.saving import *;"
        "estimate = fit(made_up_history(9), 'analogy').estimate({'Size': 100});"
        "save_report(estimate, sys.argv[1], options=ReportOptions(sections=['drivers']))"
    )
    bare = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|QT_QPA", name)}
    ended = subprocess.run([sys.executable, "-c", script, tmp_path / "a.pdf"], env=bare, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert "From a typical project" in text_of(tmp_path / "a.pdf")
