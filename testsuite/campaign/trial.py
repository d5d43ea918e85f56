"""Builds and runs one case with and without the plugin, and judges the difference."""
import re
import signal
import tempfile
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from campaign.cache import Cache
from campaign.case import Case
from harness.compilers import Compiler, digest
from harness.process import run_limited

BUILD_SECONDS = 300
# A run that is too slow only with the plugin gets this many times as long: only a hang should fail.
PATIENCE = 10
# Linking and loading take most of a small case's time, and these halve it.
QUICK_LINK = ["-fuse-ld=gold", "-fno-use-linker-plugin", "-no-pie", "-lm"]
REMARK = re.compile(r"^.*optimized: isaopt: (\S+) in '([^']*)'.*$", re.M)


class Verdict(str, Enum):
    SAME = "same"
    UNUSABLE = "unusable"  # It fails or runs too long without the plugin.
    BUILD_FAILS = "build fails"
    RUNS_WRONG = "runs wrong"

    @property
    def failed(self) -> bool:
        return self in (Verdict.BUILD_FAILS, Verdict.RUNS_WRONG)


@dataclass
class Outcome:
    # The program's exit status, or None if it was not built.
    status: int | None
    # What the program printed, or else the compiler.
    output: str
    # The rewrite and the function of each edit, in order.
    edits: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Judge:
    compiler: Compiler
    cache: Cache
    plugin_arguments: tuple[str, ...] = ()

    def plugin_flags(self, *arguments: str) -> list[str]:
        return self.compiler.plugin_flags(*self.plugin_arguments, *arguments)

    def stock(self, case: Case) -> Outcome:
        key = digest(self.compiler.identity, case.source, *case.flags, *case.companions)
        known = self.cache.get(key)
        if known:
            return Outcome(*known)
        outcome = self._attempt(case, [], case.seconds)
        # A build may fail for want of a tool or a library that is installed later.
        if outcome.status is not None:
            self.cache.put(key, [outcome.status, outcome.output])
        return outcome

    def expected(self, case: Case) -> Outcome:
        """The cheapest source of the right result. Only a build with the same flags convicts."""
        if case.checks_itself:
            return Outcome(0, "")
        return self.stock(replace(case, flags=("-O0",)) if case.same_at_every_level else case)

    def verdict(self, case: Case, *arguments: str) -> tuple[Verdict, Outcome]:
        expected = self.expected(case)
        if expected.status != 0:
            return Verdict.UNUSABLE, expected
        flags = [*self.plugin_flags(*arguments), "-fopt-info-optimized"]
        own = self._attempt(case, flags, case.seconds)
        if own.status == -signal.SIGKILL and self.stock(case).status == 0:
            own = self._attempt(case, flags, case.seconds * PATIENCE)
        if own.status == 0 and own.output == expected.output:
            return Verdict.SAME, own
        stock = self.stock(case)
        if own.status is None and stock.status is not None:
            return Verdict.BUILD_FAILS, own
        if stock.status != 0:
            return Verdict.UNUSABLE, own
        same = own.status == 0 and own.output == stock.output
        return Verdict.SAME if same else Verdict.RUNS_WRONG, own

    def _attempt(self, case: Case, plugin_flags: list[str], seconds: int) -> Outcome:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "case.c").write_text(case.source, encoding="latin-1")
            goal = ["-lm"] if "-flto" in case.flags else ["-S"]
            command = [self.compiler.driver, "-w", *case.flags, *plugin_flags]
            built = run_limited(
                [*command, "case.c", *case.companions, *goal], folder, BUILD_SECONDS
            )
            if built.status == 0:
                outcome = self._link_and_run(case, folder, seconds)
            else:
                outcome = Outcome(None, re.sub(r"(?m)^.*optimized: .*\n", "", built.errors))
            outcome.edits = REMARK.findall(built.errors)
            return outcome

    def _link_and_run(self, case: Case, folder: Path, seconds: int) -> Outcome:
        """Code that has been run before, at whatever level, is not run again."""
        assembly = sorted(folder.glob("*.s"))
        flags = [flag for flag in case.flags if not re.match("-[OID]|-fchecking", flag)]
        code = [path.read_bytes() for path in assembly or [folder / "a.out"]]
        key = digest(self.compiler.identity, *flags, *code)
        known = self.cache.get(key)
        if known:
            return Outcome(*known)
        if assembly:
            command = [self.compiler.driver, *map(str, assembly), *flags, *QUICK_LINK]
            linked = run_limited(command, folder, BUILD_SECONDS)
            if linked.status != 0:
                return Outcome(None, linked.errors)
        ran = run_limited([*self.compiler.emulator, "./a.out"], folder, seconds)
        output = "" if case.checks_itself else ran.output
        if ran.status == 0:
            self.cache.put(key, [ran.status, output])
        return Outcome(ran.status, output)
