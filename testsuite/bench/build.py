"""Builds a program in a folder of its own, and runs it there."""
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench.programs import WORKLOADS, Program
from bench.sides import PROFILE_FEEDBACK, Side
from harness.compilers import digest
from harness.sources import cache_folder, debian_source

# GCC otherwise knows a static function's counts by the folder that it was built in.
PORTABLE_COUNTS = "--param=profile-func-internal-id=1"


def furnish(program: Program, folder: Path) -> None:
    (folder / "source").symlink_to(debian_source(program.package))
    if program.workload:
        shutil.copy(WORKLOADS / program.workload, folder)
    # Debian's patches to Lua include a header that its packaging writes.
    (folder / "lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH "none"\n')


def link(program: Program, compiler: list[str], folder: Path) -> Path:
    """Not as a PIE, so that qemu's addresses are those of the disassembly."""
    binary = folder / "program"
    command = [*compiler, *program.flags.split(), "-I.", f"-I{folder}", *map(str, program.files)]
    command += ["-no-pie", "-lm", *["-lstdc++"] * program.is_cplusplus, "-o", str(binary)]
    done = subprocess.run(
        command, cwd=folder / "source", stderr=subprocess.PIPE, text=True, check=False
    )
    if done.returncode or "-Wmissing-profile" in done.stderr:
        raise SystemExit(f"bench: {' '.join(command)}\n{done.stderr}")
    return binary


def run(program: Program, emulator: list[str], binary: Path) -> Iterator[bytes]:
    """Yields the output of each stage. With no environment, the stack is always at one address."""
    data = program.input
    for arguments in program.pipeline:
        command = ["env", "-i", *emulator, f"./{binary.name}", *arguments.split()]
        data = subprocess.check_output(command, input=data, cwd=binary.parent)
        yield data


def train(program: Program, side: Side, folder: Path) -> None:
    """Puts GCC's counts from a run without the plugin where -fprofile-use will look."""
    # The counts hold a checksum of each source's path.
    key = digest(program.identity, side.stock.identity(), PORTABLE_COUNTS, str(WORKLOADS))
    kept = cache_folder() / "feedback" / key
    if not kept.exists():
        command = [word for word in side.stock.command() if word != PROFILE_FEEDBACK]
        binary = link(program, [*command, "-fprofile-generate", PORTABLE_COUNTS], folder)
        list(run(program, side.compiler.emulator, binary))
        counts = folder / "counts"
        counts.mkdir()
        for path in folder.glob("*.gcda"):
            path.rename(counts / path.name)
        shutil.copytree(counts, kept, dirs_exist_ok=True)
    shutil.copytree(kept, folder, dirs_exist_ok=True)


def build(program: Program, side: Side, folder: Path) -> tuple[Path, str]:
    """Gives the program, and the compiler's remarks if it has the plugin."""
    furnish(program, folder)
    remarks = folder / "remarks"
    remarks.touch()
    asked = [f"-fopt-info-optimized-missed={remarks}"] if side.passes else []
    if PROFILE_FEEDBACK in side.flags.split():
        train(program, side, folder)
        asked.append(PORTABLE_COUNTS)
    return link(program, [*side.command(), *asked], folder), remarks.read_text()
