"""The programs and CPUs of the benchmark, and how to build one for the other."""
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness.compilers import Compiler
from harness.sources import debian_source


@dataclass(frozen=True)
class Cpu:
    name: str  # As llvm-mca knows it.
    architecture: str
    flag: str


CPUS = [
    Cpu("pwr8", "powerpc64le", "-mcpu=power8"),
    Cpu("pwr9", "powerpc64le", "-mcpu=power9"),
    Cpu("z196", "s390x", "-march=z196"),
    Cpu("z14", "s390x", "-march=z14"),
]


@dataclass(frozen=True)
class Program:
    package: str
    sources: str  # Patterns.
    flags: str
    # Arguments for each run. The first reads the sample, and each other the output before it.
    pipeline: tuple[str, ...]
    left_out: str = ""

    def files(self) -> list[Path]:
        root = debian_source(self.package)
        found = [path for pattern in self.sources.split() for path in sorted(root.glob(pattern))]
        return [path for path in found if path.name not in self.left_out.split()]


PROGRAMS = [
    Program("zlib", "*.c test/minigzip.c", "-I. -DHAVE_UNISTD_H", ("-6", "-d")),
    Program(
        "bzip2", "*.c", "", ("-c", "-dc"), "bzip2recover.c dlltest.c mk251.c spewG.c unzcrash.c"
    ),
    Program(
        "lz4", "lib/*.c programs/*.c", "-Ilib -DXXH_NAMESPACE=LZ4_", ("-c", "-dc", "-c -6", "-dc")
    ),
    # Lua would seed its hashes and pivots from addresses and the clock.
    Program(
        "lua5.4",
        "src/*.c",
        "-DLUA_USE_POSIX -Dluai_makeseed(L)=1 -Dl_randomizePivot()=1",
        ("workload.lua",),
        "luac.c",
    ),
]


def sample() -> bytes:
    """About 600 kB of C."""
    return b"".join(path.read_bytes() for path in PROGRAMS[2].files())


def build(program: Program, compiler: Compiler, flags: list[str], folder: Path) -> Path:
    """Not as a PIE, so that qemu's addresses are those of the disassembly."""
    # Debian's patches to Lua include a header that its packaging writes.
    (folder / "lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH "none"\n')
    binary = folder / "program"
    command = [compiler.driver, "-w", "-O2", *flags, *program.flags.split(), f"-I{folder}"]
    command += [*map(str, program.files()), "-no-pie", "-lm", "-o", str(binary)]
    subprocess.run(command, cwd=debian_source(program.package), check=True)
    return binary
