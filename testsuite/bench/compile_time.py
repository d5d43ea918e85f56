"""What the plugin costs in compile time, memory and debug information. Prints Markdown tables."""
import argparse
import os
import subprocess
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median

from bench.compile_cost import Cost, both_costs, cost_of, instructions_executed
from bench.locations import located_percent
from bench.programs import PROGRAMS
from bench.shapes import SHAPES
from bench.sides import BUILT_PLUGINS, CPUS, Side
from bench.tables import markdown
from harness.compilers import digest
from harness.sources import cache_folder, debian_source

START_UP_RUNS = 200
PASSES = ("extend", "rotate", "compare", "memory", "loop", "registers", "schedule")
COST_HEADER = ["Stock, s", "Time ratio", "Stock, MB", "Memory ratio"]
GROWTH_HEADER = [f"{side} {cost}" for side in ("Stock", "Plugin") for cost in ("time ×", "MB ×")]
Rows = Iterator[list[str]]


def amalgamation() -> Path:
    path = cache_folder() / "sqlite3.c"
    if not path.exists():
        top = debian_source("sqlite3")
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            make = ["make", "-s", "-f", f"{top}/Makefile.linux-gcc", f"TOP={top}", "BCC=cc -w"]
            subprocess.run([*make, path.name], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            Path(scratch, path.name).rename(path)
    return path


FILES = {"decompress": lambda: debian_source("bzip2") / "decompress.c", "sqlite": amalgamation}


def stock_and_plugin(
    measure: Callable[[Side], float], side: Side, *subject: str | bytes
) -> tuple[float, float]:
    """For a measure that does not vary from run to run, so that stock's can be kept."""
    kept = cache_folder() / "compile" / digest(side.stock.identity(), *subject)
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(str(measure(side.stock)))
    return float(kept.read_text()), measure(side)


def memory_cells(stock: Cost, plugin: Cost) -> list[str]:
    return [f"{stock.megabytes:.0f}", f"{plugin.megabytes / stock.megabytes:.3f}"]


def cost_cells(stock: Cost, plugin: Cost) -> list[str]:
    time = [f"{stock.seconds:.2f}", f"{plugin.seconds / stock.seconds:.3f}"]
    return [*time, *memory_cells(stock, plugin)]


def start_up_rows(side: Side, _: Namespace) -> Rows:
    runs = [
        [cost_of(each, Path(os.devnull), "-xc").seconds for each in (side.stock, side)]
        for _ in range(START_UP_RUNS)
    ]
    stock, plugin = median(run[0] for run in runs), median(run[1] for run in runs)
    yield [f"{1000 * stock:.1f}", f"{plugin / stock:.3f}"]


def sqlite_rows(side: Side, _: Namespace) -> Rows:
    yield cost_cells(*both_costs(side, amalgamation()))


def instruction_rows(side: Side, options: Namespace) -> Rows:
    for name in options.files:
        source = FILES[name]()
        stock, plugin = stock_and_plugin(
            lambda each: instructions_executed(each, source), side, "executed", source.read_bytes()
        )
        counts = [f"{stock / 1e6:,.0f}", f"{plugin / stock:.3f}"]
        yield [source.name, *counts, *memory_cells(*both_costs(side, source))]


def growth_cells(small: Cost, large: Cost) -> list[str]:
    return [f"{large.seconds / small.seconds:.1f}", f"{large.megabytes / small.megabytes:.1f}"]


def shape_rows(side: Side, options: Namespace) -> Rows:
    folder = Path("shapes")
    folder.mkdir(exist_ok=True)
    for shape in SHAPES:
        if shape.name in options.shapes:
            small_stock, small_plugin = both_costs(side, shape.write(folder, options.scale / 10))
            source = shape.write(folder, options.scale)
            stock, plugin = both_costs(side, source, "-fopt-info-optimized")
            growth = growth_cells(small_stock, stock) + growth_cells(small_plugin, plugin)
            edits = [str(plugin.edits[name]) for name in PASSES]
            yield [source.name, f"{stock.insns:,}", *cost_cells(stock, plugin), *growth, *edits]


def debug_rows(side: Side, options: Namespace) -> Rows:
    shares = {
        program.package: stock_and_plugin(
            lambda each: located_percent(program, each), side, "located", program.identity
        )
        for program in PROGRAMS
        if program.package in options.programs
    }
    shares["mean"] = mean(s[0] for s in shares.values()), mean(s[1] for s in shares.values())
    for name, (stock, plugin) in shares.items():
        yield [name, f"{stock:.2f}", f"{plugin:.2f}", f"{plugin - stock:+.2f}"]


PARTS = {
    "start-up": (
        f"An empty file, the median of {START_UP_RUNS} runs",
        ["Stock, ms", "Time ratio"],
        start_up_rows,
    ),
    "sqlite": ("SQLite's amalgamation", COST_HEADER, sqlite_rows),
    "instructions": (
        "Instructions that the compiler executes, by cachegrind",
        ["File", "Stock, millions", "Ratio", "Stock, MB", "Memory ratio"],
        instruction_rows,
    ),
    "shapes": (
        "The generated files in shapes/, their cost over that of a tenth, and each pass's edits",
        ["File", "Instructions", *COST_HEADER, *GROWTH_HEADER, *PASSES],
        shape_rows,
    ),
    "debug": (
        "With -g, bytes of code with a location over bytes in scope, each summed over all locals\n"
        "and parameters by llvm-dwarfdump --statistics",
        ["Program", "Stock, %", "Plugin, %", "Points"],
        debug_rows,
    ),
}


def parse_options() -> Namespace:
    parser = argparse.ArgumentParser(prog="bench-compile")

    def some_of(option: str, choices: list[str], default: str = "") -> None:
        parser.add_argument(option, nargs="+", choices=choices, default=default.split() or choices)

    some_of("--parts", list(PARTS))
    some_of("--cpus", [cpu.name for cpu in CPUS], "pwr8 z14")
    some_of("--shapes", [shape.name for shape in SHAPES])
    some_of("--files", list(FILES), "decompress")
    some_of("--programs", [program.package for program in PROGRAMS], "zlib bzip2 lz4 lua5.4")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each shape's size")
    parser.add_argument("--flags", default="-O2", help="for both sides")
    parser.add_argument("--plugins", type=Path, default=BUILT_PLUGINS, metavar="FOLDER")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    cpus = [cpu for cpu in CPUS if cpu.name in options.cpus]
    sides = [Side(cpu, options.flags, "all", plugins=options.plugins) for cpu in cpus]
    for name in options.parts:
        title, header, rows_of = PARTS[name]
        rows = [[side.cpu.name, *row] for side in sides for row in rows_of(side, options)]
        print(f"{title}:\n\n{markdown(['CPU', *header], rows)}", flush=True)


if __name__ == "__main__":
    main()
