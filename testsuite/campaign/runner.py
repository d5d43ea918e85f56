"""Runs one campaign for one compiler, with a progress line and a summary."""
import itertools
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from campaign.case import Recipe
from campaign.failure import investigate
from campaign.journal import Entry, Journal
from campaign.trial import Judge, Verdict
from harness.compilers import digest

# Another generator gives other cases under the same names.
OWN_FILES = sorted(path for kind in ("*.py", "*.h") for path in Path(__file__).parent.rglob(kind))
SHOWN_COMPLAINTS = 4


class Runner:
    def __init__(self, campaign: str, judge: Judge, results: Path, reductions: int) -> None:
        """Only the first few failures are cut down, since that takes a hundred builds."""
        self.reductions = reductions
        self.judge = judge
        self.title = f"{campaign} on {judge.compiler.name}"
        self.folder = results / campaign / judge.compiler.name
        code = [path.read_bytes() for path in (judge.compiler.plugin, *OWN_FILES)]
        plugin = digest(*code, *judge.plugin_arguments)
        self.journal = Journal(self.folder / f"{plugin}.jsonl")
        self.failure_numbers = itertools.count()

    def try_case(self, recipe: Recipe) -> Entry:
        name, make = recipe
        case = make()
        verdict, outcome = self.judge.verdict(case)
        note = ""
        if verdict.failed and next(self.failure_numbers) < self.reductions:
            note = investigate(
                self.judge, case, verdict, outcome, self.folder / re.sub(r"[^\w.+-]", "_", name)
            )
        if verdict != Verdict.SAME or outcome.set_aside:
            details = [" ".join(case.flags), *outcome.complaints()[:SHOWN_COMPLAINTS]]
            note += "".join(f"\n  {line}" for line in details)
        firings = dict(Counter(rewrite for rewrite, _ in outcome.edits))
        entry = Entry(name, verdict.value, case.units, firings, note, outcome.set_aside)
        self.journal.append(entry)
        return entry

    def run(self, recipes: list[Recipe], jobs: int) -> list[Entry]:
        known = self.journal.entries()
        entries = [known[name] for name, _ in recipes if name in known]
        pending = [recipe for recipe in recipes if recipe[0] not in known]
        interval, ending = (0.5, "\r") if sys.stderr.isatty() else (60, "\n")
        shown = time.monotonic()
        with ThreadPoolExecutor(jobs) as pool:
            for entry in pool.map(self.try_case, pending):
                entries.append(entry)
                if time.monotonic() - shown > interval:
                    shown = time.monotonic()
                    failed = sum(Verdict(entry.verdict).failed for entry in entries)
                    progress = f"{self.title}: {len(entries)} of {len(recipes)}, {failed} failed"
                    print(progress, end=ending, file=sys.stderr, flush=True)
        return entries

    def summarise(self, entries: list[Entry], unit: str) -> bool:
        """Says whether the campaign passed. One that compared nothing did not."""
        units: Counter[Verdict] = Counter()
        for entry in entries:
            units[Verdict(entry.verdict)] += entry.units - entry.set_aside
            units[Verdict.UNUSABLE] += entry.set_aside
        failures = [entry for entry in entries if Verdict(entry.verdict).failed]
        for entry in failures:
            print(f"{self.title}: {entry.name}: {entry.verdict}: {entry.note}".rstrip(": "))
        print(
            f"{self.title}: {units[Verdict.SAME]} {unit} agree, {len(failures)} programs fail,"
            f" {units[Verdict.UNUSABLE]} {unit} fail or run too long without the plugin",
            flush=True,
        )
        return not failures and units[Verdict.SAME] > 0


def print_firings(rewrites: list[str], entries_by_compiler: dict[str, list[Entry]]) -> None:
    columns: dict[str, Counter[str]] = {name: Counter() for name in entries_by_compiler}
    for name, entries in entries_by_compiler.items():
        for entry in entries:
            if entry.verdict == Verdict.SAME:
                columns[name].update(entry.firings)
    print(f"{'edits in programs that agree':36}" + "".join(f"{name:>26}" for name in columns))
    for rewrite in rewrites:
        print(f"{rewrite:36}" + "".join(f"{column[rewrite]:26}" for column in columns.values()))
    idle = [name for name in rewrites if not any(column[name] for column in columns.values())]
    print("never fired:", ", ".join(idle) or "none")
