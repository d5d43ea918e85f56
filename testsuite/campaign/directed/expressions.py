"""Expressions: fields, inserts, extensions, and arithmetic of mixed widths."""
from collections.abc import Callable

from campaign.directed.conditions import Conditions
from campaign.directed.scope import I32, I64, NARROW, U32, U64, Scope, Type, Value, cast, literal

BIT_FIELDS = "abcdefghij"
Maker = Callable[[Type], Value]


class Expressions:
    def __init__(self, scope: Scope, conditions: Conditions) -> None:
        self.scope = scope
        self.conditions = conditions
        self.depth = 0
        bits: list[Maker] = [self.field, self.field, self.insert, self.insert, self.pack, self.swap]
        bits += [self.signed_field, self.variable_shift, self.merge_field, self.some_bytes]
        widths: list[Maker]
        widths = [self.converted, self.converted, self.load, self.load, self.signed_arithmetic]
        widths += [self.scaled, self.arithmetic, self.arithmetic, self.with_constant]
        rest: list[Maker]
        rest = [self.select, self.truth, self.counted_bits, self.divided, self.call, self.extreme]
        rest += [self.swapped_bytes]
        # Each function leans one way, so that its kinds meet each other often.
        bit_weight, width_weight = scope.pick((12, 3), (2, 10), (5, 5))
        self.table = [(bit_weight, make) for make in bits] + [(2, make) for make in rest]
        self.table += [(width_weight, make) for make in widths]

    def any(self) -> Value:
        self.depth += 1
        word = self.scope.pick(U32, U64)
        made = self.scope.weighted(self.table)(word)
        self.depth -= 1
        return made

    def operand(self) -> Value:
        return self.any() if self.scope.chance(0.3 / (self.depth or 1)) else self.scope.read()

    def moved(self, word: Type) -> str:
        """An operand, shifted or rotated."""
        source, count = self.operand().to(word), self.scope.count(word.width)
        return self.scope.pick(
            f"({source} << {count})",
            f"({source} >> {count})",
            f"({source} >> {count})",
            f"rotate{word.width}({source}, {count})",
            f"({word})((i{word.width}){source} >> {count})",
            source,
        )

    def field(self, word: Type) -> Value:
        masked = f"({self.moved(word)} & {literal(self.scope.mask(word.width), word)})"
        if self.scope.chance(0.3):
            masked += f" {self.scope.pick('<<', '>>')} {self.scope.count(word.width // 2)}"
        return cast(word, masked)

    def some_bytes(self, word: Type) -> Value:
        source, count = self.scope.read().to(word), self.scope.rng.randrange(8, word.width, 8)
        mask = sum(0xFF << at for at in range(0, word.width, 8) if self.scope.chance(0.7))
        forms = [f"{source} & {literal(mask, word)}", f"{source} | {literal(~mask, word)}"]
        forms += [f"{source} << {count}", f"(i{word.width}){source} >> {count}"]
        return cast(word, self.scope.pick(*forms))

    def insert(self, word: Type) -> Value:
        """Now and then the hole is a bit too wide or too narrow for the field."""
        mask = self.scope.run_of_ones(word.width)
        mask = self.scope.pick(mask, mask, mask, ~mask)
        hole = self.scope.pick(*[mask] * 6, mask | mask << 1, mask & mask << 1, mask & mask >> 1)
        kept = f"({self.operand().to(word)} & {literal(~hole, word)})"
        joint = self.scope.pick("|", "|", "^", "+")
        return cast(word, f"{kept} {joint} ({self.moved(word)} & {literal(mask, word)})")

    def pack(self, word: Type) -> Value:
        parts, position = [], self.scope.pick(0, 0, 3)
        for _ in range(self.scope.pick(2, 3, 4)):
            length = self.scope.pick(1, 4, 5, 6, 8, 8, 8, 16, word.width // 2)
            if position < word.width:
                source = self.moved(word) if self.scope.chance(0.3) else self.operand().to(word)
                parts.append(f"(({source} & {literal((1 << length) - 1, word)}) << {position})")
            position += length + self.scope.pick(0, 0, 0, 0, 0, 2, -1)
        return cast(word, self.scope.pick(" | ", " | ", " + ", " ^ ").join(parts))

    def swap(self, word: Type) -> Value:
        source, distance = self.scope.read().to(word), self.scope.count(word.width)
        low = self.scope.run_of_ones(word.width) & word.ones >> distance
        up = f"({source} & {literal(low, word)}) << {distance}"
        down = f"({source} >> {distance} & {literal(low, word)})"
        rest = f" | ({source} & {literal(~(low | low << distance), word)})"
        return cast(word, f"{up} | {down}{self.scope.pick('', rest)}")

    def merge_field(self, word: Type) -> Value:
        joint, other = self.scope.pick("|", "^", "&", "+"), self.field(word).text
        if joint == "&":
            other = f"({self.moved(word)} | {literal(~self.scope.run_of_ones(word.width), word)})"
        return cast(word, f"{self.operand().to(word)} {joint} {other}")

    def signed_field(self, word: Type) -> Value:
        signed = Type(word.width, True)
        up, down = self.scope.count(word.width), self.scope.count(word.width)
        return cast(signed, f"({signed})({self.operand().to(word)} << {up}) >> {max(up, down)}")

    def variable_shift(self, word: Type) -> Value:
        top = word.width - 1
        count = f"({self.operand().text} & {self.scope.pick(top, top, top, top >> 1, 7, top - 1)})"
        count = self.scope.pick(count, count, count, f"({top} - {count})")
        source = self.operand().to(word)
        shifts = [f"{source} << {count}", f"{source} >> {count}", f"({word})1 << {count}"]
        shifts += [f"(i{word.width}){source} >> {count}", f"rotate{word.width}({source}, {count})"]
        return cast(word, self.scope.pick(*shifts))

    def converted(self, _: Type) -> Value:
        return cast(self.scope.any_type(), self.operand().to(self.scope.any_type()))

    def place(self) -> Value:
        """Something that outlives the function."""
        if self.scope.chance(0.4 if self.scope.dialect.global_register else 0.03):
            return Value("held", self.scope.dialect.register)
        if self.scope.chance(0.02):
            return Value("per_thread", I32)
        if self.scope.chance(0.2):
            return Value(f"m->bits.{self.scope.pick(*BIT_FIELDS)}", self.scope.pick(I32, U32, I64))
        wanted = self.scope.any_type()
        index = self.scope.pick(str(self.scope.rng.randrange(8)), "", "")
        index = index or f"{self.operand().text} & 7"
        base = "((volatile struct memory *)m)" if self.scope.chance(0.05) else "m"
        return Value(f"{base}->{wanted}s[{index}]", wanted)

    def load(self, _: Type) -> Value:
        if self.scope.chance(0.25):
            return cast(U32, f"table[(u8){self.operand().text}]")
        place = self.place()
        return cast(place.type, place.text)

    def bounded(self) -> str:
        """An int of at most 16 bits, so that signed arithmetic on it cannot overflow."""
        if self.scope.chance(0.2):
            return f"((i32){self.operand().text} >> {self.scope.rng.randint(16, 31)})"
        return f"(i32){self.operand().to(self.scope.pick(*NARROW))}"

    def signed_arithmetic(self, word: Type) -> Value:
        joint = self.scope.pick("+", "-", "-")
        if word == U64:
            return cast(I64, f"(i64){self.operand().to(I32)} {joint} {self.operand().to(I32)}")
        if self.scope.chance(0.3):
            halves = (f"({self.operand().to(I32)} >> 1)" for _ in range(2))
            return cast(I32, f" {joint} ".join(halves))
        scale = self.scope.pick("", "", f" * {self.scope.rng.randint(-9, 32000)}")
        return cast(I32, f"{self.bounded()}{scale} {joint} {self.bounded()}")

    def scaled(self, _: Type) -> Value:
        extended = self.operand().to(self.scope.pick(I32, I32, U32, *NARROW))
        return cast(U64, f"(u64){extended} << {self.scope.pick(1, 2, 3, self.scope.count(64))}")

    def arithmetic(self, word: Type) -> Value:
        joint = self.scope.pick("+", "+", "-", "-", "*", "&", "|", "^", "^", "& ~", "| ~", "* -")
        return cast(word, f"{self.operand().to(word)} {joint} {self.operand().to(word)}")

    def with_constant(self, word: Type) -> Value:
        source, number = self.operand().to(word), literal(self.scope.constant(word.width), word)
        forms = [f"{source} {joint} {number}" for joint in "++-*^|"]
        return cast(word, self.scope.pick(*forms, f"{number} - {source}", f"-{source}"))

    def select(self, word: Type) -> Value:
        chosen, other = self.operand().to(word), self.operand().to(word)
        return cast(word, f"{self.conditions.any()} ? {chosen} : {other}")

    def truth(self, word: Type) -> Value:
        front = self.scope.pick("", "-", "+") + f"({word})({self.conditions.any()})"
        return cast(word, self.scope.pick("", self.operand().to(word) + " + ") + front)

    def counted_bits(self, word: Type, of: Value | None = None) -> Value:
        source, suffix = (of or self.operand()).to(word), "ll" if word == U64 else ""
        name = self.scope.pick("clz", "ctz", "popcount", "parity", "ffs", "clrsb")
        guard = {"clz": " | 1", "ctz": f" | {literal(1 << word.width - 1, word)}"}.get(name, "")
        return cast(I32, f"__builtin_{name}{suffix}({source}{guard})")

    def swapped_bytes(self, word: Type, source: Value | None = None) -> Value:
        width = self.scope.pick(16, word.width, word.width, word.width)
        source = source or self.operand()
        return cast(Type(width, False), f"__builtin_bswap{width}({source.text})")

    def divided(self, word: Type) -> Value:
        wanted = Type(word.width, self.scope.chance(0.5))
        divisor = self.scope.pick("3", "8", "10", "256", f"((u8){self.scope.read().text} + 1)")
        return cast(wanted, f"{self.operand().to(wanted)} {self.scope.pick('/', '%')} {divisor}")

    def call(self, _: Type) -> Value:
        wanted = self.scope.any_type()
        if self.scope.chance(0.5):
            return cast(U64, f"take_{wanted}({self.operand().text})")
        return cast(wanted, f"give_{wanted}({self.operand().text})")

    def extreme(self, word: Type) -> Value:
        wanted = self.scope.any_type()
        left, right = self.scope.read().to(wanted), self.scope.read().to(wanted)
        if self.scope.chance(0.3):
            return cast(word, f"{left} < 0 ? -({word}){left} : ({word}){left}")
        right = self.scope.pick(right, literal(self.scope.constant(wanted.width), wanted))
        return cast(wanted, f"{left} {self.scope.pick('<', '>')} {right} ? {left} : {right}")
