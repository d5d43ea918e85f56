"""The tests that may catch a fault, from the cheapest to the dearest."""
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from campaign.directed.program import program_text, write_functions
from harness.compilers import Compiler, configured_compilers
from harness.process import run_limited
from mutants.catalogue import Mutant
from mutants.scratch import CPU_SECONDS, Scratch

DIRECTED_FUNCTIONS = 250
SHORT_CAMPAIGN, LONG_CAMPAIGN = 500, 5000
REFUSAL = "checker refused"
NEWER_CPU = {"power": "-mcpu=power9", "z": "-march=z14"}


def plugin_of(compiler: Compiler) -> str:
    return f"plugins/{compiler.name}/isaopt.so"


@dataclass(frozen=True)
class Test:
    """A unit test or a script of `make check`."""

    path: str

    def catch(self, scratch: Scratch) -> str | None:
        is_script = bool(Path(self.path).suffix)
        scratch.require(*(["all", *os.environ["HELPERS"].split()] if is_script else [self.path]))
        alone = [f"TESTS={self.path}", "check_PROGRAMS=", "check_LIBRARIES="]
        failed = scratch.make("check-TESTS", *alone).returncode
        return f"`{self.path.removeprefix('testsuite/')}`" if failed else None


@dataclass(frozen=True)
class Compilation:
    """Only compiles, so what it catches is the checker's alone."""

    compiler: Compiler

    def catch(self, scratch: Scratch) -> str | None:
        scratch.require(plugin_of(self.compiler))
        source = scratch.build / "directed.c"
        source.write_text(program_text(write_functions("mutants", DIRECTED_FUNCTIONS)))
        plugin = [f"-fplugin=./{plugin_of(self.compiler)}", "-fplugin-arg-isaopt-check=abort"]
        flags = ["-O2", "-S", "-w", "-Wfatal-errors", NEWER_CPU[self.compiler.family], *plugin]
        built = run_limited([self.compiler.driver, *flags, source.name], scratch.build, CPU_SECONDS)
        return "checker, on directed functions" if REFUSAL in built.errors else None


@dataclass(frozen=True)
class DejaGnu:
    compiler: Compiler
    tests: str

    def catch(self, scratch: Scratch) -> str | None:
        scratch.require(plugin_of(self.compiler))
        if not scratch.make(f"check-dejagnu-{self.compiler.name}", f"DG={self.tests}").returncode:
            return None
        log = (scratch.build / "dejagnu" / self.compiler.name / "isaopt.log").read_text()
        failed = [line.split()[1] for line in log.splitlines() if line.startswith("FAIL: ")]
        where = failed[0].removeprefix("isaopt.dg/") if failed else self.tests
        return f"checker, on `{where}`" if REFUSAL in log else f"DejaGnu `{where}`"


@dataclass(frozen=True)
class Campaign:
    compiler: Compiler
    functions: int

    def catch(self, scratch: Scratch) -> str | None:
        scratch.require("all")
        options = [f"COUNT={self.functions}", f"COMPILERS={self.compiler.name}"]
        results = scratch.build / "campaigns"
        shutil.rmtree(results, ignore_errors=True)
        if not scratch.make("directed", *options).returncode:
            return None
        refused = any(REFUSAL in report.read_text() for report in results.rglob("report.txt"))
        return "checker, in the directed campaign" if refused else "directed campaign"


Net = Test | Compilation | DejaGnu | Campaign


def nets_for(mutant: Mutant) -> Iterator[Net]:
    compilers = [each for each in configured_compilers() if mutant.family in ("", each.family)]
    compilers.sort(key=lambda each: each.architecture not in ("powerpc64le", "s390x"))
    if mutant.test.endswith((".sh", ".py")):
        yield Test(f"testsuite/{mutant.test}")
    elif Path(mutant.test).suffix:
        yield from (DejaGnu(compiler, mutant.test) for compiler in compilers)
    elif mutant.test:
        yield Test(f"testsuite/unit/{mutant.test}")
    yield from map(Compilation, compilers)
    yield from (Campaign(compiler, SHORT_CAMPAIGN) for compiler in compilers)
    yield from map(Test, os.environ["UNIT_TESTS"].split())
    yield from (DejaGnu(compiler, "") for compiler in compilers)
    yield from (Campaign(compiler, LONG_CAMPAIGN) for compiler in compilers)
