"""Loops, all of which end within a few dozen trips."""
from campaign.directed.scope import I8, I16, I32, I64, U8, U16, U32, U64, Type, Value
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


def hidden(w: Writer, wanted: Type, text: str) -> Value:
    """A value of which GCC knows nothing."""
    name = w.fresh()
    w.emit(f'{wanted} {name} = {text}; __asm__("" : "+r"({name}));')
    return Value(name, wanted)


def perhaps_hidden(w: Writer, wanted: Type, text: str) -> Value:
    return hidden(w, wanted, text) if w.scope.chance(0.5) else w.declare(wanted, text)


def offset_of(w: Writer, index: str) -> str:
    """Makes an address of the index, and gives its distance back, so any index will do."""
    name, array = w.fresh(), w.scope.pick("globals.u8s", "globals.u16s", "table")
    w.emit(
        f"__typeof__(&{array}[0]) {name}_base = {array}, {name};"
        f' __asm__("" : "+r"({name}_base)); {name} = {name}_base + ({index});'
        f' __asm__("" : "+r"({name}));'
    )
    return f"(i64)((unsigned long){name} - (unsigned long){name}_base)"


def indexed(w: Writer) -> None:
    """Signed arithmetic that comes close to overflow, beside the same arithmetic wrapping."""
    sign, builtin = w.scope.pick(("+", "add"), ("+", "add"), ("-", "sub"), ("*", "mul"))
    left = hidden(w, I32, w.scope.read().to(I32)).text
    right = w.scope.pick(
        str(w.scope.pick(1, 2, 3, 8, -1, -4, 40000, 0x7FFF8000)),
        hidden(w, I32, w.scope.read().to(I32)).text,
    )
    exact, wrapping = f"{left} {sign} {right}", f"(i32)((u32){left} {sign} (u32){right})"
    fits = hidden(w, I32, f"!__builtin_{builtin}_overflow_p({left}, {right}, (i32)0)").text
    if w.scope.chance(0.3):
        w.emit(f'm->i32s[5] = {left}; __asm__("" : "+m"(*m));')
        exact = f"m->i32s[5] {sign} {right}"
    index = w.declare(I32, w.scope.pick("0", left, wrapping, "m->i32s[1]"))
    if w.scope.chance(0.3):
        w.keep(I64, offset_of(w, wrapping))
    w.emit(f"if ({fits}) {index.text} = {exact};")
    w.keep(I64, offset_of(w, index.text))
    if w.scope.chance(0.5):
        w.keep(w.scope.pick(I64, U64, I32), w.scope.pick(wrapping, index.text, index.to(U32)))


def wandering(w: Writer) -> None:
    """An index that moves by uneven steps, from anywhere that leaves it room."""
    wanted, seed = w.scope.pick(I32, I32, I32, U32), w.scope.read()
    start = w.scope.pick(f"{seed.to(I32)} / 4 * 3", f"{seed.text} & 15", "0x7fffff00", "-5")
    index = perhaps_hidden(w, wanted, start)
    count = w.declare(U32, f"({w.scope.read().text} & 7) + 1")
    outer = list(w.scope.variables)
    w.scope.counters.append(index)
    with w.block("do", f"}} while (--{count.text});"):
        w.keep(I64, offset_of(w, f"{index.text} + {w.scope.pick(0, 0, 1, -2)}"))
        step = w.scope.pick("1", "-1", "3", f"(i32)({w.scope.read().text} & 15)")
        w.emit(f"if ({w.conditions.any()}) {index.text} += {step};")
        w.assign_one_of(outer)
    w.scope.counters.pop()
    if w.scope.chance(0.5):
        w.scope.add(index)


