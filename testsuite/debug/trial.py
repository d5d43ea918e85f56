"""One program on one compiler, built at -O0, by stock GCC and with the plugin."""
import re
from functools import cache, partial
from pathlib import Path

from debug.trace import compile_to, trace
from debug.truth import Verdict, judge
from harness.compilers import Compiler

CPU_FLAGS = {"powerpc64le": "-mcpu=power8", "s390x": "-march=z14"}
# GCC itself shows wrong values in many of the loops that these two passes have changed.
DEFAULT_FLAGS = "-O2 -fno-ivopts -fno-unroll-loops"
REWRITES = Path(__file__).resolve().with_name("rewrites.c")


class Trial:
    def __init__(self, compiler: Compiler, source: Path, folder: Path, flags: str) -> None:
        self.compiler = compiler
        optimised = [CPU_FLAGS[compiler.architecture], *flags.split(), "-dA"]
        remarks = folder / "remarks"
        remarks.touch()
        edited = [*optimised, *compiler.plugin_flags(), f"-fopt-info-optimized={remarks}"]
        self.stock = compile_to(folder / "stock.s", compiler, source, *optimised)
        self.plugin = compile_to(folder / "plugin.s", compiler, source, *edited)
        # Each edit's rewrite and function.
        self.edits = re.findall(r"isaopt: (\S+) in '(.*)'", remarks.read_text())
        plain = compile_to(folder / "unoptimised.s", compiler, source, *optimised, "-O0")
        self.stops = cache(partial(trace, compiler))
        self.truth = self.stops(plain)

    def verdicts(self, assembly: Path) -> dict[str, Verdict]:
        return judge(self.truth, self.stops(assembly))
