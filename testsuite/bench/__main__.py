"""Prints Markdown tables of ratios, and leaves the chart and the hottest blocks in bench/."""
import argparse
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.chart import chart
from bench.mca import hot_blocks
from bench.measure import EXECUTED, MEASURES, Measurer
from bench.profile import Profile
from bench.programs import PROGRAMS, Program
from bench.rewrites import worth_table
from bench.sides import CPUS, Side
from bench.tables import OTHER_FLAGS, PASSES, Comparison, Ratios, parts, ratio_table, with_mean

OUTPUT = Path("bench")


def parse_options() -> argparse.Namespace:
    packages, names = [program.package for program in PROGRAMS], list(parts((), ()))
    parser = argparse.ArgumentParser(prog="bench")
    parser.add_argument("--parts", nargs="+", choices=names, default=names)
    parser.add_argument("--programs", nargs="+", choices=packages, default=packages)
    parser.add_argument("--cpus", nargs="+", choices=[cpu.name for cpu in CPUS])
    parser.add_argument("--passes", nargs="+", default=PASSES, help="as in passes=, or all")
    parser.add_argument("--builds", nargs="+", choices=OTHER_FLAGS, default=list(OTHER_FLAGS))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def hot_listing(profile: Profile) -> str:
    lines = []
    for block in hot_blocks(profile):
        share, each = block.executed / profile.executed, block.executions / profile.executed
        code = re.sub(r" ?<[^>]*>|%", "", "; ".join(block.insns))
        lines.append(f"{share:.2%} ({100 * each:.2f} each): {code}\n")
    return "".join(lines)


class Bench:
    def __init__(self, programs: list[Program], jobs: int) -> None:
        self.programs, self.jobs, self.measurer = programs, jobs, Measurer()
        for program in programs:
            _ = program.identity  # Fetches the source before the threads want it.

    def built_by(self, side: Side) -> list[Program]:
        return [program for program in self.programs if side.can_build(program)]

    def run(self, comparisons: list[Comparison]) -> None:
        sides = dict.fromkeys(side for each in comparisons for side in (each.baseline, each.side))
        with ThreadPoolExecutor(self.jobs) as pool:
            runs = [(each, side) for side in sides for each in self.built_by(side)]
            outputs = dict(pool.map(lambda run: (run, self.measurer.profile(*run).output), runs))
        for program, side in runs:
            if outputs[program, side] != outputs[program, side.stock]:
                raise SystemExit(f"bench: {program.package} runs wrong with {side}")

    def ratios(self, measure: str, comparisons: list[Comparison]) -> dict[Comparison, Ratios]:
        def ratio(program: Program, each: Comparison) -> float:
            figure = self.measurer.figure
            return figure(measure, program, each.side) / figure(measure, program, each.baseline)

        return {
            each: with_mean(
                {program.package: ratio(program, each) for program in self.built_by(each.side)}
            )
            for each in comparisons
        }

    def save_hot_blocks(self, comparison: Comparison) -> None:
        side, label = comparison.side, comparison.label.replace(" ", "-") or "isaopt"
        for program in (each for each in self.built_by(side) if not each.is_held_out):
            path = OUTPUT / f"hot-{side.cpu.name}-{program.package}-{label}.txt"
            path.write_text(hot_listing(self.measurer.profile(program, side)))


def main() -> None:
    options = parse_options()
    bench = Bench([each for each in PROGRAMS if each.package in options.programs], options.jobs)
    OUTPUT.mkdir(exist_ok=True)
    for name in options.parts:
        part = parts(options.passes, options.builds)[name]
        cpus = [cpu for cpu in CPUS if cpu.name in (options.cpus or part.cpus.split())]
        comparisons = [each for cpu in cpus for each in part.comparisons(cpu)]
        bench.run(comparisons)
        print(f"## {part.title}\n")
        if name == "rewrites":
            print(worth_table(bench.measurer, bench.programs, cpus), flush=True)
            continue
        for measure in MEASURES:
            print(f"{measure}:\n\n{ratio_table(bench.ratios(measure, comparisons))}", flush=True)
        for each in comparisons if name in ("cpus", "peers") else []:
            bench.save_hot_blocks(each)
        if name == "peers":
            title = f"{EXECUTED}, against gcc -O2"
            drawing = chart(title, bench.ratios(EXECUTED, comparisons))
            (OUTPUT / "results.svg").write_text(drawing, encoding="utf-8")


if __name__ == "__main__":
    main()
