"""Straight-line integer code."""
from campaign.directed import accesses
from campaign.directed.conditions import RELATIONS
from campaign.directed.loops import loop
from campaign.directed.scope import I32, I64, U32, U64, literal
from campaign.directed.writer import Kind, Writer


def add_with_carry(w: Writer) -> None:
    word = w.scope.pick(U64, U64, U32)
    left, right = w.scope.read().to(word), w.scope.read().to(word)
    total = w.declare(word, f"{left} + {right}")
    relation = w.scope.pick("<", "<", "<", "<", "<=", ">=")
    carry = f"({total.text} {relation} {w.scope.pick(left, right)})"
    high = f"{w.scope.read().to(word)} {w.scope.pick('+', '+', '-')} {carry}"
    w.scope.add(total)
    w.scope.add(w.declare(word, high))


def add_truth(w: Writer) -> None:
    word, seen = w.scope.pick(U64, U64, U32), w.scope.pick(U64, U64, U32, I32, I64)
    left = w.scope.read().to(seen)
    right = w.scope.pick(w.scope.read().to(seen), literal(w.scope.constant(seen.width), seen))
    truths = [f"({left} {w.scope.pick(*RELATIONS)} {right})" for _ in range(2)]
    first, second = (w.scope.read().to(word) for _ in range(2))
    joint = w.scope.pick("+", "-")
    if w.scope.chance(0.3):
        w.keep(seen.word, f"({seen.word}){left} - ({seen.word}){right}")
    forms = (
        f"{first} {joint} {truths[0]}",
        f"{first} {joint} {second} {w.scope.pick(joint, joint, '-')} {truths[0]}",
        f"{first} + {second} + ({left} + 0ULL + {right} < {left})",
        f"{truths[0]} {joint} {truths[1]}",
        f"({left} > {right}) - ({left} < {right})",
    )
    w.keep(w.scope.pick(word, I64), w.scope.pick(*forms))


def choose_needlessly(w: Writer) -> None:
    """One arm of the choice may be what the other comes to."""
    word = w.scope.pick(U32, U64)
    value, special = w.scope.read().to(word), w.scope.pick(0, 0, 1, 8)
    addend, count = w.scope.pick(3, 7, 63), w.scope.pick(2, 3, 6)
    result = ((special + addend) >> count) + w.scope.pick(0, 0, 0, 1)
    count_zeros = f"__builtin_{w.scope.pick('clz', 'ctz')}{'ll' if word == U64 else ''}({value})"
    general = f"({value} + {addend}) >> {count}"
    if w.scope.chance(0.4):
        general = w.keep(word, general).text
    forms = (
        f"{value} == {special} ? {result} : {general}",
        f"{value} ? ({word}){count_zeros} : {w.scope.pick(word.width, word.width, 63)}",
    )
    w.keep(word, w.scope.pick(*forms))


def scale(w: Writer) -> None:
    word = w.scope.pick(U32, U64)
    factor = w.scope.pick(10, 24, 100, -6, 0x101, 0x10101, w.scope.rng.getrandbits(12))
    w.keep(word, f"{w.scope.read().to(word)} * {literal(factor, word)}")


def mix_constants(w: Writer) -> None:
    short = w.scope.rng.randint(-0x8000, 0x7FFF) & U64.ones
    number = (short << 64 | short) >> w.scope.count(64) & w.scope.pick(-1, -1, w.scope.mask(64))
    related = w.scope.pick(number + 77, ~number, number << 9, number ^ 0x8001)
    for each in (number, related):
        w.keep(U64, f"{w.scope.read().to(U64)} {w.scope.pick('^', '*')} {literal(each, U64)}")


def merge_and_test(w: Writer) -> None:
    """The test is of the merged field alone, or just misses it."""
    mask = w.scope.pick(0xFF, 0xF0, 0x3FF) << w.scope.pick(0, 8, 24, 40)
    field = f"({w.scope.read().to(U64)} >> {w.scope.pick(3, 8)} & {literal(mask, U64)})"
    merged = w.keep(U64, f"{w.scope.read().to(U64)} {w.scope.pick('|', '^')} {field}").text
    w.act_on(f"{merged} & {literal(w.scope.pick(mask, mask, mask << 1), U64)}")


def hide(w: Writer) -> None:
    w.emit(f'__asm__("" : "+r"({w.scope.pick(*w.scope.variables).text}));')


def pressure(w: Writer) -> None:
    """More live values than there are saved registers, across a call or a loop."""
    kept = []
    for index in range(w.scope.pick(6, 12, 22)):
        wanted = w.scope.any_type()
        loaded = f"m->{wanted}s[{index % 8}] ^ {w.scope.read().text}"
        kept.append(w.declare(wanted, loaded))
    w.emit("stir(m);")
    w.scope.variables += kept
    w.either(loop, Writer.branch, Writer.store)
    w.scope.unread += kept


KINDS = [
    Kind(30, Writer.define),
    Kind(8, Writer.assign),
    Kind(9, Writer.store),
    Kind(3, add_with_carry),
    Kind(2, add_truth),
    Kind(1, choose_needlessly),
    Kind(1, scale),
    Kind(1, mix_constants),
    Kind(1, merge_and_test),
    *accesses.KINDS,
    Kind(1, hide),
    Kind(1, pressure, nests=True),
]
