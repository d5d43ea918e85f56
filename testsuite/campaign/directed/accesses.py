"""Accesses that nearly join, fold or repeat, at offsets that are adjacent or just miss."""
from campaign.directed.scope import I8, I16, I32, U8, U16, U32, U64, Type, literal
from campaign.directed.writer import Kind, Writer

# The bytes at the start of `struct memory` that are reached from a pointer.
SPAN = 40


def pointer(w: Writer) -> str:
    name = w.fresh()
    start = w.scope.pick(
        "(u8 *)m", "(u8 *)m", "globals.u8s", f"(u8 *)m + ({w.scope.read().text} & 8)"
    )
    w.emit(f"u8 *{name} = {start};")
    return name


def cell(w: Writer, base: str, wanted: Type, offset: int) -> str:
    qualifier = "volatile " if w.scope.chance(0.03) else ""
    return f"*({qualifier}unaligned_{wanted} *)({base} + {offset})"


def next_offset(w: Writer, offset: int, step: int) -> int:
    return offset + step + (w.scope.pick(-1, 1) if w.scope.chance(0.08) else 0)


def disturb(w: Writer, base: str) -> None:
    """Now and then an access that may, or may not, be in the way."""
    if w.scope.chance(0.8):
        return
    wanted = w.scope.pick(U8, U16, U32)
    place = w.scope.pick(
        cell(w, base, wanted, w.scope.rng.randrange(24)),
        f"{base}[{w.scope.read().text} & 15]",
        f"m->u8s[{w.scope.rng.randrange(8)}]",
    )
    if w.scope.chance(0.5):
        w.emit(f"{place} = {w.scope.read().text};")
    else:
        w.keep(wanted, place)


