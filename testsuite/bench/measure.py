"""Profiles and figures. Each is kept under a digest of all that it depends on, the plugin too."""
import sys
import tempfile
from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path

from bench.build import build
from bench.mca import modelled_cycles
from bench.profile import Block, Profile, profile
from bench.programs import Program
from bench.remarks import Worth, refusals_in, worth_by_rewrite
from bench.sides import Cpu, Side
from campaign.cache import Cache
from harness.compilers import digest

EXECUTED = "Instructions executed under qemu"
CYCLES = "Cycles modelled by llvm-mca"
MEASURES: dict[str, Callable[[Profile, Cpu], float]] = {
    EXECUTED: lambda profile, _: profile.executed,
    CYCLES: modelled_cycles,
    "Static instructions": lambda profile, _: profile.size,
}
METHOD = "bench-1"  # Changes with the way that anything is measured.


def key_of(program: Program, side: Side) -> str:
    return digest(METHOD, program.identity, side.identity())


class Measurer:
    def __init__(self) -> None:
        self._cache = Cache()

    def profile(self, program: Program, side: Side) -> Profile:
        key = key_of(program, side)
        if kept := self._cache.get(key):
            output, size, blocks = kept
            return Profile(output, size, [Block(at, tuple(insns), n) for at, insns, n in blocks])
        print(f"bench: {program.package}, {side}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            binary, remarks = build(program, side, Path(folder))
            found = profile(program, side.compiler, binary)
        sys.stderr.writelines(refusals_in(remarks))
        self._cache.put(digest(key, "worth"), worth_by_rewrite(remarks))
        self._cache.put(key, astuple(found))
        return found

    def worth(self, program: Program, side: Side) -> dict[str, Worth]:
        self.profile(program, side)
        kept = self._cache.get(digest(key_of(program, side), "worth"))
        return {rewrite: Worth(*figures) for rewrite, figures in kept.items()}

    def figure(self, measure: str, program: Program, side: Side) -> float:
        key = digest(METHOD, measure, program.identity, side.identity())
        if (kept := self._cache.get(key)) is None:
            kept = MEASURES[measure](self.profile(program, side), side.cpu)
            self._cache.put(key, kept)
        return float(kept)
