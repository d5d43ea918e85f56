"""Modelled cycles by llvm-mca: each hot block's time, weighted by how often it ran."""
import itertools
import json
import re
import subprocess
from collections.abc import Sequence

from bench.profile import Block, Profile
from bench.sides import Cpu

HOT_SHARE = 0.999
TRIPS = 60  # Of a loop: to reach its steady state, and then to time it.

# From objdump's spelling to one that llvm-mca takes. It crashes on z's calls, so they become jumps.
BRANCH_TARGET = (r"\w+ <.*>", ".")
RESPELLINGS = {
    "powerpc64le": [
        BRANCH_TARGET,
        (r"\b(vs|[rfv])(?=\d+\b)", ""),
        (r"^(dcbt\w*)ct ", r"\1 "),
        (r"^xxmr (\d+),(\d+)", r"xxlor \1,\2,\2"),
        (r"^xxlnot (\d+),(\d+)", r"xxlnor \1,\2,\2"),
    ],
    "s390x": [BRANCH_TARGET, (r"^(brasl|basr) .*", "j .")],
}
ONE_CYCLE_INSN = {"powerpc64le": "addi 3,3,1", "s390x": "ahi %r1,1"}
BRANCHES = {
    "powerpc64le": re.compile(r"b(?!cd|perm|r[hwd]\b)"),
    "s390x": re.compile(r"[bj]|cl?g?[ri][jb]"),
}


def is_branch(insn: str, cpu: Cpu) -> bool:
    return bool(BRANCHES[cpu.architecture].match(insn))


def hot_blocks(profile: Profile) -> list[Block]:
    ranked = sorted(profile.blocks, key=lambda block: block.executed, reverse=True)
    before = itertools.accumulate((block.executed for block in ranked), initial=0)
    enough = HOT_SHARE * profile.executed
    return [block for block, covered in zip(ranked, before) if covered < enough]


def total_cycles(regions: Sequence[Sequence[str]], cpu: Cpu, iterations: int) -> list[int]:
    """A region takes none if the model lacks all its instructions."""
    lines = []
    for number, region in enumerate(regions):
        lines += [f"# LLVM-MCA-BEGIN {number}", *region, "# LLVM-MCA-END"]
    text = "\n".join(lines) + "\n"
    for pattern, replacement in RESPELLINGS[cpu.architecture]:
        text = re.sub(pattern, replacement, text, flags=re.M)
    command = [
        "llvm-mca-22",
        f"-mtriple={cpu.architecture}-linux-gnu",
        f"-mcpu={cpu.name}",
        "-json",
    ]
    command += [f"-iterations={iterations}", "-call-latency=1", "-all-views=false", "-summary-view"]
    command += ["-skip-unsupported-instructions=lack-sched"]
    done = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"bench: llvm-mca failed:\n{done.stderr}")
    reports = json.loads(done.stdout)["CodeRegions"]
    totals = {int(report["Name"]): report["SummaryView"]["TotalCycles"] for report in reports}
    return [totals.get(number, 0) for number in range(len(regions))]


def region_cycles(regions: Sequence[Sequence[str]], cpu: Cpu) -> list[int]:
    """Of one pass through each region, without those that fill the pipeline."""
    one, *totals = total_cycles([[ONE_CYCLE_INSN[cpu.architecture]], *regions], cpu, 1)
    return [max(1, total - one + 1) for total in totals]


def steady_cycles(loops: Sequence[Block], cpu: Cpu) -> float:
    """For all their trips, at the pace that each keeps once it has run for a while."""
    if not loops:
        return 0
    bodies = [loop.insns for loop in loops]
    early, late = (total_cycles(bodies, cpu, trips) for trips in (TRIPS, 2 * TRIPS))
    return sum(loop.executions * (b - a) / TRIPS for loop, a, b in zip(loops, early, late))


def modelled_cycles(profile: Profile, cpu: Cpu) -> float:
    hot = hot_blocks(profile)
    cycles = region_cycles([block.insns for block in hot], cpu)
    total = sum(block.executions * each for block, each in zip(hot, cycles, strict=True))
    return total * profile.executed / sum(block.executed for block in hot)