def gather(w: Writer) -> None:
    base, piece = pointer(w), w.scope.pick(U8, U8, U8, U16, U32)
    count = min(w.scope.pick(2, 3, 3, 5, 6), 64 // piece.width)
    word = U64 if count * piece.width > 32 or w.scope.chance(0.5) else U32
    offset, step = w.scope.rng.randrange(10, 16), w.scope.pick(1, -1) * piece.width // 8
    shift, fields = w.scope.pick(0, 0, w.scope.rng.randint(0, word.width - count * piece.width)), []
    for index in range(count):
        seen = Type(piece.width, index == count - 1 and w.scope.chance(0.2))
        loaded = w.declare(seen, cell(w, base, seen, offset))
        fields.append(f"{loaded.to(word)} << {shift + index * piece.width}")
        offset = next_offset(w, offset, step)
        disturb(w, base)
    w.scope.rng.shuffle(fields)
    if w.scope.chance(0.3):
        fields.append(f"{w.scope.read().to(word)} & {literal(-1 << count * piece.width, word)}")
    w.keep(word, w.scope.pick(" | ", " | ", " + ", " ^ ").join(f"({each})" for each in fields))


def scatter(w: Writer) -> None:
    base, source = pointer(w), w.scope.read().to(U64)
    offset, shift = w.scope.rng.randrange(12, 16), w.scope.pick(0, 0, 8, 3)
    direction, is_constant = w.scope.pick(1, -1), w.scope.chance(0.3)
    for _ in range(w.scope.pick(2, 3, 3, 4)):
        piece = w.scope.pick(U8, U8, U8, U16)
        size = piece.width // 8
        value = (
            w.scope.pick("0", str(w.scope.constant(8))) if is_constant else f"{source} >> {shift}"
        )
        w.emit(f"{cell(w, base, piece, offset if direction > 0 else offset - size)} = {value};")
        offset, shift = next_offset(w, offset, direction * size), shift + piece.width
        disturb(w, base)


def copy(w: Writer) -> None:
    base = pointer(w)
    other = base if w.scope.chance(0.8) else pointer(w)
    source, target = (w.scope.pick(0, 1, 3, 8, 14, 16) for _ in range(2))
    joint, clears = w.scope.pick("=", "=", "=", "^=", "|=", "&="), w.scope.chance(0.15)
    for _ in range(w.scope.pick(2, 3, 4)):
        piece = w.scope.pick(U8, U8, U16, U32)
        value = "= 0" if clears else f"{joint} {cell(w, other, piece, source)}"
        w.emit(f"{cell(w, base, piece, target)} {value};")
        source, target = source + piece.width // 8, next_offset(w, target, piece.width // 8)
        disturb(w, base)


def change(w: Writer) -> None:
    wanted = w.scope.pick(U8, U16, U32, I32, U64)
    place = f"m->{wanted}s[{w.scope.read().text} & 7]"
    byte = w.scope.pick(1, 0x41, 0x80, 0xFF, 0x180) << w.scope.rng.randrange(0, wanted.width, 8)
    joint, number = w.scope.pick(("^", byte), ("|", byte), ("&", ~byte), ("+", 1), ("+", -7))
    changed = w.declare(wanted, f"({wanted.word}){place} {joint} {literal(number, wanted.word)}")
    disturb(w, "((u8 *)m)")
    w.emit(f"{place} = {changed.text};")
    if w.scope.chance(0.3):
        w.act_on(f"{changed.text} {w.scope.pick('==', '!=', '>')} 0")


def test(w: Writer) -> None:
    base, wanted = pointer(w), w.scope.pick(U8, U8, I8, U16, I16, U32, I32, U64)
    loaded = w.declare(wanted, cell(w, base, wanted, w.scope.pick(0, 8))).text
    mask = w.scope.pick(1, 0x30, 0x81, 0xF, 0x180) << w.scope.rng.randrange(0, wanted.width, 8)
    masked = f"({loaded} & {literal(mask, wanted)})"
    condition = w.scope.pick(
        f"{masked} == {literal(mask, wanted)}",
        f"{masked} != 0",
        f"{loaded} {w.scope.pick('<', '>', '==')} {w.scope.pick(128, 200, 1000, -300)}",
    )
    w.emit(f"{w.scope.pick(f'{base}[0]', 'm->u8s[1]')} = {w.scope.read().text};")
    w.keep(U64, f"{condition} ? {w.scope.read().text} : {w.scope.read().text}")


def insert(w: Writer) -> None:
    word, piece = w.scope.pick(U32, U64), w.scope.pick(U8, U8, U16)
    loaded = w.declare(piece, f"m->{piece}s[{w.scope.pick(1, f'{w.scope.read().text} & 7')}]")
    disturb(w, "((u8 *)m)")
    kept = literal(~w.scope.pick(piece.ones, piece.ones, piece.ones >> 1), word)
    value = w.declare(word, f"{w.scope.read().to(word)} * 5").text
    w.emit(f'__asm__("" : "+r"({value}));')
    w.keep(word, f"({value} & {kept}) | {loaded.text}")


def reload(w: Writer) -> None:
    """The second access differs in its sign, which hides it from GCC."""
    base, width = pointer(w), w.scope.pick(8, 16, 32)
    first = w.keep(U64, cell(w, base, Type(width, False), 4))
    with w.block(f"if ({w.conditions.any()})"):
        disturb(w, base)
        if w.scope.chance(0.5):
            w.emit(f"{cell(w, base, U8, w.scope.pick(4, 5, 8, 9))} = {first.text};")
    w.keep(U64, f"{first.text} * {cell(w, base, Type(width, w.scope.chance(0.7)), 4)}")


def look_up(w: Writer) -> None:
    row, width = w.declare(U64, f"{w.scope.read().text} & 7").text, w.scope.pick(3, 4)
    offset, joint = w.scope.pick(0, 16), w.scope.pick("+", "|")
    w.emit(f'__asm__("" : "+r"({row}));')
    for _ in range(w.scope.pick(2, 3, 4)):
        column = f"({w.scope.read().text} & {(1 << w.scope.pick(width, width, width + 1)) - 1})"
        w.keep(U32, f"(table + {offset})[({row} << {width}) {joint} {column}]")


def walk(w: Writer) -> None:
    base, step = pointer(w), w.scope.pick(1, 2, 3)
    moved = w.fresh()
    w.emit(f"u8 *{moved} = {base} + {step};")
    total = w.keep(U64, f"{base}[{w.scope.pick(step, step, 0)}]")
    with w.block(f"for (; {moved} < {base} + {SPAN - 8} && {moved}[1] & 3; {moved} += {step})"):
        w.set(total, f"{total.text} * 3 + *{moved}")
    w.emit(f"*{moved} = {total.text};")


KINDS = [Kind(1, each) for each in (gather, scatter, copy, change, test, insert, look_up)]
KINDS += [Kind(1, each, nests=True) for each in (reload, walk)]
