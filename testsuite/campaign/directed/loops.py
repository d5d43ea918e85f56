"""Loops, all of which end within a few dozen trips."""
from campaign.directed.scope import I8, I16, I32, I64, U8, U16, U32, U64, Value
from campaign.directed.writer import Kind, Writer


def loop(w: Writer) -> None:
    seed, wanted = w.scope.read(), w.scope.any_type()
    trips = f"({seed.text} & 7)"
    name = w.fresh()
    top = wanted.ones >> wanted.signed
    start, head, tail = w.scope.pick(
        (f"{trips} + 1", "do", f"}} while (--{name});"),
        (f"{trips} + 1", "do", f"}} while ({name}-- != 1);"),
        (trips, f"for (; {name} > 0; {name}--)", "}"),
        (trips, f"for (; {name} < 9; {name} += {w.scope.pick(1, 1, 2, 3)})", "}"),
        (f"{top}ull - {trips}", f"for (; {name} != {top}ull; {name}++)", "}"),
        (f"{seed.text} & {top}ull", f"for (; {name}; {name} >>= {wanted.width // 4})", "}"),
        (f"{seed.text} & 0x6d", f"for (; {name}; {name} &= {name} - 1)", "}"),
    )
    w.emit(f"{wanted} {name} = {start};")
    w.scope.counters.append(Value(name, wanted))
    outer = list(w.scope.variables)
    with w.block(head, tail):
        if w.scope.chance(0.6):
            element = w.scope.any_type()
            w.scope.add(w.declare(element, f"m->{element}s[{name} & 7]"))
        if w.scope.chance(0.3):
            w.emit(f"if ({w.conditions.any()}) break;")
        if w.budget > 0:
            w.body()
        w.assign_one_of(outer)
    w.scope.counters.pop()


def scan(w: Writer) -> None:
    """Walks a table until an element relates to a narrow value that the loop leaves alone."""
    element = w.scope.pick(U8, U8, I8, U16, I16, I32)
    wanted = w.scope.read().to(element)
    count = w.declare(w.scope.pick(I32, U32, U64), f"({w.scope.read().text} & 7) + 1")
    index = w.declare(w.scope.pick(I32, U32, U8, I64), "0")
    found = f"m->{element}s[{index.text}++] {w.scope.pick('!=', '!=', '<', '>=')} {wanted}"
    w.scope.counters += [count, index]
    with w.block("do", f"}} while ({found} && --{count.text});"):
        if w.scope.chance(0.5):
            w.assign()
        if w.scope.chance(0.3):
            w.leave()
    del w.scope.counters[-2:]
    w.scope.add(w.scope.pick(count, index, index))


def counted(w: Writer) -> None:
    """The shape that GCC unrolls, vectorises and gives to the count register."""
    wanted = w.scope.pick(I32, I32, U32, I64, U64)
    count = w.declare(wanted, f"{w.scope.read().text} & {w.scope.pick(3, 7, 15)}")
    index, start = w.declare(wanted, "0"), w.scope.pick(0, 0, 1)
    i, n = index.text, count.text
    head = w.scope.pick(
        f"for ({i} = {start}; {i} < {n}; {i}++)",
        f"for ({i} = {start}; {i} <= {n}; {i} += {w.scope.pick(1, 2, 4)})",
        f"for ({i} = {n}; {i} > 0; {i}--)",
        f"for ({i} = {n}; {i}--;)",
    )
    outer = list(w.scope.variables)
    w.scope.counters.append(index)
    with w.block(head):
        element = w.scope.pick(U8, U16, U32, U64)
        w.scope.add(w.declare(element, w.scope.pick(f"table[{i}]", f"globals.{element}s[{i}]")))
        if w.scope.chance(0.3):
            w.emit(f"if ({w.conditions.any()}) {w.scope.pick('break', 'continue')};")
        if w.scope.chance(0.4):
            stored = w.expressions.operand().text
            w.emit(f"globals.{element}s[{i} + {w.scope.pick(0, 0, 1)}] = {stored};")
        w.either(Writer.body, lambda w: w.assign_one_of(outer))
    w.scope.counters.pop()


KINDS = [Kind(9, loop, nests=True), Kind(3, scan, nests=True), Kind(3, counted, nests=True)]
