"""Modelled cycles by llvm-mca: each hot block's time, weighted by how often it ran."""
import itertools
import json
import re
import subprocess
from collections.abc import Sequence

from bench.profile import Block, Profile
from bench.sides import Cpu

HOT_SHARE = 0.999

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


def region_cycles(regions: Sequence[Sequence[str]], cpu: Cpu, iterations: int = 1) -> list[int]:
    """The cycles of each region, without those that fill the pipeline."""
    lines = []
    for number, region in enumerate([[ONE_CYCLE_INSN[cpu.architecture]], *regions]):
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
    # A region has no report if the model lacks all its instructions.
    return [max(1, totals.get(n + 1, 0) - (totals[0] - iterations)) for n in range(len(regions))]


def modelled_cycles(profile: Profile, cpu: Cpu) -> float:
    hot = hot_blocks(profile)
    cycles = region_cycles([block.insns for block in hot], cpu)
    total = sum(block.executions * each for block, each in zip(hot, cycles, strict=True))
    return total * profile.executed / sum(block.executed for block in hot)
