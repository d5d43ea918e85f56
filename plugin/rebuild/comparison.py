"""Judges a package's two builds, and makes its row of the table."""
from dataclasses import dataclass, field
from pathlib import Path

from package_build import TIMED_OUT, Outcome
from reports import Totals, write_report
from suite_results import Results

SAME = "same"
COLUMNS = {
    **dict.fromkeys(["Package", "Version", "Target"], "---"),
    **dict.fromkeys(["Tests", "Pass", "With isaopt", "Edits", "Code bytes", "Ratio"], "--:"),
    "Verdict": "---",
}


@dataclass
class Row:
    package: str
    target: str
    verdict: str
    version: str = ""
    tests: tuple[str, str, str] = ("", "", "")
    lost_tests: list[str] = field(default_factory=list)
    totals: Totals | None = None

    def cells(self) -> list[str]:
        sizes = ["", "", ""]
        if self.totals:
            stock_bytes = self.totals.code_bytes + self.totals.bytes_saved
            ratio = f"{self.totals.code_bytes / stock_bytes:.4f}" if stock_bytes else ""
            sizes = [f"{self.totals.edits:,}", f"{stock_bytes:,}", ratio]
        return [self.package, self.version, self.target, *self.tests, *sizes, self.verdict]


def table_of(rows: list[Row]) -> str:
    lines = [list(COLUMNS), list(COLUMNS.values()), *(row.cells() for row in rows)]
    table = ["| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines]
    lost = [f"    {row.package}, {row.target}: {name}" for row in rows for name in row.lost_tests]
    heading = ["", "Tests that pass only without the plugin:", ""] if lost else []
    return "\n".join([*table, *heading, *lost, ""])


def test_cells(before: Results, after: Results) -> tuple[str, str, str]:
    ran, passed = before.counts()
    if ran:
        return f"{ran:,}", f"{passed:,}", f"{after.counts()[1]:,}"
    if before.passed or before.others:
        return "by status", "no" if before.others else "yes", "no" if after.others else "yes"
    return "not counted", "", ""


def failure(status: int) -> str:
    return "times out" if status == TIMED_OUT else "fails"


def verdict(status: int, lost_tests: int, totals: Totals | None) -> str:
    if status != 0:
        return f"{failure(status).upper()} WITH ISAOPT; see isaopt/build.log"
    if lost_tests:
        return f"TESTS LOST: {lost_tests}; see isaopt/build.log"
    if not totals or not totals.functions:
        return "the plugin never ran on what is shipped"
    return f"{SAME}, but the checker refused {totals.refusals}" if totals.refusals else SAME


def compare(folder: Path, stock: Outcome, changed: Outcome | None) -> Row:
    row = Row(folder.name, folder.parent.name, "", stock.version)
    if not changed:
        row.verdict = f"{failure(stock.status)} without isaopt; see stock/build.log"
        return row
    before, after = stock.results(), changed.results()
    row.tests = test_cells(before, after)
    if changed.status == 0:
        row.lost_tests = before.lost_in(after)
        row.totals = write_report([folder], folder)
    row.verdict = verdict(changed.status, len(row.lost_tests), row.totals)
    return row
