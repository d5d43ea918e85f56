"""The parts of the benchmark, each a list of comparisons, and their tables."""
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import geometric_mean

from bench.programs import PROGRAMS
from bench.sides import PROFILE_FEEDBACK, Cpu, Side, clang, newer_gcc

PASSES = ("rotate", "extend", "compare", "schedule", "registers", "loop", "memory")
OTHER_FLAGS = {"O3": "-O3", "Os": "-Os", "pic": "-O2 -fPIC", "feedback": f"-O2 {PROFILE_FEEDBACK}"}
MEAN = "Geometric mean"
HELD_OUT = {program.package for program in PROGRAMS if program.is_held_out}


@dataclass(frozen=True)
class Comparison:
    label: str
    side: Side
    baseline: Side


def with_plugin(label: str, side: Side, passes: str = "all") -> Comparison:
    return Comparison(label, replace(side, passes=passes), side)


def peers(cpu: Cpu) -> list[Comparison]:
    others = [*clang(cpu), *newer_gcc(cpu)]
    return [
        with_plugin("isaopt", Side(cpu)),
        *(Comparison(label, side, Side(cpu)) for label, side in others),
    ]


def plain_and_profiled(cpu: Cpu) -> list[Comparison]:
    return [with_plugin(flags, Side(cpu, flags)) for flags in ("-O2", OTHER_FLAGS["feedback"])]


@dataclass(frozen=True)
class Part:
    title: str
    cpus: str  # Unless others are asked for.
    comparisons: Callable[[Cpu], list[Comparison]]


def parts(passes: Sequence[str], builds: Sequence[str]) -> dict[str, Part]:
    return {
        "cpus": Part("Each CPU", "pwr8 pwr10 z14 z16", lambda cpu: [with_plugin("", Side(cpu))]),
        "peers": Part("Beside other compilers", "pwr8 z14", peers),
        "passes": Part(
            "Each pass alone",
            "pwr8 z14",
            lambda cpu: [with_plugin(each, Side(cpu), each) for each in passes],
        ),
        "rewrites": Part("Each rewrite", "pwr8 z14", plain_and_profiled),
        "flags": Part(
            "Other flags, on both sides",
            "pwr8 z14",
            lambda cpu: [
                with_plugin(OTHER_FLAGS[each], Side(cpu, OTHER_FLAGS[each])) for each in builds
            ],
        ),
    }


# A ratio for each program, by its name.
Ratios = dict[str, float]


def with_mean(ratios: Ratios) -> Ratios:
    """The programs that are held out come last, and have a mean of their own too."""
    held_out = [ratio for name, ratio in ratios.items() if name in HELD_OUT]
    means = {"Mean of those held out": held_out, MEAN: list(ratios.values())}
    return ratios | {name: geometric_mean(each) for name, each in means.items() if each}


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def cell(ratios: Ratios, name: str) -> str:
    return f"{ratios[name]:.3f}" if name in ratios else "-"


def ratio_table(columns: dict[Comparison, Ratios]) -> str:
    header = [f"{each.side.cpu.name} {each.label}".strip() for each in columns]
    names = max(columns.values(), key=len)  # A compiler may lack a language.
    rows = [[name, *(cell(ratios, name) for ratios in columns.values())] for name in names]
    return markdown(["Program", *header], rows)
