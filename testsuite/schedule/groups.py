#!/usr/bin/env python3
"""The supplements put each instruction where GCC's pipeline description puts it in a group."""
import re
import sys
import tempfile
from pathlib import Path

from harness.compilers import TESTSUITE, Compiler, configured_compilers, output_of

# By the name of the dispatch slots that GCC reserves: whether it is cracked, and its place.
PLACES = {
    "DU_any": (False, ""),
    "DU": (False, ""),
    "DU_first": (False, "first"),
    "du1": (False, "first"),
    "DU_cracked": (True, "first"),
    "DU2F": (True, "first"),
    "DU_both": (False, "alone"),
    "DU4": (False, "alone"),
}


def by_gcc(compiler: Compiler, cpu: str, folder: Path) -> set[tuple[str, tuple[bool, str]]]:
    dump, source = folder / "sched2", TESTSUITE / "shell/varied.c"
    flags = ["-O2", f"-mtune={cpu}", "-dp", "-fsched-verbose=2", f"-fdump-rtl-sched2={dump}"]
    assembly = output_of(compiler.driver, *flags, "-S", "-o", "-", source)
    listings = re.split(r"^\t\.type\t\S+, @function$", assembly, flags=re.M)[1:]
    found = set()
    for listing, schedule in zip(listings, dump.read_text().split(";; Function ")[1:], strict=True):
        slots = dict(re.findall(rf"--> +b +\d+: i +(\d+) .*:(\w+)_{cpu}(?:,|$)", schedule, re.M))
        for mnemonic, insn in re.findall(r"^\t(\S+) .*# (\d+)\t\[c=\d+ l=4\]", listing, re.M):
            if slots.get(insn) in PLACES:
                found.add((mnemonic, PLACES[slots[insn]]))
    return found


def by_description(cpu: str, mnemonic: str) -> tuple[bool, str]:
    shown = output_of("./isaopt", "show", "--cpu", cpu, mnemonic)
    place = "alone" if "ends a group" in shown else "first" if "begins a group" in shown else ""
    return place == "first" and not re.search(r"micro-ops +1,", shown), place


def main() -> int:
    compilers = [each for each in configured_compilers() if each.architecture == "powerpc64le"]
    if not compilers:
        return 77
    failures = 0
    for cpu in ("power7", "power8"):
        with tempfile.TemporaryDirectory() as folder:
            found = by_gcc(compilers[0], cpu, Path(folder))
        assert len({place for _, place in found}) == 4, f"the sample lacks a kind: {found}"
        for mnemonic, place in sorted(found):
            if (described := by_description(cpu, mnemonic)) != place:
                print(f"{cpu}: {mnemonic} is {described} here and {place} in GCC")
                failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
