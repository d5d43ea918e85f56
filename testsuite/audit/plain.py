"""Finds what must be read to know that an instruction computes what its RTL says.

No tool here can judge that. Each pattern that isaopt may lift or propose is therefore a finding,
under a digest of its text, and so is each function that decides which operands it accepts."""

import re
from collections.abc import Iterator

from audit.finding import Finding
from audit.functions import Function, functions_called
from audit.patterns import Description, Pattern
from audit.reader import Item, Rtx, parts

PLAIN_MODE = re.compile(r"|[QHSD]I|CC\w*|VOID")
NEVER_PLAIN = {"unspec", "unspec_volatile", "use", "call", "trap_if", "match_parallel", "prefetch"}
# Those that judge masks, counts and condition modes. The others judge addresses and costs.
JUDGES_OPERANDS = re.compile(r"mask|shift|ccmode|2insn")


def has_plain_parts(item: Item) -> bool:
    if isinstance(item, Rtx) and item.code in ("high", "const"):
        return True
    if isinstance(item, Rtx):
        is_plain = item.code not in NEVER_PLAIN and PLAIN_MODE.fullmatch(item.mode)
        return bool(is_plain) and has_plain_parts(item.items)
    return isinstance(item, str) or all(map(has_plain_parts, item))


def is_plain(pattern: Pattern) -> bool:
    """Errs towards yes."""
    return (
        pattern.kind.startswith("define_insn")
        and any(each.code == "set" for each in parts(pattern.match))
        and has_plain_parts(pattern.match)
    )


def audit_plain(description: Description, functions: dict[str, Function]) -> Iterator[Finding]:
    judges = {name: each for name, each in functions.items() if JUDGES_OPERANDS.search(name)}
    for pattern in filter(is_plain, description.patterns):
        yield Finding(f"{pattern.name}@{pattern.digest}", "is believed", pattern.place)
        for function in functions_called(pattern.condition, judges):
            yield Finding(f"{function.name}@{function.digest}", "is believed", function.place)
