"""A whole function: definitions, joins, loops, calls and register pressure."""
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from campaign.directed.conditions import Comparison, Conditions
from campaign.directed.expressions import Expressions
from campaign.directed.scope import I8, I16, I32, I64, U8, U16, U32, U64, Scope, Type, Value

# The result and three parameters. The driver calls each function through its own type.
SIGNATURES = [
    (U64, U64, U64, U64),
    (U64, U64, U64, U64),
    (I32, I32, I32, I32),
    (U32, U32, U32, U32),
    (I64, I32, U32, I64),
    (U64, U8, I16, U64),
    (I16, U32, I8, U16),
    (U8, I64, I32, U8),
    (I32, U64, U16, U32),
]
STATEMENT_COUNTS = (1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 6, 10)
MAX_NESTING = 2


@dataclass(frozen=True)
class Function:
    name: str
    signature: int
    text: str
    landmarks: tuple[int, int]


class Writer:
    """Writes one statement a line, so that a failing function can be cut down by lines."""

    def __init__(self, rng: random.Random) -> None:
        self.scope = Scope(rng)
        self.conditions = Conditions(self.scope)
        self.expressions = Expressions(self.scope, self.conditions)
        self.lines: list[str] = []
        self.nesting = 0
        self.budget = rng.choice(STATEMENT_COUNTS)

    def emit(self, line: str) -> None:
        self.lines.append("  " * (self.nesting + 1) + line)

    def declare(self, wanted: Type, text: str) -> Value:
        variable = Value(f"v{len(self.lines)}", wanted)
        self.emit(f"{wanted} {variable.text} = {text};")
        return variable

    def statement(self) -> None:
        self.budget -= 1
        table: list[tuple[int, Callable[[], object]]]
        table = [(30, self.define), (8 + 16 * self.nesting, self.assign), (9, self.store)]
        table += [(2, self.overflow), (2, self.leave), (1, self.hide)]
        if self.nesting < MAX_NESTING:
            table += [(10, self.branch), (9, self.compute_and_test), (5, self.subtract_and_test)]
            table += [(5, self.ladder), (12, self.loop), (1, self.switch), (1, self.pressure)]
            table += [(3, self.scan), (4, self.guarded), (4, self.join)]
            table += [(3, self.add_with_carry), (3, self.order), (3, self.count_down)]
        self.scope.weighted(table)()

    def define(self) -> Value:
        value = self.expressions.any()
        wanted = self.scope.pick(value.type, value.type, self.scope.any_type())
        return self.scope.add(self.declare(wanted, value.text))

    def assign(self) -> None:
        self.assign_one_of(self.scope.variables)

    def assign_one_of(self, variables: list[Value]) -> None:
        target = self.scope.pick(*variables)
        self.scope.unread.append(target)
        self.emit(f"{target.text} = {self.expressions.any().text};")
        if target not in self.scope.unread:
            self.scope.unread.append(target)

    def store(self) -> None:
        place = self.expressions.place().text
        joint = self.scope.pick("=", "=", "=", "^=", "|=")
        self.emit(f"{place} {joint} {self.expressions.operand().text};")

    def overflow(self) -> None:
        result = self.declare(self.scope.pick(I32, U32, I64, U64), "0")
        operands = ", ".join(self.scope.read().to(result.type) for _ in range(2))
        name = self.scope.pick("add", "add", "sub", "mul")
        flag = self.declare(I32, f"__builtin_{name}_overflow({operands}, &{result.text})")
        self.scope.add(result)
        self.scope.add(flag)

    def add_with_carry(self) -> None:
        word = self.scope.pick(U64, U64, U32)
        left, right = self.scope.read().to(word), self.scope.read().to(word)
        total = self.declare(word, f"{left} + {right}")
        relation = self.scope.pick("<", "<", "<", "<", "<=", ">=")
        carry = f"({total.text} {relation} {self.scope.pick(left, right)})"
        high = f"{self.scope.read().to(word)} {self.scope.pick('+', '+', '-')} {carry}"
        self.scope.add(total)
        self.scope.add(self.declare(word, high))

    def order(self) -> None:
        """Compares pairs until one differs, and then tells which is greater."""
        element = self.scope.pick(U8, U8, U16, I16, U32, I32, U64)
        left, right = self.declare(element, "0"), self.declare(element, "0")
        answer = f"{left.text} {self.scope.pick('<', '>', '>=')} {right.text}"
        # Most pairs must be equal for the later ones, and the rest of the function, to run.
        noise = self.scope.read().to(U64)
        for step in range(self.scope.pick(2, 3, 4)):
            self.emit(f"{left.text} = m->{element}s[{step}];")
            self.emit(f"{right.text} = m->{element}s[{step} + ({noise} >> {step} & 1)];")
            self.emit(f"if ({left.text} != {right.text}) return {answer};")
        self.scope.add(left)

    def count_down(self) -> None:
        source = self.scope.read()
        wanted = self.scope.pick(U32, I32, U64, I64)
        count = self.scope.add(self.declare(wanted, f"{source.to(wanted.word)} - 1"))
        self.branch_on(f"__builtin_expect({count.text} != 0, {self.scope.pick(0, 0, 1)})")

    def leave(self) -> None:
        self.emit(f"if ({self.conditions.any()}) return {self.scope.read().text};")

    def hide(self) -> None:
        self.emit(f'__asm__("" : "+r"({self.scope.pick(*self.scope.variables).text}));')

    def fold(self, values: list[Value], word: Type) -> str:
        total = values[0].to(word)
        for value in values[1:]:
            total = f"({total} {self.scope.pick('+', '^', '-', '* 3 +')} {value.to(word)})"
        return total

    @contextmanager
    def block(self, head: str, tail: str = "}") -> Iterator[None]:
        """What the block leaves unread flows into a variable that outlives it."""
        outer = list(self.scope.variables)
        self.emit(f"{head} {{")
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
                self.scope.pick(self.assign, self.assign, self.store)()
                break

    def branch(self) -> None:
        self.branch_on(self.conditions.any())

    def branch_on(self, condition: str) -> None:
        with self.block(f"if ({condition})"):
            self.body()
        if self.scope.chance(0.4):
            with self.block("else"):
                self.body()

    def compute_and_test(self) -> None:
        value = self.define()
        if self.scope.chance(0.3):
            self.store()
        self.branch_on(self.conditions.with_zero(value))

    def subtract_and_test(self) -> None:
        left, right = self.scope.read(), self.scope.read()
        wanted = self.scope.pick(left.type, I32, I64)
        joint, word = self.scope.pick("-", "-", "+", "^"), wanted.word
        result = self.declare(wanted, f"{left.to(word)} {joint} {right.to(word)}")
        if self.scope.chance(0.5):
            self.emit(f"m->{wanted}s[7] = {result.text};")
        self.scope.add(result)
        compared = Comparison(self.scope.pick(left, left, result), right, wanted)
        self.branch_on(self.conditions.write(compared))

    def ladder(self) -> None:
        first = self.scope.pick(self.conditions.with_constant, self.conditions.with_variable)
        with self.block(f"if ({first()})"):
            self.body()
        with self.block(
            f"{self.scope.pick('else if', 'else if', 'if')} ({self.conditions.echo()})"
        ):
            self.body()

    def loop(self) -> None:
        seed, wanted = self.scope.read(), self.scope.any_type()
        trips = f"({seed.text} & 7)"
        name = f"v{len(self.lines)}"
        top = wanted.ones >> wanted.signed
        start, head, tail = self.scope.pick(
            (f"{trips} + 1", "do", f"}} while (--{name});"),
            (f"{trips} + 1", "do", f"}} while ({name}-- != 1);"),
            (trips, f"for (; {name} > 0; {name}--)", "}"),
            (trips, f"for (; {name} < 9; {name} += {self.scope.pick(1, 1, 2, 3)})", "}"),
            (f"{top}ull - {trips}", f"for (; {name} != {top}ull; {name}++)", "}"),
            (f"{seed.text} & {top}ull", f"for (; {name}; {name} >>= {wanted.width // 4})", "}"),
            (f"{seed.text} & 0x6d", f"for (; {name}; {name} &= {name} - 1)", "}"),
        )
        counter = self.declare(wanted, start)
        self.scope.counters.append(counter)
        outer = list(self.scope.variables)
        with self.block(head, tail):
            if self.scope.chance(0.6):
                element = self.scope.any_type()
                self.scope.add(self.declare(element, f"m->{element}s[{name} & 7]"))
            if self.scope.chance(0.3):
                self.emit(f"if ({self.conditions.any()}) break;")
            if self.budget > 0:
                self.body()
            self.assign_one_of(outer)
        self.scope.counters.pop()

    def scan(self) -> None:
        """Walks a table until an element relates to a narrow value that the loop leaves alone."""
        element = self.scope.pick(U8, U8, I8, U16, I16, I32)
        wanted = self.scope.read().to(element)
        count = self.declare(self.scope.pick(I32, U32, U64), f"({self.scope.read().text} & 7) + 1")
        index = self.declare(self.scope.pick(I32, U32, U8, I64), "0")
        found = f"m->{element}s[{index.text}++] {self.scope.pick('!=', '!=', '<', '>=')} {wanted}"
        self.scope.counters += [count, index]
        with self.block("do", f"}} while ({found} && --{count.text});"):
            if self.scope.chance(0.5):
                self.assign()
            if self.scope.chance(0.3):
                self.leave()
        del self.scope.counters[-2:]
        self.scope.add(self.scope.pick(count, index, index))

    def guarded(self) -> None:
        """A branch bounds a value, which is then widened. Some bounds are one too loose."""
        value = self.declare(self.scope.pick(I32, I32, U32, I64, I16), self.scope.read().text)
        limit = self.scope.pick(7, 127, 128, 255, 256, 32767, 32768, 65535, 0x7FFFFFFF)
        self.scope.landmarks.append(limit)
        tests = [f"{value.text} >= 0 && {value.text} <= {limit}", f"{value.text} <= {limit}"]
        test = self.scope.pick(*tests, tests[0], f"{value.text} >= {self.scope.pick(0, 0, -1, 1)}")
        with self.block(f"if ({test})"):
            self.scope.add(value)
            if test == tests[0] and limit < 256:
                self.scope.add(self.declare(U32, f"table[{value.text}]"))
            moved = f"{value.to(value.type.word)} + {self.scope.pick(0, 0, 1, -1)}"
            self.scope.add(self.declare(I64, f"({self.scope.any_type()})({moved})"))
            self.body()

    def join(self) -> None:
        """A narrow value that each path makes in its own way, and that is widened afterwards."""
        value = self.declare(
            self.scope.pick(I32, I32, U32, U32, I16, U8), self.expressions.any().text
        )
        with self.block(f"if ({self.conditions.any()})"):
            self.store()
            self.emit(f"{value.text} = {self.expressions.any().text};")
        self.scope.add(value)
        self.scope.add(self.declare(I64, value.text))

    def switch(self) -> None:
        with self.block(f"switch ({self.scope.read().text} & 7)"):
            for label in self.scope.rng.sample(range(8), self.scope.pick(3, 6)):
                self.emit(f"case {label}:")
                self.assign()
                self.emit(self.scope.pick("break;", "break;", ";"))

    def pressure(self) -> None:
        """More live values than there are saved registers, across a call or a loop."""
        kept = []
        for index in range(self.scope.pick(6, 12, 22)):
            wanted = self.scope.any_type()
            loaded = f"m->{wanted}s[{index % 8}] ^ {self.scope.read().text}"
            kept.append(self.declare(wanted, loaded))
        self.emit("stir(m);")
        self.scope.variables += kept
        self.scope.pick(self.loop, self.branch, self.store)()
        self.scope.unread += kept


def write_function(name: str, rng: random.Random) -> Function:
    signature = rng.randrange(len(SIGNATURES))
    result, *types = SIGNATURES[signature]
    writer = Writer(rng)
    scope = writer.scope
    parameters = [scope.add(Value(text, wanted)) for text, wanted in zip("abc", types)]
    while writer.budget > 0:
        writer.statement()
    assigned = [value for value in scope.unread if value not in parameters or scope.chance(0.8)]
    left = list(dict.fromkeys(assigned)) or [scope.read()]
    writer.emit(f"return {writer.fold(left, result.word)};")
    declared = ", ".join(f"{value.type} {value.text}" for value in parameters)
    head = f"KEEP {result} {name}(struct memory *m, {declared}) {{"
    first, second = (rng.choice(scope.landmarks or [0]) & U64.ones for _ in range(2))
    return Function(name, signature, "\n".join([head, *writer.lines, "}\n"]), (first, second))
