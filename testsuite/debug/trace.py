"""Builds a program, and runs it under gdb and qemu's stub."""
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from harness.compilers import Compiler, output_of
from harness.process import run_limited

IN_GDB = Path(__file__).resolve().with_name("in_gdb.py")
GDB_SECONDS = 120
# Each call in the source is then one call of the same function at every level.
KEEP_CALLS = "-fno-inline -fno-ipa-cp -fno-ipa-sra -fno-ipa-icf -fno-partial-inlining"


@dataclass(frozen=True)
class Stop:
    function: str
    address: int
    line: int
    values: dict[str, int | None]  # By NAME:LINE of the declaration. None is <optimized out>.


def compile_to(assembly: Path, compiler: Compiler, source: Path, *flags: str) -> Path:
    output_of(
        compiler.driver, "-g", "-w", *KEEP_CALLS.split(), *flags, "-S", source, "-o", assembly
    )
    return assembly


def trace(compiler: Compiler, assembly: Path) -> list[Stop]:
    """Stops at each instruction of every function but main."""
    folder, program = assembly.parent, assembly.with_suffix("")
    socket, output = program.with_suffix(".socket"), program.with_suffix(".json")
    output_of(compiler.driver, "-static", assembly, "-lm", "-o", program)
    emulator = compiler.emulator or [f"qemu-{compiler.architecture.replace('powerpc', 'ppc')}"]
    command = [*emulator, "-g", socket.name, str(program)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as stub:
        try:
            while not socket.exists() and stub.poll() is None:
                time.sleep(0.01)
            call = f"python record({socket.name!r}, {output.name!r})"
            gdb = ["gdb-multiarch", "-batch", "-nx", "-x", str(IN_GDB), "-ex", call, str(program)]
            done = run_limited(gdb, folder, GDB_SECONDS)
        finally:
            stub.kill()
    if done.status:
        raise SystemExit(f"gdb failed on {program.name}, with status {done.status}:\n{done.errors}")
    return [Stop(**stop) for stop in json.loads(output.read_text())]
