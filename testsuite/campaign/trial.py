"""Builds and runs one case with and without the plugin, and judges the difference."""
import re
import signal
import tempfile
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from campaign import reserved
from campaign.cache import Cache
from campaign.case import Case
from harness.compilers import Compiler, digest
from harness.process import run_limited

BUILD_SECONDS = 300
# A run that is too slow only with the plugin gets this many times as long: only a hang should fail.
PATIENCE = 10
QUICK_LINK = ["-fno-use-linker-plugin", "-no-pie"]
# Linking takes much of the time of one of GCC's tests. But gold mislinks under some drawn flags.
QUICKER_LINK = ["-fuse-ld=gold"]
# A link would ask for the start-up code of profiling.
NOT_FOR_LINKS = re.compile("-[OID]|-fchecking|-pg")
REMARK = re.compile(r"^.*optimized: isaopt: (\S+) in '([^']*)'.*$", re.M)


class Verdict(str, Enum):
    SAME = "same"
    UNUSABLE = "unusable"  # It fails or runs too long without the plugin.
    BUILD_FAILS = "build fails"
    RUNS_WRONG = "runs wrong"
    TAKES_RESERVED = "takes a reserved register"

    @property
    def failed(self) -> bool:
        return self not in (Verdict.SAME, Verdict.UNUSABLE)


@dataclass
class Outcome:
    # The program's exit status, or None if it was not built.
    status: int | None
    # What the program printed, or else the compiler.
    output: str
    reserved_uses: list[str] = field(default_factory=list)
    # The rewrite and the function of each edit, in order.
    edits: list[tuple[str, str]] = field(default_factory=list)
    # What only the plugin's build gets wrong. Each starts with a function's name.
    faults: list[str] = field(default_factory=list)
    # How many units are wrong without the plugin too.
    set_aside: int = 0

    def complaints(self) -> list[str]:
        return re.findall(".*error.*", self.output) if self.status is None else self.faults


def libraries(case: Case) -> list[str]:
    """Of the C++ library only exceptions are needed, and loading all of it is slow."""
    return ["-lsupc++"] if case.file_name.endswith(".cc") else ["-lm"]


def convict(case: Case, right: Outcome, stock: Outcome, own: Outcome) -> Verdict:
    """GCC has faults too. Only what it gets right with the same flags counts against the plugin."""
    if stock.status is None:
        return Verdict.UNUSABLE
    if own.status is None:
        return Verdict.BUILD_FAILS
    if case.line_for_each_unit:
        missing = [line for line in right.output.splitlines() if line not in own.output.split("\n")]
        blamed = [line for line in missing if line in stock.output.split("\n")]
        own.faults = [f"{line} is the right line" for line in blamed]
        own.set_aside = len(missing) - len(blamed)
        if blamed or (own.status != 0 and not missing):
            return Verdict.RUNS_WRONG
    elif stock.status != 0:
        return Verdict.UNUSABLE
    elif own.status != 0 or own.output != stock.output:
        return Verdict.RUNS_WRONG
    own.faults = [use for use in own.reserved_uses if use not in stock.reserved_uses]
    return Verdict.TAKES_RESERVED if own.faults else Verdict.SAME


@dataclass
class Judge:
    compiler: Compiler
    cache: Cache
    plugin_arguments: tuple[str, ...] = ()

    def plugin_flags(self, *arguments: str) -> list[str]:
        return self.compiler.plugin_flags(*self.plugin_arguments, *arguments)

    def stock(self, case: Case) -> Outcome:
        key = digest(
            self.compiler.identity, case.file_name, case.source, *case.flags, *case.companions
        )
        known = self.cache.get(key)
        if known:
            return Outcome(*known)
        outcome = self._attempt(case, [], case.seconds)
        # A build may fail for want of a tool or a library that is installed later.
        if outcome.status is not None:
            self.cache.put(key, [outcome.status, outcome.output, outcome.reserved_uses])
        return outcome

    def expected(self, case: Case) -> Outcome:
        """The cheapest source of the right result. Only a build with the same flags convicts."""
        if case.checks_itself:
            return Outcome(0, "")
        return self.stock(replace(case, flags=("-O0",)) if case.line_for_each_unit else case)

    def verdict(self, case: Case, *arguments: str) -> tuple[Verdict, Outcome]:
        expected = self.expected(case)
        if expected.status != 0:
            return Verdict.UNUSABLE, expected
        flags = [*self.plugin_flags(*arguments), "-fopt-info-optimized"]
        own = self._attempt(case, flags, case.seconds)
        if own.status == -signal.SIGKILL and self.stock(case).status == 0:
            own = self._attempt(case, flags, case.seconds * PATIENCE)
        if own.status == 0 and own.output == expected.output and not own.reserved_uses:
            return Verdict.SAME, own
        return convict(case, expected, self.stock(case), own), own

    def _attempt(self, case: Case, plugin_flags: list[str], seconds: int) -> Outcome:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / case.file_name).write_text(case.source, encoding="latin-1")
            goal = ["-save-temps", *libraries(case)] if "-flto" in case.flags else ["-S"]
            naming = reserved.naming_flags(self.compiler, case.flags)
            command = [self.compiler.driver, "-w", *case.flags, *naming, *plugin_flags]
            built = run_limited(
                [*command, case.file_name, *case.companions, *goal], folder, BUILD_SECONDS
            )
            if built.status == 0:
                outcome = self._link_and_run(case, folder, seconds)
                assembly = "".join(path.read_text("latin-1") for path in folder.glob("*.s"))
                outcome.reserved_uses = reserved.uses(assembly, case.flags)
            else:
                outcome = Outcome(None, re.sub(r"(?m)^.*optimized: .*\n", "", built.errors))
            outcome.edits = REMARK.findall(built.errors)
            return outcome

    def _link_and_run(self, case: Case, folder: Path, seconds: int) -> Outcome:
        """Code that has been run before, at whatever level, is not run again."""
        assembly = [] if "-flto" in case.flags else sorted(folder.glob("*.s"))
        flags = [flag for flag in case.flags if not NOT_FOR_LINKS.match(flag)]
        code = [path.read_bytes() for path in assembly or [folder / "a.out"]]
        key = digest(self.compiler.identity, *flags, *code)
        known = self.cache.get(key)
        if known:
            return Outcome(*known)
        if assembly:
            command = [self.compiler.driver, *map(str, assembly), *flags, *QUICK_LINK]
            command += libraries(case) + (QUICKER_LINK if case.checks_itself else [])
            linked = run_limited(command, folder, BUILD_SECONDS)
            if linked.status != 0:
                return Outcome(None, linked.errors)
        ran = run_limited([*self.compiler.emulator, "./a.out"], folder, seconds)
        output = "" if case.checks_itself else ran.output
        if ran.status == 0:
            self.cache.put(key, [ran.status, output])
        return Outcome(ran.status, output)
