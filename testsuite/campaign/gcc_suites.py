"""GCC's own tests that run: gcc.c-torture/execute, and those in gcc.target.

DejaGnu would take several times as long. Of a test's directives only the options matter here: one
that does not suit the target fails without the plugin too, and is set aside.
"""
import re
import shlex
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from campaign.case import Case, Recipe
from harness.compilers import Compiler
from harness.sources import gcc_testsuite

TORTURE_LEVELS = (
    "-O2",
    "-O1",
    "-O3",
    "-Os",
    "-O2 -flto",
    "-O2 -fchecking",
    "-O2 -g -fcompare-debug",
)
# A target test's own options follow these, and mostly name a level.
TARGET_LEVELS = ("-O2",)
TARGET_FOLDERS = {"power": "gcc.target/powerpc", "z": "gcc.target/s390"}
FOLDER_FLAGS = {
    "ieee": ["-fno-inline"],
    "builtins": [
        "-fno-tree-dse",
        "-fno-tree-loop-distribute-patterns",
        "-fno-tracer",
        "-fno-ipa-ra",
    ],
}
TRUE_KEYWORDS = ("fpic", "signal", "lp64", "int128")
OPTIONS = re.compile(r'\{\s*dg-(?:additional-)?options\s+(?:"([^"]*)"|\{([^}]*)\})(.*)')
RUN_SECONDS = 10


def selected(selector: str, compiler: Compiler) -> bool:
    words = re.findall(r"[^\s{}]+", selector.partition("target")[2].partition("*/")[0])
    matches = any(word in TRUE_KEYWORDS or fnmatch(compiler.target, word) for word in words)
    return not words or matches != ("!" in words)


def make_case(compiler: Compiler, path: Path, level: str) -> Case:
    source = path.read_text(encoding="latin-1")
    flags = [*level.split(), f"-I{path.parent}", *FOLDER_FLAGS.get(path.parent.name, [])]
    if compiler.major_version >= 14:
        # These tests are GCC 12's, and their old C has since become errors.
        flags += ["-std=gnu17", "-fpermissive"]
    for quoted, braced, selector in OPTIONS.findall(source):
        if selected(selector, compiler):
            flags += [flag for flag in shlex.split(quoted or braced) if "save-temps" not in flag]
    if "__atomic" in source:
        flags.append("-latomic")
    named = " ".join(re.findall(r'dg-additional-sources\s+"([^"]*)"', source))
    companions = tuple(str(path.parent / name) for name in named.split())
    if path.parent.name == "builtins":
        companions = (str(path.with_name(f"{path.stem}-lib.c")), str(path.parent / "lib/main.c"))
    return Case(
        source, tuple(flags), companions=companions, checks_itself=True, seconds=RUN_SECONDS
    )


def recipes_of(compiler: Compiler, paths: list[Path], levels: list[str]) -> list[Recipe]:
    root = gcc_testsuite()
    return [
        (f"{path.relative_to(root)} {level}", partial(make_case, compiler, path, level))
        for level in levels
        for path in sorted(paths)
    ]


def torture_recipes(compiler: Compiler, levels: list[str]) -> list[Recipe]:
    folder = gcc_testsuite() / "gcc.c-torture/execute"
    paths = [path for pattern in ("*.c", "*/*.c") for path in folder.glob(pattern)]
    tests = [path for path in paths if not path.name.endswith("-lib.c")]
    return recipes_of(compiler, tests, levels or list(TORTURE_LEVELS))


def target_recipes(compiler: Compiler, levels: list[str]) -> list[Recipe]:
    paths = (gcc_testsuite() / TARGET_FOLDERS[compiler.family]).rglob("*.c")
    tests = [path for path in paths if re.search(rb"dg-do\s+run", path.read_bytes())]
    return recipes_of(compiler, tests, levels or list(TARGET_LEVELS))
