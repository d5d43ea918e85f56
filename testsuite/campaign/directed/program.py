"""Joins many functions and the driver into one program."""
import random
from functools import partial
from pathlib import Path

from campaign.directed.function import SIGNATURES, Function, write_function
from campaign.cache import Cache
from campaign.case import Case, Recipe, varied_flags
from harness.compilers import Compiler

FUNCTIONS_PER_PROGRAM = 250


def caller(signature: int) -> str:
    result, *types = SIGNATURES[signature]
    pointer = f"{result} (*)(struct memory *, {', '.join(map(str, types))})"
    return (
        f"static u64 call{signature}(void (*f)(void), struct memory *m, u64 a, u64 b, u64 c) {{\n"
        f"  return (({pointer})f)(m, a, b, c);\n}}\n"
    )


def table_row(function: Function) -> str:
    landmarks = ", ".join(f"{number:#x}ull" for number in function.landmarks)
    pointers = f"(void (*)(void)){function.name}, call{function.signature}"
    return f'  {{"{function.name}", {pointers}, {{{landmarks}}}}},\n'


def program_text(functions: list[Function]) -> str:
    return "".join(
        [
            Path(__file__).with_name("prelude.h").read_text(),
            *map(caller, sorted({function.signature for function in functions})),
            "\n/* Generated functions. */\n",
            *(function.text for function in functions),
            "static const struct subject subjects[] = {\n",
            *map(table_row, functions),
            "};\n",
            f"int main(void) {{ for (int i = 0; i < {len(functions)}; i++) ",
            "exercise(&subjects[i]); }\n",
        ]
    )


def case_of(functions: list[Function], flags: tuple[str, ...]) -> Case:
    def parts(suspects: list[str]) -> list[Case]:
        middle = len(functions) // 2
        alone = [[function] for function in functions if function.name in suspects]
        smaller = [*alone[:1], functions[:middle], functions[middle:]] if middle else []
        return [case_of(part, flags) for part in smaller]

    source, units = program_text(functions), len(functions)
    return Case(source, flags, same_at_every_level=True, units=units, seconds=5, parts=parts)


def write_functions(name: str, count: int) -> list[Function]:
    rng = random.Random(name)
    return [write_function(f"f{index}", rng) for index in range(count)]


def make_case(compiler: Compiler, name: str, count: int) -> Case:
    return case_of(write_functions(name, count), varied_flags(compiler, name))


def recipes(compiler: Compiler, _: Cache, seed: int, count: int) -> list[Recipe]:
    found: list[Recipe] = []
    for first in range(0, count, FUNCTIONS_PER_PROGRAM):
        size = min(FUNCTIONS_PER_PROGRAM, count - first)
        name = f"{seed}-{first}+{size}"
        found.append((name, partial(make_case, compiler, name, size)))
    return found
