"""An evolved formula for Excel: as one line to paste, or as a workbook that computes it from input cells."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from effortdesk.errors import EffortDeskError
from effortdesk.history.columns import Column, Kind
from effortdesk.methods.gp.expression import YES_NO, Expression, Input, Operation, needs_protection, written
from effortdesk.methods.gp.formula import Formula
from effortdesk.methods.gp.operators import ADD, DIVIDE, LN, LOG2, LOG10, MULTIPLY, POWER, SUBTRACT
from effortdesk.sheets import writing
from effortdesk.sheets.writing import put
from effortdesk.wording import recorded

# Each operator as it stands, and with the protection that `methods.gp.operators` gives it.
_TEMPLATES = {
    ADD: ("({0}+{1})",) * 2,
    SUBTRACT: ("({0}-{1})",) * 2,
    MULTIPLY: ("({0}*{1})",) * 2,
    DIVIDE: ("({0}/{1})", "({0}/IF({1}=0,1,{1}))"),
    # Spreadsheets disagree about 0^0, and take odd roots of negative numbers.
    POWER: ("({0}^{1})", "IFERROR(IF({1}=0,1,IF(AND({0}<0,{1}<>INT({1})),0,{0}^{1})),0)"),
    LN: ("LN({0})", "IFERROR(LN(ABS({0})),0)"),
    LOG2: ("LOG({0},2)", "IFERROR(LOG(ABS({0}),2),0)"),
    LOG10: ("LOG10({0})", "IFERROR(LOG10(ABS({0})),0)"),
}
_LONGEST_FORMULA = 8192
_ESTIMATE_ROW, _FIRST_INPUT_ROW = 4, 7
ESTIMATE_CELL = f"B{_ESTIMATE_ROW}"
_INPUT_FILL = PatternFill("solid", fgColor="FFF2CC")


def _number(value: float) -> str:
    text = repr(float(value)).removesuffix(".0").upper()
    return f"({text})" if value < 0 else text


def _choices(column: Column) -> tuple[str, ...]:
    return YES_NO if column.kind is Kind.YES_NO else column.levels


class _Line:
    """Translates a formula into one line, whose inputs are the cells of column B from `first_row` down."""

    def __init__(self, formula: Formula, first_row: int = 1) -> None:
        self.formula = formula
        self.columns = list(dict.fromkeys(each.column for each in formula.inputs))
        self.cells = {column: f"B{first_row + n}" for n, column in enumerate(self.columns)}

    def word(self, column: Column, level: int) -> str:
        """How the line names one of a column's choices."""
        return '"' + _choices(column)[level].replace('"', '""') + '"'

    def step(self, node: Expression, text: str) -> str:
        """How the line refers to a value that it may need more than once."""
        if len(text) > _LONGEST_FORMULA:
            raise EffortDeskError(
                "This formula is too long for one Excel cell. Save it as a workbook instead."
            )
        return text

    def estimate(self) -> str:
        low, typical, high = map(_number, (self.formula.low, self.formula.typical, self.formula.high))
        return f"=IFERROR(MEDIAN({low},{self._node(self.formula.expression)},{high}),{typical})"

    def _node(self, node: Expression) -> str:
        if isinstance(node, Input):
            return self.step(node, self._input(node))
        if not isinstance(node, Operation):
            return _number(node)
        parts = list(map(self._node, node.arguments))
        may_overflow = node.symbol == POWER and not isinstance(node.arguments[1], float)
        if not needs_protection(node):
            text = _TEMPLATES[node.symbol][0].format(*parts)
            return f"IFERROR({text},0)" if may_overflow else text
        template = _TEMPLATES[node.symbol][1]
        for n, argument in enumerate(node.arguments):
            if isinstance(argument, Operation) and template.count(f"{{{n}}}") > 1:
                parts[n] = self.step(argument, parts[n])
        return template.format(*parts)

    def _input(self, node: Input) -> str:
        cell, typical = self.cells[node.column], self._node(node.stand_in or node.typical)
        if node.level is not None:
            return f'IF({cell}="",{typical},IF({cell}&""={self.word(node.column, node.level)},1,0))'
        if node.scale:
            tests = [f'{cell}&""={self.word(node.column, n)}' for n in range(len(node.scale))]
            known, value = (
                f"OR({','.join(tests)})",
                "+".join(f"({test})*{n}" for n, test in enumerate(tests) if n),
            )
        elif node.column.kind is Kind.DATE:
            known, value = f"ISNUMBER({cell})", f"1970+({cell}-DATE(1970,1,1))/365.25"
        else:
            known, value = f"ISNUMBER({cell})", cell
        if math.isfinite(node.low):
            value = f"MEDIAN({_number(node.low)},{value},{_number(node.high)})"
        return f"IF({known},{value},{typical})"


