"""Prints a Markdown table for each measure, as ratios to the same compiler without the plugin."""
import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from bench.mca import modelled_cycles
from bench.profile import Profile, profile
from bench.programs import CPUS, PROGRAMS, Cpu, Program, build
from harness.compilers import Compiler, configured_compilers

STOCK = "stock"
VARIANTS = "rotate extend compare schedule all"
MEASURES: dict[str, Callable[[Profile, Cpu], float]] = {
    "Instructions executed under qemu": lambda profile, _: profile.executed,
    "Cycles modelled by llvm-mca": modelled_cycles,
    "Static instructions": lambda profile, _: profile.size,
}
Profiles = dict[tuple[Cpu, str, Program], Profile]


def compiler_for(cpu: Cpu) -> Compiler:
    for compiler in configured_compilers():
        if compiler.architecture == cpu.architecture:
            return compiler
    raise SystemExit(f"bench: {cpu.name} needs a configured compiler for {cpu.architecture}")


def measure(cpu: Cpu, variant: str, program: Program) -> Profile:
    compiler = compiler_for(cpu)
    flags = [cpu.flag]
    if variant != STOCK:
        flags += compiler.plugin_flags(*([] if variant == "all" else [f"passes={variant}"]))
    print(f"bench: {program.package}, {cpu.name}, {variant}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        return profile(program, compiler, build(program, compiler, flags, Path(folder)))


def print_table(title: str, rows: list[tuple[Cpu, str]], profiles: Profiles) -> None:
    figures = {key: MEASURES[title](each, key[0]) for key, each in profiles.items()}
    names = [program.package for program in PROGRAMS]
    print(f"\n### {title}\n\n| CPU | Passes | {' | '.join(names)} | Geometric mean |")
    print("| --- " * (len(names) + 3) + "|")
    for cpu, variant in rows:
        ratios = [figures[cpu, variant, each] / figures[cpu, STOCK, each] for each in PROGRAMS]
        cells = " | ".join(f"{ratio:.3f}" for ratio in [*ratios, geometric_mean(ratios)])
        print(f"| {cpu.name} | {variant} | {cells} |")


def main() -> int:
    known = {cpu.name: cpu for cpu in CPUS}
    parser = argparse.ArgumentParser(prog="bench")
    parser.add_argument("--cpus", nargs="+", choices=known, default=list(known))
    parser.add_argument(
        "--passes", nargs="+", default=VARIANTS.split(), help="as in passes=, or all"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    cpus = [known[name] for name in options.cpus]
    for program in PROGRAMS:
        program.files()  # Fetches the source before the threads want it.
    variants = [STOCK, *options.passes]
    keys = [(cpu, variant, each) for cpu in cpus for variant in variants for each in PROGRAMS]
    with ThreadPoolExecutor(options.jobs) as pool:
        profiles = dict(zip(keys, pool.map(lambda key: measure(*key), keys)))
    for (cpu, variant, program), each in profiles.items():
        if each.output != profiles[cpu, STOCK, program].output:
            raise SystemExit(f"bench: {program.package} runs wrong on {cpu.name} with {variant}")
    for title in MEASURES:
        print_table(title, [(cpu, variant) for cpu in cpus for variant in options.passes], profiles)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
