"""Each alias assembles to the same bytes as the instruction that isaopt expands it to."""
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.compilers import Compiler, configured_compilers, output_of

SKIPPED = 77
DRAWS = 4
LEAST_SHARE_COMPARED = 0.7
ASSEMBLER_FLAGS = {"power": "-Wa,-mpower10", "z": "-Wa,-march=arch13"}
# These differ from core to core, and LLVM has chosen other cores than the assembler has.
CORE_SPECIFIC = re.compile(r"m[ft](dear|esr|tcr|sprg[4-7]?)|waitimpl|waitrsv")


def alias_lines(isa: str) -> list[str]:
    draw = random.Random(1)
    folder = Path(os.environ["srcdir"], "machine-descs")
    text = (folder / f"{isa}.desc").read_text() + (folder / f"{isa}-supplement.desc").read_text()

    def operand(name: str) -> str:
        if name.isdigit():
            return name
        if name == "addr":
            return f"{draw.randrange(99)}({draw.randrange(1, 8)})"
        if name == "mask":
            return hex(draw.choice([0xFF, 0xFFFF0000, 0xF000000F, 0x7FFFFFFE, 0xFFFFFFFF]))
        if name in ("dst", "RI2", "RI4"):
            return str(4 * draw.randrange(1, 8))
        return str(draw.randrange(8))

    return sorted(
        {
            f"{mnemonic} {','.join(map(operand, names.split()))}"
            for mnemonic, names in re.findall(r"^alias (\S+)(.*) = ", text, re.M)
            if not CORE_SPECIFIC.fullmatch(mnemonic)
            for _ in range(DRAWS)
        }
    )


def expansions(isa: str, lines: list[str]) -> dict[str, str]:
    """Those lines whose operands fit, each with the real instruction that it stands for."""
    shown = output_of("./isaopt", "show", "--isa", isa, *lines)
    return {
        line: f"{mnemonic} {','.join(re.findall(r'=(-?[0-9]+)', operands))}"
        for line, mnemonic, operands in re.findall(r"^(.*) is (\S+)((?: \w+=-?\d+)*)$", shown, re.M)
    }


def encodings(compiler: Compiler, lines: list[str]) -> dict[str, str]:
    """Leaves out what the assembler refuses, such as the mnemonics of embedded cores."""
    with tempfile.TemporaryDirectory() as folder:
        flag = ASSEMBLER_FLAGS[compiler.family]
        done = subprocess.run(
            [compiler.driver, flag, "-c", "-xassembler", "-", "-o", f"{folder}/aliases.o"],
            input="".join(f"{line}; .balign 8,0\n" for line in lines),
            stderr=subprocess.PIPE,
            text=True,
        )
        refused = {int(number) for number in re.findall(r":(\d+): Error", done.stderr)}
        if refused:
            kept = [line for number, line in enumerate(lines, 1) if number not in refused]
            return encodings(compiler, kept)
        done.check_returncode()
        code = Path(folder, "code")
        objcopy = output_of(compiler.driver, "-print-prog-name=objcopy")
        output_of(objcopy, "-Obinary", "-j.text", f"{folder}/aliases.o", code)
        data = code.read_bytes()
    return {line: data[8 * place :][:8].hex() for place, line in enumerate(lines)}


def count_differences(compiler: Compiler) -> int:
    lines = alias_lines(compiler.family)
    expanded = expansions(compiler.family, lines)
    encoded = encodings(compiler, [*expanded, *expanded.values()])
    pairs = [(line, real) for line, real in expanded.items() if {line, real} <= encoded.keys()]
    wrong = [(line, real) for line, real in pairs if encoded[line] != encoded[real]]
    for line, real in wrong:
        print(f"'{line}' is {encoded[line]}, but '{real}' is {encoded[real]}")
    print(f"{compiler.family}: {len(pairs)} of {len(lines)} lines compared, {len(wrong)} differ")
    return len(wrong) + (len(pairs) < LEAST_SHARE_COMPARED * len(lines))


def main() -> int:
    compilers = [
        each for each in configured_compilers() if each.architecture in ("powerpc64le", "s390x")
    ]
    return int(sum(map(count_differences, compilers)) > 0) if compilers else SKIPPED


if __name__ == "__main__":
    sys.exit(main())
