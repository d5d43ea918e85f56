"""Floating point among integer code.

Every product is exact, so fusing it with an addition changes nothing. No NaN's bits are read.
"""
from campaign.directed.conditions import RELATIONS
from campaign.directed.scope import I8, I16, I32, I64, U8, U32, U64
from campaign.directed.writer import Writer

QUIET_COMPARES = ("isless", "isgreaterequal", "islessgreater", "isunordered")


def operand(w: Writer, real: str) -> str:
    value = w.scope.read()
    return w.scope.pick(
        f"({real}){value.to(w.scope.pick(I32, U32, I16, U8))}",
        f"({real})(double){value.text}",
        f"({real}){value.to(I16)} * {w.scope.read().to(I8)}",
        f"({real})m->doubles[{value.text} & 3]",
        f"({real}){w.scope.pick('0', '0.5', '-3', '65536')}",
    )


def compare(w: Writer, name: str, other: str) -> str:
    if w.scope.chance(0.25):
        return f"__builtin_{w.scope.pick(*QUIET_COMPARES)}({name}, {other})"
    return f"{name} {w.scope.pick(*RELATIONS)} {other}"


def mingle(w: Writer) -> None:
    name, real = w.fresh(), w.scope.pick("double", "double", "float")

    def update() -> None:
        other = operand(w, real)
        forms = [f"{name} {joint} ({other})" for joint in "++-"]
        forms += [f"-{name}", f"__builtin_fabs({name})", f"{name} / 3", f"give_double({name})"]
        forms += [f"{compare(w, name, other)} ? {name} : {other}"]
        forms += [f"{w.conditions.repeatable()} ? {name} : {other}"]
        w.emit(f"{name} = {w.scope.pick(*forms)};")

    w.emit(f"{real} {name} = {operand(w, real)};")
    w.mingle(update)
    if w.scope.chance(0.4):
        other = operand(w, real)
        for _ in range(w.scope.pick(1, 2)):
            w.act_on(compare(w, name, other))
    elif w.scope.chance(0.5):
        w.keep(U64, f"{name} == {name} ? bits_of_{real}({name}) : 1")
    else:
        wanted = w.scope.pick(I32, U32, I64, U64, I16, U8)
        limit = f"0x1p{wanted.width - 1}"
        low = f"-{limit}" if wanted.signed else "-1"
        w.keep(wanted, f"{name} > {low} && {name} < {limit} ? ({wanted}){name} : 0")
