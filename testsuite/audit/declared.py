"""What a pattern's RTL says that it writes and reads, in the places of assembly.py."""

import re
from dataclasses import dataclass, field

from audit.family import Family
from audit.reader import Item, Rtx, parts

OPERAND_CODES = ("match_operand", "match_scratch", "match_dup", "match_operator", "match_op_dup")
MEMORY_PREDICATE = re.compile(
    r"mem|nonimm|indexed|general_|input_|lwa_|^(s|loc|plus16_Q|any)_op|^$"
)
PAIR_MODES = ("TI", "PTI")


@dataclass
class Declared:
    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    constraints: dict[str, str] = field(default_factory=dict)


def hard_place(number: str, constants: dict[str, str], family: Family) -> str:
    number = constants.get(number, number)
    for name, place in family.registers.items():
        if constants.get(name, name) == number:
            return place
    is_general = number.isdigit() and int(number) < family.general_count
    return f"r{number}" if is_general else f"register-{number}"


def constraint_of(operand: Rtx) -> str:
    return operand.text(1 if operand.code == "match_scratch" else 2).replace(" ", "")


class Declarer:
    """An `alternative` of None stands for all of them together."""

    def __init__(
        self,
        rtl: tuple[Item, ...],
        alternative: int | None,
        constants: dict[str, str],
        family: Family,
    ) -> None:
        self.constants, self.family, self.declared = constants, family, Declared()
        self.operands = {
            f"%{each.text(0)}": each
            for each in parts(rtl)
            if each.code in ("match_operand", "match_scratch")
        }
        for place, operand in self.operands.items():
            choices = re.sub(r"[\s=%?!^$*]", "", constraint_of(operand)).split(",")
            chosen = choices if alternative is None else choices[alternative : alternative + 1]
            self.declared.constraints[place] = ",".join(chosen)
        self.read(rtl)
        for place, constraint in self.declared.constraints.items():
            for tied in re.findall(r"(?:^|[,&])(\d+)", constraint):
                self.declared.reads.add(f"%{tied}")
                self.declared.writes.add(place)
                if f"%{tied}+1" in self.declared.writes:
                    self.declared.reads.add(f"%{tied}+1")

    def places(self, item: Rtx) -> set[str]:
        if item.code in ("reg", "mem"):
            place = hard_place(item.text(0), self.constants, self.family)
            return {place if item.code == "reg" else "memory"}
        if item.code not in OPERAND_CODES:
            return set()
        place = f"%{item.text(0)}"
        operand = self.operands.get(place)
        places = {place}
        if operand and operand.mode in PAIR_MODES:
            places.add(place + "+1")
        if operand and operand.code == "match_operand" and MEMORY_PREDICATE.search(operand.text(1)):
            places.add("memory")
        for choice in self.declared.constraints.get(place, "").split(","):
            letters = re.sub(r"w.|e.|j..|[&+]", "", choice)
            places.update(*(self.family.constraints.get(letter, ()) for letter in letters))
        return places

    def write(self, target: Item) -> None:
        if not isinstance(target, Rtx):
            return
        if target.code in ("subreg", "strict_low_part", "zero_extract"):
            self.write(target.items[0])
            self.read(target)
            return
        self.declared.writes |= self.places(target)
        self.read(target.items)

    def read(self, item: Item) -> None:
        if isinstance(item, tuple):
            for each in item:
                self.read(each)
        elif isinstance(item, Rtx) and item.code in ("set", "clobber") and item.items:
            self.write(item.items[0])
            self.read(item.items[1:])
        elif isinstance(item, Rtx):
            self.declared.reads |= self.places(item)
            self.read(item.items)
