"""Runs a program under qemu, and pairs each block of its own code with how often it ran."""
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bench.build import run
from bench.programs import Program
from harness.compilers import Compiler, digest, output_of

COUNTER = Path("testsuite/bench/count-blocks.so").resolve()
PADDING = re.compile(r"nop|\.long|ori r2,r2,0|bcr 0,")


@dataclass(frozen=True)
class Block:
    address: int
    insns: tuple[str, ...]
    executions: int

    @property
    def executed(self) -> int:
        return self.executions * len(self.insns)


@dataclass(frozen=True)
class Profile:
    output: str  # A digest of all that the runs printed.
    size: int  # Instructions in the text section, without padding.
    blocks: list[Block]

    @property
    def executed(self) -> int:
        return sum(block.executed for block in self.blocks)


def disassemble(binary: Path, compiler: Compiler) -> dict[int, str]:
    objdump = output_of(compiler.driver, "-print-prog-name=objdump")
    listing = output_of(objdump, "--disassemble", "--section=.text", "--no-show-raw-insn", binary)
    rows = (line.split(":\t", 1) for line in listing.splitlines() if ":\t" in line)
    return {int(address, 16): " ".join(text.split()) for address, text in rows}


def profile(program: Program, compiler: Compiler, binary: Path) -> Profile:
    if not compiler.emulator:
        raise SystemExit("bench: counting instructions needs qemu, and so a cross compiler")
    qemu = [*compiler.emulator, "-plugin", str(COUNTER), "-d", "plugin", "-D", "tallies"]
    outputs = []
    executions: Counter[tuple[int, int]] = Counter()
    for output in run(program, qemu, binary):
        outputs.append(output)
        for line in binary.with_name("tallies").read_text().splitlines():
            address, length, count = map(int, line.split())
            executions[address, length] += count
    code = disassemble(binary, compiler)
    insns, position = tuple(code.values()), {address: n for n, address in enumerate(code)}
    blocks = [
        Block(address, insns[position[address] : position[address] + length], count)
        for (address, length), count in executions.items()
        if address in position
    ]
    return Profile(digest(*outputs), sum(not PADDING.match(insn) for insn in insns), blocks)
