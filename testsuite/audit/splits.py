"""Follows the insns that splits, peepholes, expanders and their helpers emit, in textual order.

It looks for a register that is read wider than it was set, and for writes of hard registers that
the insn being replaced did not declare."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from audit.declared import Declarer, hard_place
from audit.family import Family
from audit.finding import Finding
from audit.functions import Function, without_comments
from audit.patterns import Description, Pattern
from audit.reader import Item, Rtx, parts

WIDTHS = {"QI": 8, "HI": 16, "SI": 32, "DI": 64, "P": 64, "word_": 64}
NAME = r"operands\[\w+\]|\w+"
NUMBER_OF = r"(?:(?:REGNO|reg_or_subregno|true_regnum) \()?"
ALIAS = re.compile(rf"({NAME}) = {NUMBER_OF}({NAME})\)?$")
VIEW = re.compile(
    r"(?:simplify_gen_subreg|lowpart_subreg|gen_lowpart(?:_SUBREG)?|gen_rtx_(?:SUB)?REG)"
    rf" \((\w+)mode, {NUMBER_OF}({NAME})"
)
EMISSION = re.compile(
    rf"\b(?:emit_move_insn|gen_rtx_SET|gen_(?!rtx|lowpart|reg_|int_)\w+) \(({NAME})"
)


@dataclass(frozen=True)
class View:
    register: str
    width: int | None  # None if it is not known, or not an integer's.


class Tracker:
    def __init__(self, rtl: tuple[Item, ...]) -> None:
        self.views: dict[str, View] = {}
        self.defined: dict[str, int | None] = {}
        self.found: set[str] = set()
        for each in parts(rtl):
            if each.code in ("match_operand", "match_scratch"):
                name = f"operands[{each.text(0)}]"
                self.views[name] = View(name, WIDTHS.get(each.mode))
                self.defined[name] = WIDTHS.get(each.mode)

    def view(self, name: str) -> View:
        """A helper's argument may be as wide as a register."""
        return self.views.get(name, View(name, 64))

    def read(self, view: View) -> None:
        defined = self.defined.get(view.register)
        if defined and view.width and view.width > defined:
            self.found.add("reads more than was set")

    def write(self, view: View) -> None:
        self.defined[view.register] = view.width

    def name_views(self, statement: str) -> str:
        """Gives each change of mode a name, and puts that in its place."""

        def named(found: re.Match[str]) -> str:
            name = f"view{len(self.views)}"
            self.views[name] = View(self.view(found[2]).register, WIDTHS.get(found[1]))
            return name + ")" * (found[0].count("(") == 1) + "\0"

        return re.sub(
            r"\)?\0[^;]*$" if " = " in statement else r"\)?\0", "", VIEW.sub(named, statement)
        )

    def follow_code(self, code: str) -> None:
        for text in re.split(r"[;{}]", " ".join(without_comments(code).split())):
            statement = self.name_views(text.strip())
            alias = ALIAS.search(statement)
            if alias and alias[2] in self.views:
                self.views[alias[1]] = self.views[alias[2]]
            elif fresh := re.search(rf"({NAME}) = gen_reg_rtx \((\w*)mode", statement):
                self.views[fresh[1]] = View(fresh[1], WIDTHS.get(fresh[2]))
                self.write(self.views[fresh[1]])
            elif emitted := EMISSION.search(statement) or re.search(
                r"gen_rtx_[A-Z]+ ()", statement
            ):
                for name in re.findall(NAME, statement[emitted.end() :]):
                    self.read(self.view(name))
                self.write(self.view(emitted[1]))

    def follow_rtl(self, rtl: tuple[Item, ...]) -> None:
        def views(item: Item) -> list[View]:
            uses = [each for each in parts(item) if each.code in ("match_dup", "match_operand")]
            return [self.view(f"operands[{each.text(0)}]") for each in uses]

        for each in parts(rtl):
            if each.code == "subreg" and each.items:
                for inner in views(each.items[0])[:1]:
                    self.read(View(inner.register, WIDTHS.get(each.mode)))
            elif each.code == "set" and each.items:
                for view in views(each.items[1:]):
                    self.read(view)
                if isinstance(each.items[0], Rtx) and each.items[0].code.startswith("match"):
                    self.write(views(each.items[0])[0])


def width_findings(pattern: Pattern) -> set[str]:
    tracker = Tracker(pattern.match or pattern.result)
    tracker.follow_code(pattern.code)
    tracker.follow_rtl(pattern.result)
    # Later insns read a result at the width that the replaced insn gave it.
    for each in parts(pattern.match):
        if each.code == "set" and isinstance(target := each.items[0], Rtx):
            tracker.read(View(f"operands[{target.text(0)}]", WIDTHS.get(target.mode)))
    return tracker.found


def audit_splits(
    description: Description, functions: dict[str, Function], family: Family
) -> Iterator[Finding]:
    def hard_writes(rtl: tuple[Item, ...]) -> set[str]:
        writes = Declarer(rtl, None, description.constants, family).declared.writes
        return {place for place in writes if not place.startswith(("%", "memory"))}

    generators = {each.instance: each for each in description.patterns if each.instance}
    for pattern in description.patterns:
        if not pattern.result and not pattern.code:
            continue
        found = width_findings(pattern)
        if pattern.match:
            writes = hard_writes(pattern.result)
            for name in re.findall(r"\bgen_(\w+) ?\(", pattern.code):
                if name in generators:
                    writes |= hard_writes(generators[name].match or generators[name].result)
            for number in re.findall(r"gen_rtx_REG \(\w+, ([A-Z0-9_]+)\)", pattern.code):
                writes.add(hard_place(number, description.constants, family))
            found |= {
                f"splits to a write of {place}" for place in writes - hard_writes(pattern.match)
            }
        yield from (Finding(pattern.name, what, pattern.place) for what in found)
    for function in functions.values():
        if VIEW.search(function.body):
            tracker = Tracker(())
            tracker.follow_code(function.body)
            yield from (Finding(function.name, what, function.place) for what in tracker.found)
