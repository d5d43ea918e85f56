"""Conditions, many of which nearly repeat an earlier one."""
from collections.abc import Callable
from dataclasses import dataclass, replace

from campaign.directed.scope import Scope, Type, Value, literal

EQUALITIES, ORDERS = ("==", "!="), ("<", "<=", ">", ">=")
RELATIONS = EQUALITIES * 2 + ORDERS


@dataclass(frozen=True)
class Comparison:
    left: Value
    right: Value | int
    type: Type


class Conditions:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.earlier: list[Comparison] = []

    def any(self) -> str:
        table: list[tuple[int, Callable[[], str]]] = [
            (5, self.with_zero),
            (4, self.with_constant),
            (4, self.with_variable),
            (7, self.echo),
            (3, self.mask_test),
            (2, self.with_memory),
            (1, self.carry),
            (1, self.in_range),
            (self.scope.dialect.has_floats, self.floating),
            (1, self.both),
        ]
        return self.scope.weighted(table)()

    def write(self, comparison: Comparison, relations: tuple[str, ...] = RELATIONS) -> str:
        self.earlier.append(comparison)
        right, wanted = comparison.right, comparison.type
        relation = self.scope.pick(*relations)
        if isinstance(right, Value):
            return f"{comparison.left.to(wanted)} {relation} {right.to(wanted)}"
        self.scope.landmarks.append(right)
        if right == 0 and not wanted.signed:
            relation = self.scope.pick("==", "!=")
        return f"{comparison.left.to(wanted)} {relation} {literal(right, wanted)}"

    def type_for(self, value: Value) -> Type:
        return self.scope.pick(value.type, value.type, value.type, self.scope.any_type())

    def with_zero(self, value: Value | None = None) -> str:
        value = value or self.scope.read()
        wanted = Type(self.type_for(value).width, self.scope.chance(0.7))
        return self.write(Comparison(value, 0, wanted))

    def with_constant(self) -> str:
        value = self.scope.read()
        wanted = self.type_for(value)
        return self.write(Comparison(value, self.scope.constant(wanted.width), wanted))

    def with_variable(self) -> str:
        left = self.scope.read()
        others = [other for other in self.scope.variables if other != left]
        return self.write(Comparison(left, self.scope.pick(*others), self.type_for(left)))

    def repeatable(self) -> str:
        """A compare that `echo` can take up."""
        return self.scope.pick(self.with_constant, self.with_variable)()

    def related_pair(self) -> tuple[str, Callable[[], str]]:
        """A compare, and what writes one like it for later. Most pairs split three ways."""
        if self.scope.chance(0.35):
            return self.repeatable(), self.echo
        left, other = self.scope.read(), self.scope.read()
        wanted = self.scope.pick(left.type, left.type.word)
        number = self.scope.pick(self.scope.rng.randint(1, 100), self.scope.constant(wanted.width))
        both = Comparison(left, other if self.scope.chance(0.4) else number, wanted)
        first, second = self.scope.pick((ORDERS, EQUALITIES), (EQUALITIES, ORDERS))
        return self.write(both, first), lambda: self.write(both, second)

    def with_memory(self) -> str:
        left = self.scope.read()
        loaded = Value(f"m->{left.type}s[{self.scope.read().text} & 7]", left.type)
        self.earlier.append(Comparison(left, 0, left.type))
        return f"{left.text} {self.scope.pick(*RELATIONS)} {loaded.text}"

    def echo(self) -> str:
        """An earlier compare, swapped, off by one, or of another sign or width."""
        visible = self.scope.variables + self.scope.counters
        usable = [
            old
            for old in self.earlier[-3:]
            if old.left in visible and (isinstance(old.right, int) or old.right in visible)
        ]
        if not usable:
            return self.with_constant()
        old = self.scope.pick(*usable)
        if isinstance(old.right, int):
            near = replace(old, right=old.right + self.scope.pick(-1, 1))
        else:
            near = replace(old, left=old.right, right=old.left)
        other_sign = replace(old, type=Type(old.type.width, not old.type.signed))
        other_type = replace(old, type=self.scope.any_type())
        return self.write(self.scope.pick(old, old, near, near, near, other_sign, other_type))

    def mask_test(self) -> str:
        value = self.scope.read()
        word = value.type.word
        mask = literal(self.scope.mask(word.width), word)
        return f"({value.to(word)} & {mask}) {self.scope.pick('== 0', '!= 0', '== ' + mask)}"

    def carry(self) -> str:
        left = self.scope.read()
        word = left.type.word
        total = f"{left.to(word)} {self.scope.pick('+', '-')} {self.scope.read().to(word)}"
        return f"{total} {self.scope.pick('<', '>=', '>')} {left.to(word)}"

    def in_range(self) -> str:
        value = self.scope.read()
        word, low = value.type.word, self.scope.constant(value.type.width)
        span = self.scope.pick(2, 10, 128, 256, 32768, 65536)
        self.scope.landmarks += [low, low + span]
        return f"{value.to(word)} - {literal(low, word)} < {span}"

    def floating(self) -> str:
        left, right = (f"m->doubles[{self.scope.read().text} & 3]" for _ in range(2))
        return f"{self.scope.pick('', '!')}({left} {self.scope.pick(*RELATIONS)} {right})"

    def both(self) -> str:
        return f"({self.any()}) {self.scope.pick('&&', '||', '&', '^')} ({self.any()})"
