"""What each rewrite is worth: its edits in a plain build, and what they save in one with a profile.

Each edit is credited with what it saves when it is made, so one that only prepares another shows
a loss.
"""
import os
from statistics import mean

from bench.measure import CYCLES, EXECUTED, Measurer
from bench.programs import Program
from bench.remarks import Worth
from bench.sides import Cpu, Side
from bench.tables import markdown, plain_and_profiled
from harness.compilers import output_of

COLUMNS = ("programs", "edits", "executed, %", "cycles, %")


def rewrite_names(side: Side) -> list[str]:
    asking = ["-fplugin-arg-isaopt-help", "-fsyntax-only", "-xc", os.devnull]
    lines = (line.split() for line in output_of(*side.command(), *asking).splitlines())
    return sorted(words[0] for words in lines if len(words) == 1 and "." in words[0].strip("."))


def cells_for(measurer: Measurer, programs: list[Program], cpu: Cpu) -> dict[str, list[str]]:
    plain, profiled = plain_and_profiled(cpu)
    made = [measurer.worth(program, plain.side) for program in programs]
    saved = [measurer.worth(program, profiled.side) for program in programs]
    executed, cycles = (
        [measurer.figure(measure, program, profiled.baseline) for program in programs]
        for measure in (EXECUTED, CYCLES)
    )

    def percent(parts: list[int], wholes: list[float]) -> str:
        shares = (100 * part / whole for part, whole in zip(parts, wholes, strict=True))
        return f"{mean(shares):.3f}" if any(parts) else "0"

    def cells(rewrite: str) -> list[str]:
        edits = [each[rewrite].edits for each in made if rewrite in each]
        savings = [each.get(rewrite, Worth()) for each in saved]
        return [
            str(len(edits)),
            str(sum(edits)),
            percent([each.instructions for each in savings], executed),
            percent([each.cycles for each in savings], cycles),
        ]

    return {rewrite: cells(rewrite) for rewrite in rewrite_names(plain.side)}


def worth_table(measurer: Measurer, programs: list[Program], cpus: list[Cpu]) -> str:
    by_cpu = [cells_for(measurer, programs, cpu) for cpu in cpus]
    header = ["Rewrite", *(f"{cpu.name} {column}" for cpu in cpus for column in COLUMNS)]
    rows = [[name, *(cell for cells in by_cpu for cell in cells[name])] for name in by_cpu[0]]
    return markdown(header, rows)
