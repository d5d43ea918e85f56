"""Straight-line integer code."""
from campaign.directed.loops import loop
from campaign.directed.scope import U32, U64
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
    Kind(1, hide),
    Kind(1, pressure, nests=True),
]
