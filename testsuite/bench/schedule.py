"""Scores the scheduler on every CPU that has a model: by GCC's own pipeline description, and by
llvm-mca on single-block loops in steady state. Also counts the instructions that find a record."""
import argparse
import bisect
import itertools
import os
import re
import struct
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass, replace
from functools import cache
from pathlib import Path
from statistics import geometric_mean

from bench.build import build
from bench.mca import is_branch, modelled_cycles, steady_cycles
from bench.profile import PADDING, Block, disassemble, profile
from bench.programs import PROGRAMS, Program
from bench.sides import CPUS, Cpu, Side
from bench.tables import markdown
from campaign.cache import Cache
from harness.compilers import Compiler, configured_compilers, digest, output_of

MCA_CPUS = [
    Cpu("pwr7", "powerpc64le", "-mtune=power7"),
    *(Cpu(name, "s390x", f"-march={name}") for name in ("zEC12", "z13", "z15")),
    *CPUS,
]
ITINERARY_CPUS = [
    Cpu(name, "powerpc", f"-mtune={name}")
    for name in "750 7400 7450 970 440 a2 8548 e500mc e5500".split()
]
METHOD = "schedule-4"  # Changes with the way that anything is measured.
LEAST_TRIPS = 1000  # In the whole run, for a loop to count as hot.
COLUMNS = {
    "executed": "Executed",
    "cycles": "Cycles by GCC's description",
    "block_cycles": "Blocks by llvm-mca",
    "loop_cycles": "Loops by llvm-mca",
}
SHARES = {"own_identified": "Identified", "identified": "With stubs and libgcc"}


@dataclass(frozen=True)
class Note:
    """What judge.cc says of one insn."""

    first: int  # The indices of its first and last instructions in the disassembly.
    last: int
    cycles: int
    records: list[str]


@dataclass(frozen=True)
class Score:
    output: str
    executed: int
    cycles: int
    block_cycles: float
    loop_cycles: float
    identified: float
    own_identified: float


def judge_of(compiler: Compiler) -> Path:
    return compiler.plugin.with_name("judge.so")


def read_notes(binary: Path, compiler: Compiler, addresses: list[int]) -> list[Note]:
    section = binary.with_name("notes")
    objcopy = output_of(compiler.driver, "-print-prog-name=objcopy")
    output_of(objcopy, f"--dump-section=.judge={section}", binary, os.devnull)
    pointer = struct.Struct({"powerpc64le": "<Q", "powerpc": ">I"}.get(compiler.architecture, ">Q"))
    notes = []
    for address, text in re.findall(
        rb"(.{%d})([^\0]*)\0" % pointer.size, section.read_bytes(), re.S
    ):
        length, cycles, *records = text.decode().split()
        end = pointer.unpack(address)[0]
        first, last = (bisect.bisect(addresses, at) - 1 for at in (end + 1 - int(length), end))
        notes.append(Note(first, last, int(cycles), records))
    return notes


@cache
def record_named(family: str, mnemonic: str) -> str:
    command = ["./isaopt", "show", "--isa", family, mnemonic]
    shown = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    alias = re.match(r"\S+ is an alias of (\S+)", shown)
    return alias[1] if alias else mnemonic


def identified_share(notes: list[Note], code: list[str], runs: Counter[int], family: str) -> float:
    """Of the executed instructions, the padding that aligns labels apart."""
    found = {
        note.last - back: record
        for note in notes
        for back, record in enumerate(reversed(note.records))
    }
    counted = [at for at in runs if at in found or not PADDING.match(code[at])]
    right = [
        at
        for at in counted
        if found.get(at) == record_named(family, code[at].split()[0].rstrip("+-"))
    ]
    return sum(runs[at] for at in right) / sum(runs[at] for at in counted)