def on_ring(w: Writer) -> None:
    """A sum that wraps, and is put right if it is negative; then a wide compare of its distance."""
    source = w.scope.pick("m->u32s[2]", w.scope.read().to(U32))
    index = w.declare(I32, f"{source} + {w.scope.pick(-1, -1, -7, 1, 300)}")
    size = hidden(w, I32, f"{w.scope.read().text} & 0xffff")
    w.emit(f"if (__builtin_expect({index.text} < 0, 0)) {index.text} += {size.text};")
    w.keep(I64, offset_of(w, index.text))
    wide = w.scope.pick(U64, U64, I64)
    distance = w.declare(wide, f"({w.scope.pick(U32, I32)})({source} - {w.scope.read().to(U32)})")
    limit = w.scope.pick("0x1ffff", "300", "m->u32s[3]", "m->i32s[3]", "m->u64s[3]")
    relation = w.scope.pick("<", ">", "!=")
    w.emit(f"if ({distance.text} {relation} {limit}) m->u16s[1] = {distance.text};")


def in_step(w: Writer) -> None:
    """A pointer and two counters, stepped in any order among the uses and the ways out."""
    element = w.scope.pick(U8, U8, U8, U16, U32, U64)
    pointer, stride = w.fresh(), w.scope.pick(1, 1, -1)
    w.emit(f'{element} *{pointer} = globals.{element}s + 9; __asm__("" : "+r"({pointer}));')
    rider = hidden(w, w.scope.pick(U32, U32, U64), w.scope.pick(w.scope.read().text, "-3"))
    wanted, pace = w.scope.pick(U32, U32, I32, U64, I64), w.scope.pick(-1, -1, 1, 1, 2, -4)
    end = w.scope.pick("0", "0", "5", hidden(w, wanted, f"{w.scope.read().to(wanted)} / 2").text)
    trips = f"(i32)(({w.scope.read().text} & 7) + 1)"
    count = perhaps_hidden(w, wanted, f"{end} - {pace} * {trips}")
    outer, kept = list(w.scope.variables), w.scope.pick(*w.scope.variables)
    ride = f"{rider.text} += {w.scope.pick(1, 1, -1) * element.width // 8};"
    lines = [
        f"{pointer} += {stride};",
        f"{count.text} += {pace};",
        w.scope.pick(ride, ride, ride, f"if ({w.conditions.any()}) {ride}"),
        f"{kept.text} = {kept.to(U64)} * 3 + {pointer}[{w.scope.pick(0, 0, 1)}];",
    ]
    for chance, line in (
        (0.3, f"*{pointer} = {rider.text};"),
        (0.3, "stir(m);"),
        (0.7, f"{kept.text} ^= {rider.text};"),
        (0.4, f"if (({kept.text} & 7) == 5) break;"),
    ):
        lines += [line] * w.scope.chance(chance)
    w.scope.rng.shuffle(lines)
    side_door = w.scope.chance(0.3)
    if side_door:
        w.emit(f"if ({w.conditions.any()}) goto {pointer}_in;")
        lines.insert(
            w.scope.rng.randint(0, lines.index(f"{count.text} += {pace};")), f"{pointer}_in:;"
        )
    goes_on = f"{count.text} {w.scope.pick('!=', '!=', '!=', '<' if pace > 0 else '>')} {end}"
    if not wanted.signed:
        goes_on = f"{count.text} != {end}"
    with w.block("do", f"}} while ({goes_on});"):
        w.emit(" ".join(lines))
        if not side_door and w.scope.chance(0.4):
            w.either(Writer.body, lambda w: w.assign_one_of(outer))
    w.scope.unread.append(kept)
    for value in (rider, count):
        if w.scope.chance(0.3):
            w.scope.add(value)
    if w.scope.chance(0.3):
        w.keep(I64, f"{pointer} - globals.{element}s")


KINDS = [
    Kind(9, loop, nests=True),
    Kind(3, scan, nests=True),
    Kind(3, counted, nests=True),
    Kind(3, in_step, nests=True),
    Kind(2, indexed),
    Kind(1, on_ring),
    Kind(2, wandering, nests=True),
]
