"""Writes a function's body: its lines and blocks, and the statements that all others use."""
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from campaign.directed.conditions import Conditions
from campaign.directed.expressions import Expressions
from campaign.directed.scope import I32, NARROW, U32, Scope, Type, Value, literal

MAX_NESTING = 2


class Kind(NamedTuple):
    """A kind of statement. One that nests holds other statements."""

    weight: int
    write: Callable[["Writer"], object]
    nests: bool = False


class Writer:
    """One statement a line, so that a failing function can be cut down by lines.

    An object gets its first value on the line that declares it, so no cut leaves it undefined.
    Only whole statements have side effects, so the order of evaluation never matters.
    """

    def __init__(self, name: str, scope: Scope, kinds: list[Kind], budget: int) -> None:
        self.name = name
        self.scope = scope
        self.kinds = kinds
        self.budget = budget
        self.conditions = Conditions(scope)
        self.expressions = Expressions(scope, self.conditions)
        self.lines: list[str] = []
        # What must stand in front of the function.
        self.preamble: list[str] = []
        self.nesting = 0
        self._names = 0
        self._uses: list[Callable[[], object]] = []

    def emit(self, line: str) -> None:
        self.lines.append("  " * (self.nesting + 1) + line)

    def fresh(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def declare(self, wanted: Type, text: str) -> Value:
        variable = Value(self.fresh(), wanted)
        self.emit(f"{wanted} {variable.text} = {text};")
        return variable

    def keep(self, wanted: Type, text: str) -> Value:
        """Declares a variable for later statements to read."""
        return self.scope.add(self.declare(wanted, text))

    def statement(self) -> None:
        self.budget -= 1
        if self._uses and self.scope.chance(0.4):
            self.scope.pick(*self._uses)()
        elif self.nesting and self.scope.chance(0.15):
            self.assign()
        else:
            self.one_of(self.kinds)

    def either(self, *ways: Callable[["Writer"], object]) -> None:
        self.scope.pick(*ways)(self)

    def one_of(self, kinds: list[Kind]) -> None:
        may_nest = self.nesting < MAX_NESTING
        table = [(kind.weight, kind.write) for kind in kinds if may_nest or not kind.nests]
        self.scope.weighted(table)(self)

    def interlude(self) -> None:
        """Other statements, for something to stay alive across."""
        for _ in range(self.scope.pick(0, 1, 1, 2)):
            if self.budget > 0:
                self.statement()

    @contextmanager
    def offering(self, use: Callable[[], object]) -> Iterator[None]:
        """Statements inside may be `use`, which works on an object that is no integer variable."""
        self._uses.append(use)
        yield
        self._uses.pop()

    def mingle(self, use: Callable[[], object]) -> None:
        """Puts uses of an object among other statements, and into their branches and loops."""
        with self.offering(use):
            use()
            self.interlude()
            if self.scope.chance(0.5):
                use()

    @contextmanager
    def block(self, head: str, tail: str = "}") -> Iterator[None]:
        """What the block leaves unread flows into a variable that outlives it."""
        outer = list(self.scope.variables)
        self.emit(f"{head} {{".lstrip())
        self.nesting += 1
        yield
        inner = [value for value in self.scope.unread if value not in outer]
        self.scope.variables = outer
        self.scope.unread = [value for value in self.scope.unread if value in outer]
        if inner:
            target = self.scope.pick(*outer)
            self.emit(f"{target.text} = {self.fold([target, *inner], target.type.word)};")
            self.scope.unread.append(target)
        self.nesting -= 1
        self.emit(tail)

    def body(self) -> None:
        for _ in range(self.scope.pick(1, 1, 2, 3)):
            if self.budget > 0:
                self.statement()
            else:
                self.scope.pick(self.assign, self.assign, self.store, *self._uses * 2)()
                break

    def fold(self, values: list[Value], word: Type) -> str:
        total = values[0].to(word)
        for value in values[1:]:
            total = f"({total} {self.scope.pick('+', '^', '-', '* 3 +')} {value.to(word)})"
        return total

    def define(self) -> Value:
        value = self.expressions.any()
        return self.keep(self.scope.pick(value.type, value.type, self.scope.any_type()), value.text)

    def assign(self) -> None:
        self.assign_one_of(self.scope.variables)

    def assign_one_of(self, variables: list[Value]) -> None:
        target = self.scope.pick(*variables)
        self.scope.unread.append(target)
        self.set(target, self.expressions.any().text)

    def set(self, target: Value, text: str) -> None:
        self.emit(f"{target.text} = {text};")
        if target not in self.scope.unread:
            self.scope.unread.append(target)

    def move(self, among: list[Value] | None = None) -> None:
        """An assignment of about one instruction, which GCC likes to make conditional."""
        target, source = self.scope.pick(*among or self.scope.variables), self.scope.read()
        word = target.type.word
        number = literal(self.scope.constant(word.width), word)
        narrowed = self.scope.pick(target, source).to(self.scope.pick(I32, U32, *NARROW))
        stepped = f"{target.to(word)} {self.scope.pick('+', '^', '&')} {number}"
        self.set(target, self.scope.pick(source.text, source.text, narrowed, number, stepped))

    def store(self) -> None:
        place = self.expressions.place().text
        joint = self.scope.pick("=", "=", "=", "^=", "|=")
        self.emit(f"{place} {joint} {self.expressions.operand().text};")

    def leave(self, condition: str = "") -> None:
        condition = condition or self.conditions.any()
        result = self.scope.pick(self.scope.read().text, str(self.scope.rng.randint(-1, 3)))
        self.emit(f"if ({condition}) return {result};")

    def act_on(self, condition: str) -> None:
        if self.scope.chance(0.35):
            self.leave(condition)
        else:
            self.branch_on(condition)

    def branch(self) -> None:
        self.branch_on(self.conditions.any())

    def branch_on(self, condition: str) -> None:
        if self.scope.chance(0.15):
            condition = f"__builtin_expect({condition}, {self.scope.pick(0, 1)})"
        with self.block(f"if ({condition})"):
            self.body()
        if self.scope.chance(0.4):
            with self.block("else"):
                self.body()
