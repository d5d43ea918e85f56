"""Joins many functions and the driver into one program."""
import random
from functools import partial
from pathlib import Path

from campaign.directed.function import SIGNATURES, Function, write_function
from campaign.cache import Cache
from campaign.case import Case, Recipe
from campaign.directed.scope import U32, U64, Dialect
from campaign.flags import draw_flags
from harness.compilers import Compiler

# Fewer would give more draws of flags, but each program costs as much as some thirty functions.
FUNCTIONS_PER_PROGRAM = 250
CXX_SHARE, GLOBAL_REGISTER_SHARE = 0.12, 0.08
GLOBAL_REGISTERS = {"power": "r20", "z": "r9"}
# A program is one file, so that a saved failure stands alone.
HERE = Path(__file__).parent
PRELUDE = (HERE / "prelude.h").read_text()
SUPPORT = (HERE / "driver.h").read_text().replace('#include "prelude.h"', PRELUDE)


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


def program_text(functions: list[Function], dialect: Dialect = Dialect()) -> str:
    register = dialect.global_register
    return "".join(
        [
            '#ifdef __cplusplus\nextern "C" {\n#endif\n',
            f'#define GLOBAL_REGISTER "{register}"\n' if register else "",
            SUPPORT,
            *map(caller, sorted({function.signature for function in functions})),
            "\n/* Generated functions. */\n",
            *(function.text for function in functions),
            "static const struct subject subjects[] = {\n",
            *map(table_row, functions),
            "};\n",
            "#ifdef __cplusplus\n}\n#endif\n",
            f"int main(void) {{ report_all(subjects, {len(functions)}); }}\n",
        ]
    )


def case_of(
    functions: list[Function], flags: tuple[str, ...], dialect: Dialect = Dialect()
) -> Case:
    def parts(suspects: list[str]) -> list[Case]:
        middle = len(functions) // 2
        alone = [[function] for function in functions if function.name in suspects]
        smaller = [*alone[:1], functions[:middle], functions[middle:]] if middle else []
        return [case_of(part, flags, dialect) for part in smaller]

    return Case(
        program_text(functions, dialect),
        flags,
        file_name="case.cc" if dialect.is_cxx else "case.c",
        line_for_each_unit=True,
        units=len(functions),
        seconds=20,
        parts=parts,
    )


def write_functions(name: str, count: int, dialect: Dialect = Dialect()) -> list[Function]:
    rng = random.Random(name)
    return [write_function(f"f{index}", rng, dialect) for index in range(count)]


def make_case(compiler: Compiler, name: str, count: int) -> Case:
    seed = f"{compiler.architecture} {name}"
    rng = random.Random(f"flags of {seed}")
    is_cxx = rng.random() < CXX_SHARE
    flags = draw_flags(compiler, rng)
    register = U32 if compiler.architecture == "powerpc" else U64
    dialect = Dialect(compiler.family, register, is_cxx, "-msoft-float" not in flags)
    if rng.random() < GLOBAL_REGISTER_SHARE and "-flto" not in flags:
        dialect = dialect._replace(global_register=GLOBAL_REGISTERS[compiler.family])
    return case_of(write_functions(seed, count, dialect), flags, dialect)


def recipes(compiler: Compiler, _: Cache, seed: int, count: int) -> list[Recipe]:
    found: list[Recipe] = []
    for first in range(0, count, FUNCTIONS_PER_PROGRAM):
        size = min(FUNCTIONS_PER_PROGRAM, count - first)
        name = f"{seed}-{first}+{size}"
        found.append((name, partial(make_case, compiler, name, size)))
    return found
