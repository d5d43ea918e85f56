"""Asks isaopt's descriptions what the lines of a template write and read.

A place is `%N` for an operand, `%N+1` for the register after it, or a name of `isaopt show`'s."""

import itertools
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from audit.family import Family
from audit.reader import AuditError

OPERAND = re.compile(r"%([a-zA-Z]?)(\d+)")
SHOWN = re.compile(r"^(.*) is \S+(.*)\nwrites:(.*)\nreads:(.*)\n((?:.+\n)*)", re.MULTILINE)
ROLE = re.compile(r"^  (\S+) +register (\w+)(.*)", re.MULTILINE)
NUMBERED = re.compile(r"(r|flags)(\d+)")
MOST_NAMED_PLACES = 7
LINES_PER_RUN = 2000


@dataclass
class Effects:
    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    bases: set[str] = field(default_factory=set)  # Where register 0 would read as zero.


def instruction_lines(template: str) -> list[str]:
    """Without labels, directives and comments."""
    lines = [re.sub(r"^\s*[\w.%=]+:|#.*", "", line) for line in re.split(r"[\n;]", template)]
    return [" ".join(line.split()) for line in lines if re.match(r"\s*[a-z%]", line)]


def renderings(line: str, family: Family) -> Iterator[tuple[str, dict[int, str]]]:
    """What the line may print as, and the operand behind each stand-in."""
    mnemonic, _, operands = line.partition(" ")
    operands = operands.replace("%%", "%").replace("%=", "")
    taken = set(map(int, re.findall(r"\d+", OPERAND.sub("", operands.replace("%r", "")))))
    spare = (number for number in family.stand_ins if number not in taken)
    numbers: dict[str, int] = {}

    def printed(use: str, in_mnemonic: bool) -> tuple[str, ...]:
        found = OPERAND.fullmatch(use)
        if not found or re.fullmatch(r"%r\d+", use):
            return (re.sub("%[sdu]", "symbol", use),)
        if in_mnemonic:
            return family.suffixes.get(found[1], ("",))
        place = "address" if found[1] and found[1] in family.address_letters else f"%{found[2]}"
        if place not in numbers:
            numbers[place] = next(spare)
        number = numbers[place]
        forms = family.operands.get(found[1], ("N",))
        return tuple(
            each.replace("4*N", str(4 * number)).replace("N", str(number)) for each in forms
        )

    uses = r"(%[a-zA-Z]?\d+)"
    pieces = [printed(each, True) for each in re.split(uses, mnemonic)] + [(" ",)]
    pieces += [printed(each, False) for each in re.split(uses, operands)]
    for choice in itertools.product(*pieces):
        yield "".join(choice), {number: place for place, number in numbers.items()}


def place_of(name: str, operands: dict[int, str]) -> str:
    found = NUMBERED.fullmatch(name)
    number = int(found[2]) if found else -1
    if number in operands:
        return operands[number]
    is_partner = found and found[1] == "r" and number - 1 in operands
    return operands[number - 1] + "+1" if is_partner else name


def add_shown(
    effects: Effects, shown: re.Match[str], operands: dict[int, str], family: Family
) -> None:
    for places, names in ((effects.writes, shown[3].split()), (effects.reads, shown[4].split())):
        if len(names) > MOST_NAMED_PLACES:
            names = [name for name in names if not NUMBERED.fullmatch(name)] + ["many-registers"]
        places |= {place_of(name, operands) for name in names}
    # A footprint leaves out floating-point and vector operands, and does not tell bases apart.
    values = dict(re.findall(r"(\S+)=(\d+)", shown[2]))
    for name, register_class, roles in ROLE.findall(shown[5]):
        place = operands.get(int(values.get(name, -1)))
        if place and register_class != "crbitrc":
            effects.writes |= {place} if "written" in roles else set()
            effects.reads |= {place} if "read" in roles else set()
            effects.bases |= {place} if register_class in family.base_classes else set()
    for inside in re.findall(r"\(([\d,]+)\)", shown[1]):
        numbers = map(int, re.findall(r"\d+", inside))
        effects.bases |= {operands[each] for each in numbers if each in operands} & effects.reads


def show(isaopt: Path, family: Family, texts: list[str]) -> Iterator[re.Match[str]]:
    for start in range(0, len(texts), LINES_PER_RUN):
        command = [str(isaopt), "show", "--isa", family.isa, *texts[start : start + LINES_PER_RUN]]
        result = subprocess.run(command, capture_output=True, text=True)
        # A line that is not known gives status 1, and is a finding.
        if result.returncode not in (0, 1):
            raise AuditError(f"{isaopt} show: {result.stderr.strip()}")
        yield from SHOWN.finditer(result.stdout)


def describe(lines: Iterable[str], family: Family, isaopt: Path) -> dict[str, Effects]:
    """The effects of each line that the description identifies."""
    rendered = {line: list(renderings(line, family)) for line in set(lines)}
    texts = sorted({text for each in rendered.values() for text, _ in each if text[0].isalpha()})
    shown = {each[1]: each for each in show(isaopt, family, texts)}
    described: dict[str, Effects] = {}
    for line, forms in rendered.items():
        for text, operands in forms:
            if text in shown:
                add_shown(described.setdefault(line, Effects()), shown[text], operands, family)
    return described
