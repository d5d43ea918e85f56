"""What the plugin costs the compiler, in CPU time and peak memory. Prints Markdown tables."""
import argparse
import os
import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.sides import CPUS, Side
from bench.tables import markdown
from harness.sources import cache_folder, debian_source

START_UP_RUNS = 200
# About, by whether the function branches. The table gives the real count.
INSNS_PER_STATEMENT = {False: 4.3, True: 6.2}
# These passes of GCC's take much more than linear time, and would only make the run long.
QUICK_GCC = "-fno-thread-jumps -fno-tree-dominator-opts -fno-tree-vrp -fno-tree-pre -fno-gcse"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    plugin_seconds: float  # By -ftime-report, if that was asked for.
    insns: int


def cost_of(side: Side, source: Path, *flags: str) -> Cost:
    with tempfile.TemporaryFile("w+") as code, tempfile.TemporaryFile("w+") as errors:
        command = [*side.command(), *flags, "-w", "-S", str(source), "-o", "-"]
        compiler = subprocess.Popen(command, stdout=code, stderr=errors)
        _, compiler.returncode, usage = os.wait4(compiler.pid, 0)
        errors.seek(0)
        messages = errors.read()
        if compiler.returncode:
            raise SystemExit(f"bench: {' '.join(command)}\n{messages}")
        timers = re.findall(r"^ isaopt\S* *: *([\d.]+) \(.*?\) *([\d.]+)", messages, re.M)
        code.seek(0)
        return Cost(
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
            sum(float(user) + float(system) for user, system in timers),
            sum(bool(re.match(r"\t[a-z]", line)) for line in code),
        )


def both_costs(side: Side, source: Path, *flags: str) -> tuple[Cost, Cost]:
    """The two run at once, so that any other load on the machine weighs on both alike."""
    with ThreadPoolExecutor() as pool:
        stock, plugin = pool.map(lambda each: cost_of(each, source, *flags), [side.stock, side])
    return stock, plugin


def amalgamation() -> Path:
    path = cache_folder() / "sqlite3.c"
    if not path.exists():
        top = debian_source("sqlite3")
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            make = ["make", "-s", "-f", f"{top}/Makefile.linux-gcc", f"TOP={top}", "BCC=cc -w"]
            subprocess.run([*make, path.name], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            Path(scratch, path.name).rename(path)
    return path


def sqlite_table(sides: list[Side], _: list[int]) -> str:
    rows = []
    for side in sides:
        stock, plugin = both_costs(side, amalgamation())
        time = [f"{stock.seconds:.1f}", f"{plugin.seconds / stock.seconds:.3f}"]
        memory = [f"{stock.megabytes:.0f}", f"{plugin.megabytes / stock.megabytes:.3f}"]
        rows.append([side.cpu.name, *time, *memory])
    header = ["CPU", "Stock, s", "Time ratio", "Stock, MB", "Memory ratio"]
    return f"SQLite's amalgamation:\n\n{markdown(header, rows)}"


def start_up_table(sides: list[Side], _: list[int]) -> str:
    rows = []
    for side in sides:
        runs = [
            [cost_of(each, Path(os.devnull), "-xc").seconds for each in (side.stock, side)]
            for _ in range(START_UP_RUNS)
        ]
        stock, plugin = median(run[0] for run in runs), median(run[1] for run in runs)
        rows.append([side.cpu.name, f"{1000 * stock:.1f}", f"{plugin / stock:.3f}"])
    table = markdown(["CPU", "Stock, ms", "Time ratio"], rows)
    return f"An empty file, the median of {START_UP_RUNS} runs:\n\n{table}"


def statements(count: int, branching: bool) -> Iterator[str]:
    """Loads, masks, shifts and extensions that feed each other through a few variables."""
    choose = random.Random(1)
    for number in range(count):
        a, b, c = choose.sample("abcdef", 3)
        byte, shift = f"in[{choose.randrange(4000)}]", choose.randrange(1, 24)
        text = choose.choice(
            [
                f"{a} += ({b} >> {shift} & 0xff) ^ {byte};",
                f"{a} ^= ({b} << {shift} | {b} >> {32 - shift}) + {byte};",
                f"{a} -= (short)({b} + {byte});",
                f"*out = (int)({b} & {byte}) + {c};",
            ]
        )
        is_guarded = branching and number % 2
        yield f"if ({c} & {1 << shift}) {{ {text} *out = {a}; }}" if is_guarded else text


def generated_function(insns: int, branching: bool) -> str:
    head = "unsigned run(volatile unsigned char *in, volatile long *out, unsigned a, unsigned b) {"
    body = "\n".join(statements(round(insns / INSNS_PER_STATEMENT[branching]), branching))
    variables = "unsigned c = *out, d = *out, e = *out, f = *out;"
    return f"{head}\n{variables}\n{body}\nreturn a ^ b ^ c ^ d ^ e ^ f;\n}}\n"


def scaling_row(side: Side, insns: int, branching: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "generated.c")
        source.write_text(generated_function(insns, branching))
        stock, plugin = both_costs(side, source, "-ftime-report", *QUICK_GCC.split())
    return [
        *(side.cpu.name, "many" if branching else "one", f"{stock.insns:,}"),
        *(f"{stock.seconds:.2f}", f"{plugin.plugin_seconds:.2f}"),
        *(f"{stock.megabytes:.0f}", f"{plugin.megabytes - stock.megabytes:+.0f}"),
    ]


def scaling_table(sides: list[Side], sizes: list[int]) -> str:
    rows = [
        scaling_row(side, size, branching)
        for side in sides
        for branching in (False, True)
        for size in sizes
    ]
    header = ["CPU", "Blocks", "Instructions", "Stock, s", "In the plugin, s", "Stock, MB"]
    return f"One generated function:\n\n{markdown([*header, 'Added, MB'], rows)}"


TABLES = {"start-up": start_up_table, "sqlite": sqlite_table, "scaling": scaling_table}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench-compile")
    parser.add_argument("--parts", nargs="+", choices=TABLES, default=list(TABLES))
    names = [cpu.name for cpu in CPUS]
    parser.add_argument("--cpus", nargs="+", choices=names, default=["pwr8", "z14"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[2000, 20000, 200000])
    options = parser.parse_args()
    sides = [Side(cpu, passes="all") for cpu in CPUS if cpu.name in options.cpus]
    for name in options.parts:
        print(TABLES[name](sides, options.sizes), flush=True)


if __name__ == "__main__":
    main()
