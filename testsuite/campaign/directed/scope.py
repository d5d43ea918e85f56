"""Integer types, constants, and the variables that a function has so far."""
import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Type(NamedTuple):
    width: int
    signed: bool

    def __str__(self) -> str:
        return f"{'i' if self.signed else 'u'}{self.width}"

    @property
    def ones(self) -> int:
        return (1 << self.width) - 1

    @property
    def word(self) -> "Type":
        """The type in which arithmetic on this one wraps."""
        return Type(max(self.width, 32), False)


I8, U8, I16, U16, I32, U32, I64, U64 = (Type(w, s) for w in (8, 16, 32, 64) for s in (True, False))
NARROW = [I8, U8, U8, I16, U16]
TYPES = NARROW + [I32, I32, I32, U32, U32, U32, I64, U64, U64]


class Value(NamedTuple):
    text: str
    type: Type

    def to(self, wanted: Type) -> str:
        return self.text if wanted == self.type else f"({wanted}){self.text}"


def cast(wanted: Type, text: str) -> Value:
    return Value(f"({wanted})({text})", wanted)


def literal(number: int, wanted: Type) -> str:
    return f"({wanted}){number & wanted.ones:#x}ull"


class Dialect(NamedTuple):
    """What a program may use. By default, only what every target has."""

    # Whose instructions inline asm may name: "power" or "z".
    family: str = ""
    # The type of a general register.
    register: Type = U32
    is_cxx: bool = False
    has_floats: bool = True
    # The register that holds the global variable `held`, if one does.
    global_register: str = ""


class Scope:
    def __init__(self, rng: random.Random, dialect: Dialect) -> None:
        self.rng = rng
        self.dialect = dialect
        self.variables: list[Value] = []
        # Operands come from here first, so that little of the function is dead.
        self.unread: list[Value] = []
        # Loop counters are read but not assigned, so that loops end.
        self.counters: list[Value] = []
        # The constants that compares name. The driver passes values next to them.
        self.landmarks: list[int] = []
        self.last_read: Value | None = None

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *choices: T) -> T:
        return choices[int(self.rng.random() * len(choices))]

    def weighted(self, table: Sequence[tuple[int, T]]) -> T:
        return self.rng.choices(table, [weight for weight, _ in table])[0][1]

    def any_type(self) -> Type:
        return self.pick(*TYPES)

    def add(self, variable: Value) -> Value:
        self.variables.append(variable)
        self.unread.append(variable)
        return variable

    def read(self) -> Value:
        """Never the same variable twice running: GCC folds most of `x op x` away."""
        pool = self.unread if self.chance(0.7) else []
        visible = [value for value in self.variables + self.counters if value != self.last_read]
        chosen = self.pick(*[value for value in pool if value in visible] or visible)
        self.unread = [value for value in self.unread if value != chosen]
        self.last_read = chosen
        return chosen

    def count(self, width: int) -> int:
        """A shift count above zero."""
        if self.chance(0.4):
            return self.rng.choice([n for n in (1, 2, 3, 8, 16, 24, 31, 32, 48, 63) if n < width])
        return self.rng.randrange(1, width)

    def run_of_ones(self, width: int) -> int:
        length = self.count(width)
        start = self.pick(0, width - length, *[self.rng.randint(0, width - length)] * 3)
        return ((1 << length) - 1) << start

    def mask(self, width: int) -> int:
        run = self.run_of_ones(width)
        other = self.run_of_ones(width)
        half = self.rng.getrandbits(16) << self.rng.randrange(0, width, 16)
        bit = 1 << self.rng.randrange(width)
        return self.pick(run, run, run, run, ~run, ~run, run ^ other, half, bit, 0xFF, 0xFFFF)

    def constant(self, width: int) -> int:
        power = 1 << self.pick(*[n for n in (7, 8, 15, 16, 31, 32, 63) if n < width], width - 1)
        edge = self.pick(power, -power) + self.pick(-1, 0, 1)
        small = self.rng.randint(-3, 20)
        return self.pick(small, small, small, 1, -1, edge, edge, self.rng.getrandbits(width))