def hot_loops(code: dict[int, str], runs: Counter[int], cpu: Cpu) -> list[Block]:
    """Single blocks that jump to their own start. They are read from the code, since qemu's blocks
    also end at pages, and begin in front of a loop that is fallen into."""
    addresses, insns = list(code), tuple(code.values())
    loops = []
    for last, trips in runs.items():
        target = re.search(r"\b([0-9a-f]+) <", insns[last])
        if not target or not is_branch(insns[last], cpu) or trips < LEAST_TRIPS:
            continue
        first = bisect.bisect_left(addresses, int(target[1], 16))
        if first < last and not any(is_branch(insn, cpu) for insn in insns[first:last]):
            loops.append(Block(addresses[first], insns[first : last + 1], trips))
    return loops


def measure(program: Program, side: Side) -> Score:
    compiler = side.compiler
    with tempfile.TemporaryDirectory() as folder:
        judged = replace(side, flags=f"{side.flags} -fplugin={judge_of(compiler)}")
        binary, _ = build(program, judged, Path(folder))
        found, code = profile(program, compiler, binary), disassemble(binary, compiler)
        addresses = list(code)
        notes = read_notes(binary, compiler, addresses)
    runs: Counter[int] = Counter()
    for block in found.blocks:
        first = bisect.bisect_left(addresses, block.address)
        runs.update(dict.fromkeys(range(first, first + len(block.insns)), block.executions))
    own = Counter({at: runs[at] for note in notes for at in range(note.first, note.last + 1)})
    return Score(
        found.output,
        found.executed,
        sum(note.cycles * runs[note.last] for note in notes),
        modelled_cycles(found, side.cpu) if side.cpu in MCA_CPUS else 0,
        steady_cycles(hot_loops(code, runs, side.cpu), side.cpu) if side.cpu in MCA_CPUS else 0,
        identified_share(notes, list(code.values()), runs, compiler.family),
        identified_share(notes, list(code.values()), +own, compiler.family),
    )


def score(program: Program, side: Side) -> Score:
    kept = Cache()
    key = digest(METHOD, program.identity, side.identity(), judge_of(side.compiler).read_bytes())
    if fields := kept.get(key):
        return Score(*fields)
    result = measure(program, side)
    kept.put(key, astuple(result))
    return result


def row(cpu: Cpu, programs: list[Program], pool: ThreadPoolExecutor) -> list[str]:
    sides = [Side(cpu), Side(cpu, passes="schedule")]
    scores = list(pool.map(lambda run: score(*run), itertools.product(programs, sides)))
    pairs = list(zip(scores[::2], scores[1::2]))
    if any(stock.output != ours.output for stock, ours in pairs):
        raise SystemExit(f"bench: a program runs wrong when scheduled for {cpu.name}")
    cells = [cpu.name]
    for field in COLUMNS:
        figures = [(getattr(ours, field), getattr(stock, field)) for stock, ours in pairs]
        ratios = [ours / stock for ours, stock in figures if ours and stock]
        cells.append(f"{geometric_mean(ratios):.4f}" if ratios else "")
    for field in SHARES:
        cells.append(f"{min(getattr(ours, field) for _, ours in pairs):.2%}")
    return cells


def main() -> None:
    architectures = {compiler.architecture for compiler in configured_compilers()}
    cpus = {cpu.name: cpu for cpu in MCA_CPUS + ITINERARY_CPUS if cpu.architecture in architectures}
    programs = {program.package: program for program in PROGRAMS}
    parser = argparse.ArgumentParser(prog="bench.schedule")
    parser.add_argument("--cpus", nargs="+", choices=cpus, default=list(cpus))
    parser.add_argument("--programs", nargs="+", choices=programs, default=list(programs)[:4])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    chosen = [programs[name] for name in options.programs]
    for program in chosen:
        _ = program.identity  # Fetches the source before the threads want it.
    header = ["CPU", *COLUMNS.values(), *SHARES.values()]
    with ThreadPoolExecutor(options.jobs) as pool:
        rows = [row(cpus[name], chosen, pool) for name in options.cpus]
    print(f"## The scheduler alone\n\n{markdown(header, rows)}")


if __name__ == "__main__":
    main()
