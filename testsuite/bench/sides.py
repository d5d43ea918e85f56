"""The ways of building a program that the benchmark compares."""
import os
import subprocess
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from bench.programs import Program
from harness.compilers import Compiler, configured_compilers, digest, output_of

PROFILE_FEEDBACK = "-fprofile-use"
CLANG_RELEASE = 22
BUILT_PLUGINS = Path("plugins")


@dataclass(frozen=True)
class Cpu:
    name: str  # As llvm-mca knows it.
    architecture: str
    flag: str


CPUS = [
    Cpu("pwr8", "powerpc64le", "-mcpu=power8"),
    Cpu("pwr9", "powerpc64le", "-mcpu=power9"),
    Cpu("pwr10", "powerpc64le", "-mcpu=power10"),
    Cpu("z196", "s390x", "-march=z196"),
    Cpu("z14", "s390x", "-march=z14"),
    Cpu("z16", "s390x", "-march=z16"),
]


@cache
def compiler_for(architecture: str, plugins: Path = BUILT_PLUGINS) -> Compiler:
    for compiler in configured_compilers(plugins):
        if compiler.architecture == architecture:
            return compiler
    raise SystemExit(f"bench: configure needs a compiler for {architecture}")


@cache
def version_of(driver: str) -> str:
    return output_of(driver, "--version")


@cache
def compiles_cplusplus(driver: str) -> bool:
    probe = [driver, "-fsyntax-only", "-xc++", os.devnull]
    return subprocess.run(probe, stderr=subprocess.DEVNULL, check=False).returncode == 0


@dataclass(frozen=True)
class Side:
    cpu: Cpu
    flags: str = "-O2"
    passes: str = ""  # As in passes=, or "all"; empty for no plugin.
    peer: str = ""  # The command of another compiler than the configured one.
    plugins: Path = BUILT_PLUGINS

    def __str__(self) -> str:
        return " ".join(filter(None, [self.cpu.name, self.peer, self.flags, self.passes]))

    @property
    def compiler(self) -> Compiler:
        return compiler_for(self.cpu.architecture, self.plugins)

    @property
    def stock(self) -> "Side":
        return replace(self, passes="")

    def command(self) -> list[str]:
        words = [*(self.peer.split() or [self.compiler.driver]), self.cpu.flag, *self.flags.split()]
        if self.passes:
            words.append(f"-fplugin={self.compiler.plugin}")
        if self.passes not in ("", "all"):
            words.append(f"-fplugin-arg-isaopt-passes={self.passes}")
        return words

    def can_build(self, program: Program) -> bool:
        return not program.is_cplusplus or compiles_cplusplus(self.command()[0])

    def identity(self) -> str:
        plugin = self.compiler.plugin.read_bytes() if self.passes else b""
        peer = version_of(self.peer.split()[0]) if self.peer else ""
        return digest(self.compiler.identity, self.cpu.name, self.flags, self.passes, peer, plugin)


def clang(cpu: Cpu) -> list[tuple[str, Side]]:
    """As it comes, and without the two transformations that GCC 12 hardly makes at -O2."""
    command = f"clang-{CLANG_RELEASE} --target={compiler_for(cpu.architecture).target}"
    scalar = "-O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize"
    return [
        (f"clang {CLANG_RELEASE}", Side(cpu, peer=command)),
        ("scalar clang", Side(cpu, scalar, peer=command)),
    ]


def newer_gcc(cpu: Cpu) -> list[tuple[str, Side]]:
    """Those of the drivers in NEWER_GCC that make code for the CPU."""
    return [
        (f"GCC {output_of(driver, '-dumpversion').split('.')[0]}", Side(cpu, peer=driver))
        for driver in os.environ.get("NEWER_GCC", "").split()
        if output_of(driver, "-dumpmachine").startswith(f"{cpu.architecture}-")
    ]
