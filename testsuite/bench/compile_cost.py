"""What one compilation costs: CPU time, peak memory, and the compiler's own instructions."""
import os
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench.sides import Side


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    insns: int
    edits: Counter[str]  # By pass, if -fopt-info-optimized was given.


def cost_of(side: Side, source: Path, *flags: str) -> Cost:
    with tempfile.TemporaryFile("w+") as code, tempfile.TemporaryFile("w+") as errors:
        command = [*side.command(), *flags, "-w", "-S", str(source), "-o", "-"]
        compiler = subprocess.Popen(command, stdout=code, stderr=errors)
        _, compiler.returncode, usage = os.wait4(compiler.pid, 0)
        errors.seek(0)
        messages = errors.read()
        if compiler.returncode:
            raise SystemExit(f"bench: {' '.join(command)}\n{messages}")
        code.seek(0)
        return Cost(
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
            sum(bool(re.match(r"\t[a-z]", line)) for line in code),
            Counter(re.findall(r"optimized: isaopt: ([a-z]+)\.", messages)),
        )


def both_costs(side: Side, source: Path, *flags: str) -> tuple[Cost, Cost]:
    """The two run at once, so that any other load on the machine weighs on both alike."""
    with ThreadPoolExecutor() as pool:
        stock, plugin = pool.map(lambda each: cost_of(each, source, *flags), [side.stock, side])
    return stock, plugin


def instructions_executed(side: Side, source: Path) -> int:
    """By cc1 alone."""
    with tempfile.NamedTemporaryFile("r") as counts:
        wrapper = f"valgrind,--tool=cachegrind,--cache-sim=no,--cachegrind-out-file={counts.name}"
        cost_of(side, source, "-wrapper", wrapper)
        return int(counts.read().rpartition("summary:")[2])
