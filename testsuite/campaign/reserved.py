"""Finds in assembly the registers that -ffixed-REG has reserved."""
import re
from collections.abc import Sequence

from harness.compilers import Compiler

LABEL = re.compile(r"^(?:\.L\.)?([A-Za-z_]\w*)[\w.]*:", re.M)
COUNT_REGISTER = r"\t(m[tf]ctr|bdn?z)"
# Reserved or not, GCC's prologues may copy the stack pointer to z's r1 and POWER's r11. Whether one
# does depends on which registers it saves, and so on the plugin's edits.
FRAME_BASES = {"r1": r"%r1,.*%r15\b", "r11": r"%r11,.*%r1\b"}


def registers(flags: Sequence[str]) -> list[str]:
    """Of several flags for one register, the last counts."""
    roles = [re.fullmatch("-f(fixed|call-used|call-saved)-(.*)", flag) for flag in flags]
    last = {role[2]: role[1] for role in roles if role}
    return [name for name, role in last.items() if role == "fixed"]


def naming_flags(compiler: Compiler, flags: Sequence[str]) -> list[str]:
    """By default POWER's registers are printed as bare numbers."""
    return ["-mregnames"] if compiler.family == "power" and registers(flags) else []


def uses(assembly: str, flags: Sequence[str]) -> list[str]:
    """Each as "FUNCTION uses REGISTER". GCC makes some itself, for arguments and calls."""
    if not registers(flags):
        return []
    _, *parts = LABEL.split(assembly)
    found = set()
    for function, code in zip(parts[::2], parts[1::2]):
        for name in registers(flags):
            if name in FRAME_BASES and re.search(FRAME_BASES[name], code):
                continue
            pattern = COUNT_REGISTER if name == "ctr" else rf"%{name}\b"
            found |= {f"{function} uses {use}" for use in re.findall(pattern, code)}
    return sorted(found)
