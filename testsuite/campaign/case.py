"""One program of a campaign, and how to build it."""
import random
from collections.abc import Callable
from dataclasses import dataclass

from harness.compilers import Compiler


@dataclass(frozen=True)
class Case:
    source: str
    flags: tuple[str, ...]
    # Further source files, by path.
    companions: tuple[str, ...] = ()
    # The exit status tells whether it ran right, so a run without the plugin is seldom needed.
    checks_itself: bool = False
    # It prints the same at every level, so that a quick build at -O0 gives the right output.
    same_at_every_level: bool = False
    # What it adds to the campaign's count.
    units: int = 1
    # CPU time for a run without the plugin.
    seconds: int = 1
    # Smaller sources, of which one is likely to fail too, given the names of suspect functions.
    parts: Callable[[list[str]], list["Case"]] = lambda _: []


# A case's name, and what makes it. Only those that a shard still has to run are made.
Recipe = tuple[str, Callable[[], Case]]

LEVELS = ["-O2"] * 5 + ["-O1", "-O3", "-Os", "-O2 -fPIC", "-O2 -g", "-O2 -fno-if-conversion"]
POWER_SERVERS = ["-mcpu=power8", "-mcpu=power8", "-mcpu=power9", "-mcpu=power10"]
CPUS = {
    "powerpc64le": POWER_SERVERS,
    "powerpc64": POWER_SERVERS + ["-mcpu=power7", "-mcpu=970", "-mtune=e5500", "-mtune=a2"],
    "powerpc": ["-mcpu=7450", "-mcpu=750", "-mcpu=7400", "-mtune=440", "-mtune=e500mc"],
    "s390x": [f"-march={cpu}" for cpu in "z10 z196 z196 zEC12 z13 z14 z14 z15 arch14".split()],
}


def varied_flags(compiler: Compiler, name: str) -> tuple[str, ...]:
    """A level and a CPU that depend only on the case's name."""
    rng = random.Random(name)
    return (*rng.choice(LEVELS).split(), *rng.choice(CPUS[compiler.architecture]).split())
