"""Compares what each template can print with what its pattern declares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from audit.assembly import Effects, describe, instruction_lines
from audit.declared import Declared, Declarer
from audit.family import Family
from audit.finding import Finding
from audit.functions import Function, functions_called, strings
from audit.patterns import Description, Pattern

# In C code, only a string of this shape is taken for an instruction that should be known.
LOOKS_LIKE_ASSEMBLY = re.compile(r"[a-z][\w.%]* \S*%[a-zA-Z]?\d")


@dataclass(frozen=True)
class Printing:
    """Lines that are printed together."""

    alternative: int | None
    lines: tuple[str, ...]
    from_code: bool = False
    # A function may number its operands in its own way.
    has_own_operands: bool = False


def code_printings(
    code: str, alternative: int | None, printers: dict[str, Function]
) -> Iterator[Printing]:
    for text in strings(code):
        yield Printing(alternative, tuple(instruction_lines(text)), True)
    for function in functions_called(code, printers):
        for text in strings(function.body):
            yield Printing(alternative, tuple(instruction_lines(text)), True, True)


def printings(template: str, printers: dict[str, Function]) -> Iterator[Printing]:
    texts: list[tuple[int | None, str]] = [(None, template)]
    if template.startswith("@"):
        texts = list(enumerate(filter(None, map(str.strip, template[1:].splitlines()))))
    for alternative, text in texts:
        if text.startswith(("*", "{")):
            yield from code_printings(text, alternative, printers)
        else:
            lines = instruction_lines(text.replace("\\n", "\n").replace("\\t", " "))
            yield Printing(alternative, tuple(lines))


def may_share(written: str, read: str, declared: Declared) -> bool:
    """Whether the allocator could give a result and a separate input one register."""
    result, source = declared.constraints.get(written, "&"), declared.constraints.get(read, "")
    return (
        "&" not in result
        and read not in declared.writes
        and bool(set(result) & set(source) - {","})
    )


def differences(
    printing: Printing, described: dict[str, Effects], declared: Declared, family: Family
) -> Iterator[str]:
    def own(places: set[str]) -> set[str]:
        hidden = ("address", "%") if printing.has_own_operands else ("address",)
        return {place for place in places if not place.startswith(hidden)}

    written: set[str] = set()
    for line in filter(described.__contains__, printing.lines):
        writes, reads = own(described[line].writes), own(described[line].reads)
        yield from (f"writes {place}" for place in writes - declared.writes)
        # One string of C code may read what another wrote.
        earlier = declared.writes if printing.from_code else written
        yield from (f"reads {place}" for place in reads - declared.reads - earlier - written)
        for place in reads - written:
            if any(may_share(result, place, declared) for result in written):
                yield f"may overwrite {place} early"
        for place in own(described[line].bases):
            if family.any_general in declared.constraints.get(place, ""):
                yield f"may take r0 for the base {place}"
        written |= writes


def pattern_findings(
    pattern: Pattern,
    printing: Printing,
    described: dict[str, Effects],
    declared: Declared,
    family: Family,
) -> Iterator[Finding]:
    for what in differences(printing, described, declared, family):
        yield Finding(pattern.name, what, pattern.place)
    for line in printing.lines:
        if line not in described and (not printing.from_code or LOOKS_LIKE_ASSEMBLY.match(line)):
            yield Finding(line.split()[0], "is not identified", pattern.place)


def audit_templates(
    description: Description, functions: dict[str, Function], family: Family, isaopt: Path
) -> Iterator[Finding]:
    printers = {name: function for name, function in functions.items() if function.prints}
    printed = [
        (pattern, printing)
        for pattern in description.patterns
        for printing in set(printings(pattern.template, printers))
        if printing.lines
    ]
    lines_of = {
        function: [line for text in strings(function.body) for line in instruction_lines(text)]
        for function in printers.values()
    }
    lines = [line for _, printing in printed for line in printing.lines]
    described = describe(
        lines + [line for each in lines_of.values() for line in each], family, isaopt
    )
    for pattern, printing in printed:
        declarer = Declarer(pattern.match, printing.alternative, description.constants, family)
        yield from pattern_findings(pattern, printing, described, declarer.declared, family)
    # Strings alone do not show all that a function prints, and some print outside any pattern.
    for function, its_lines in lines_of.items():
        if any(" " in line and line in described for line in its_lines):
            yield Finding(
                f"{function.name}@{function.digest}", "prints instructions", function.place
            )
