"""Very large functions, each of a shape that strains another part of a compiler.

Every function computes on the same few variables, with masks, extensions, narrow counters and
repeated compares, so that each pass has work all through it.
"""
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

PARAMETERS = "const unsigned char *in, long *out, unsigned a, unsigned b, int n"
LOCALS = "unsigned c = out[0], d = out[1];"
RESULT = "return a ^ b ^ c ^ d;"
NEST_DEPTH = 20


class Writer:
    def __init__(self, seed: int = 1) -> None:
        self.random = random.Random(seed)

    def statement(self) -> str:
        x, y, z = self.random.sample("abcd", 3)
        byte, slot = f"in[{self.random.randrange(2000)}]", f"out[{self.random.randrange(500)}]"
        shift = self.random.randrange(1, 24)
        return self.random.choice(
            [
                f"{x} += in[({y} >> {shift} & 0xff) ^ {byte}];",
                f"{x} ^= ({y} << {shift} | {y} >> {32 - shift}) + {byte};",
                f"{x} -= (short)({y} + {byte}); {slot} = (int)({x} & 0x7fff) + 1;",
                f"{x} = ({x} & ~(0xffu << {shift})) + (({y} & 0xff) << {shift});",
                f"{slot} = (({y} + {byte}) & 0x3ff) + (({z} & 0x3ffUL) << 10); {x} += {z};",
            ]
        )

    def compares(self) -> str:
        x, y = self.random.sample("abcd", 2)
        limit, slot = self.random.randrange(2, 200), self.random.randrange(500)
        below, equal = self.random.choice(
            [
                (f"{x} < {limit}", f"{x} == {limit}"),
                (f"(int){x} < (int){y}", f"{x} == {y}"),
                (f"!(unsigned char){x}", f"!({y} -= {limit})"),
            ]
        )
        return f"if ({below}) out[{slot}] = {y}; else if ({equal}) out[{slot + 1}] = {x};"

    def body(self) -> str:
        return f"{self.statement()} {self.random.choice([self.statement, self.compares])()}"

    def loop_head(self, counter: str) -> str:
        return self.random.choice(
            [
                f"for (unsigned char {counter} = in[{self.random.randrange(99)}]; --{counter};)",
                f"for (unsigned short {counter} = 0; {counter} != (a & 0xfff); {counter}++)",
                f"for (int {counter} = n; {counter} > 0; {counter} -= 1 + (b & 3))",
            ]
        )


def function(lines: Iterable[str], name: str = "run") -> str:
    return "\n".join([f"unsigned {name}({PARAMETERS}) {{", LOCALS, *lines, RESULT, "}\n"])


def interpreter(w: Writer, size: int) -> str:
    labels = ", ".join(f"&&op{i}" for i in range(size))
    head = f"static void *const labels[] = {{{labels}, &&done}};"
    dispatch = "in += 2; goto *labels[*(const unsigned short *)in];"
    handlers = [f"op{i}: {w.body()} {dispatch}" for i in range(size)]
    return function([head, dispatch, *handlers, "done:"])


def switch(w: Writer, size: int) -> str:
    cases = [f"case {i}: {w.body()} break;" for i in range(size)]
    return function(["for (; n--; in += 2) switch (in[0] << 8 | in[1]) {", *cases, "}"])


def loops(w: Writer, size: int) -> str:
    return function(f"{w.loop_head('i')} {{ c += in[i]; {w.statement()} }}" for _ in range(size))


def tiny_functions(w: Writer, size: int) -> str:
    return "".join(function([w.body()], f"run{i}") for i in range(size))


def else_if_chain(w: Writer, size: int) -> str:
    arms = [f"if ((unsigned char)(a + in[{i}]) == {i % 256}) {{ {w.body()} }}" for i in range(size)]
    return function(["\nelse ".join(arms)])


def one_label(w: Writer, size: int) -> str:
    exits = [f"{w.body()} if ((short)(a + d) == in[{i}]) goto done;" for i in range(size)]
    return function([*exits, "done:", w.body()])


def loop_nests(w: Writer, size: int) -> str:
    lines = []
    for first in range(0, size, NEST_DEPTH):
        counters = [f"i{level}" for level in range(min(NEST_DEPTH, size - first))]
        lines += [f"{w.loop_head(i)} {{ c += in[{i}]; {w.statement()}" for i in counters]
        lines += [f"{w.compares()} }}" for _ in counters]
    return function(lines)


def live_values(w: Writer, size: int) -> str:
    lines = [f"unsigned short v{i} = in[{i}] * a;" for i in range(size)]
    for _ in range(size):
        changed, read = w.random.choices(range(size), k=2)
        lines.append(f"if (v{read} & 0x30) {{ {w.body()} v{changed} += a & 0xff; }}")
    return function([*lines, *(f"out[{i}] = v{i};" for i in range(size))])


def one_block(w: Writer, size: int) -> str:
    return function(w.statement() for _ in range(size))


def cleanups(w: Writer, size: int) -> str:
    head = "struct Guard { unsigned char id; ~Guard(); };\nunsigned short call(int, long);\n"
    return head + function(
        f"Guard guard{i}{{(unsigned char)b}}; a += call(c & 0xff, (short)d); {w.body()}"
        for i in range(size)
    )


def state_machine(w: Writer, size: int) -> str:
    """Jumps to random states enter most loops in several places."""
    states = [
        f"state{i}: {w.statement()} if (!--n) goto state{size};"
        f" if (*++in < {i % 200 + 9}) goto state{w.random.randrange(size)};"
        f" if (*in == {i % 200 + 9}) goto state{w.random.randrange(size)};"
        for i in range(size)
    ]
    return function([*states, f"state{size}:"])


@dataclass(frozen=True)
class Shape:
    name: str
    text: Callable[[Writer, int], str]
    full_size: int
    suffix: str = ".c"

    def size(self, scale: float) -> int:
        return max(1, round(self.full_size * scale))

    def write(self, folder: Path, scale: float) -> Path:
        path = folder / f"{self.name}-{self.size(scale)}{self.suffix}"
        path.write_text(self.text(Writer(), self.size(scale)))
        return path


SHAPES = [
    Shape("interpreter", interpreter, 500),
    Shape("switch", switch, 1000),
    Shape("loops", loops, 500),
    Shape("tiny-functions", tiny_functions, 500),
    Shape("else-if-chain", else_if_chain, 600),
    Shape("one-label", one_label, 500),
    Shape("loop-nests", loop_nests, 120),
    Shape("live-values", live_values, 300),
    Shape("one-block", one_block, 1500),
    Shape("cleanups", cleanups, 300, ".cc"),
    Shape("state-machine", state_machine, 400),
]
