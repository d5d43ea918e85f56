"""Finds in assembly the registers that -ffixed-REG has reserved."""
import re
from collections.abc import Sequence

from harness.compilers import Compiler

FIXED = "-ffixed-"
COUNT_REGISTER = r"^\t(?:m[tf]ctr|bdn?z)"


def registers(flags: Sequence[str]) -> list[str]:
    return [flag.removeprefix(FIXED) for flag in flags if flag.startswith(FIXED)]


def naming_flags(compiler: Compiler, flags: Sequence[str]) -> list[str]:
    """By default POWER's registers are printed as bare numbers."""
    return ["-mregnames"] if compiler.family == "power" and registers(flags) else []


def uses(assembly: str, flags: Sequence[str]) -> list[str]:
    """Each as "FUNCTION uses REGISTER". GCC makes some itself, for arguments and calls."""
    patterns = [COUNT_REGISTER if name == "ctr" else rf"%{name}\b" for name in registers(flags)]
    if not patterns:
        return []
    found, function = set(), ""
    for start, use in re.findall(rf"(?m)^([A-Za-z_]\w*)[\w.]*:|({'|'.join(patterns)})", assembly):
        function = start or function
        if use:
            found.add(f"{function} uses {use.strip()}")
    return sorted(found)