def excel_line(formula: Formula) -> tuple[str, dict[str, str]]:
    """The formula as text for one cell of an English Excel, and the cell that each input goes in."""
    line = _Line(formula)
    return line.step(formula.expression, line.estimate()), {c.name: cell for c, cell in line.cells.items()}


class _Book(_Line):
    """Gives each step a cell, and keeps users' words in cells of their own, out of every formula."""

    def __init__(self, formula: Formula) -> None:
        super().__init__(formula, _FIRST_INPUT_ROW)
        self.steps: dict[Expression, tuple[str, str]] = {}

    def choices(self, column: Column, level: int) -> str:
        return f"${get_column_letter(self.columns.index(column) + 1)}${level + 2}"

    def word(self, column: Column, level: int) -> str:
        return f"Choices!{self.choices(column, level)}"

    def step(self, node: Expression, text: str) -> str:
        return self.steps.setdefault(node, (f"Working!B{len(self.steps) + 2}", text))[0]


def formula_workbook(formula: Formula, project: Mapping[str, Any] | None = None) -> Workbook:
    """`project` fills the input cells, with a value for each column that is known. A date may be ISO text."""
    book, workbook = _Book(formula), writing.new_workbook()
    sheet, working, choices = (
        writing.add_sheet(workbook, name) for name in ("Formula", "Working", "Choices")
    )
    book.cells = {column: f"Formula!{cell}" for column, cell in book.cells.items()}

    put(sheet, 1, 1, "Effort formula", font=writing.TITLE)
    put(sheet, 2, 1, str(formula)).alignment = writing.WRAPPED
    sheet.merge_cells("A2:C2")
    sheet.row_dimensions[2].height = 15 * (2 + len(str(formula)) // 80)
    put(sheet, _ESTIMATE_ROW, 1, formula.subject, font=writing.BOLD)
    digits = writing.WHOLE if formula.typical >= 100 else writing.DECIMAL
    put(sheet, _ESTIMATE_ROW, 2, None, digits, writing.BOLD).value = book.estimate()

    rows = [(column.name, _shown(project or {}, column), _hint(formula, column)) for column in book.columns]
    free = writing.put_table(
        sheet, ("Input", "Your project", "What to enter"), rows, top=_FIRST_INPUT_ROW - 1
    )
    for j, width in enumerate((28, 20, 48), 1):
        writing.widen(sheet, j, width)
    for n, column in enumerate(book.columns):
        cell = sheet.cell(_FIRST_INPUT_ROW + n, 2)
        cell.fill = _INPUT_FILL
        if words := _choices(column):
            for row, word in enumerate((column.name, *words), 1):
                put(choices, row, n + 1, word, font=writing.BOLD if row == 1 else None)
            cell.number_format = "@"
            listed = f"{book.word(column, 0)}:{book.choices(column, len(words) - 1)}"
            rule = DataValidation(
                "list", listed, allow_blank=True, showErrorMessage=column.kind is not Kind.CATEGORY
            )
        else:
            # Text in a number's cell would otherwise count silently as unknown.
            rule = DataValidation(
                "custom", f"ISNUMBER({cell.coordinate})", allow_blank=True, showErrorMessage=True
            )
        rule.add(cell.coordinate)
        sheet.add_data_validation(rule)
    for row, note in enumerate(formula.notes, free + 1):
        put(sheet, row, 1, note)

    writing.put_table(working, ("Step", "Value"), [(written(node), None) for node in book.steps])
    for row, (_, text) in enumerate(book.steps.values(), 2):
        working.cell(row, 2, f"={text}")
    writing.fit_to_page(workbook)
    return workbook


def _shown(project: Mapping[str, Any], column: Column) -> Any:
    value = project.get(column.name)
    if value is not None and column.kind is Kind.DATE:
        return pd.Timestamp(value)
    return YES_NO[bool(value)] if value is not None and column.kind is Kind.YES_NO else value


def _hint(formula: Formula, column: Column) -> str:
    if _choices(column):
        return "Choose from the list, or leave empty if unknown"
    if column.kind is Kind.DATE:
        return "A date, or empty if unknown"
    first = next(each for each in formula.inputs if each.column == column)
    typical = written(first.stand_in) if first.stand_in else recorded(first.typical)
    return f"A number{f' of {column.unit}' if column.unit else ''}, or empty for {typical}"


def save_formula(formula: Formula, path: str | Path, project: Mapping[str, Any] | None = None) -> None:
    writing.save_workbook(formula_workbook(formula, project), path)
