"""Code that leaves the allocator's work undone: spills, copies, and saves on paths with no call."""
from campaign.directed.loops import loop
from campaign.directed.scope import U8, U64, Value
from campaign.directed.writer import Writer


def load_values(w: Writer, count: int) -> list[Value]:
    types = [w.scope.pick(U64, w.scope.any_type()) for _ in range(count)]
    return [w.declare(t, f"m->{t}s[{i % 8}] ^ {w.scope.read().text}") for i, t in enumerate(types)]


def squeeze(w: Writer) -> None:
    """Takes the preserved registers for a moment, so that what lives across it is spilled."""
    family = w.scope.dialect.family
    numbers = {"z": range(6, 11), "power": range(14, 30)}.get(family, range(0))
    taken = [f"r{number}" for number in numbers if w.scope.chance(0.9)]
    names = ", ".join(f'"{name}"' for name in taken if name != w.scope.dialect.global_register)
    w.emit(f'stir(m); __asm__ volatile("" ::: {names}); stir(m);')


def reuse_in_loop(w: Writer, values: list[Value]) -> None:
    """Some of the values are only read there, some change on a rare path, some rotate."""
    counter, total = w.fresh(), w.declare(U64, w.scope.read().text)
    with w.block(f"for (u32 {counter} = {w.scope.read().text} & 7; {counter} < 9; {counter}++)"):
        for _ in range(w.scope.pick(1, 2, 3, 5)):
            one, other = w.scope.pick(*values), w.scope.pick(*values)
            element = f"m->u8s[({one.to(U64)} + {counter}) & 7]"
            rarely = f"__builtin_expect({element} > {w.scope.pick(9, 128, 240)}, 0)"
            number = w.scope.constant(32) & U64.ones
            product = f"{w.scope.pick(total, one).to(U64)} * {other.to(U64)}"
            high_product = f"(u128){product} >> 64" if w.scope.dialect.register == U64 else product
            w.emit(
                w.scope.pick(
                    f"{total.text} = {total.text} * 3 + {element};",
                    f"{total.text} ^= {total.text} * {one.to(U64)} + {number}ull;",
                    f"if ({rarely}) {one.text} = {other.text} ^ {total.text};",
                    f"if ({rarely}) stir(m);",
                    f"if ({element} == ({U8}){other.text}) break;",
                    f"{one.text} = {other.text}; {other.text} = {total.text};",
                    f"{one.text} = {one.to(U64)} + 1;",
                    f"{one.text} = {high_product};",
                )
            )
        w.interlude()
    w.scope.add(total)


def spilled(w: Writer) -> None:
    values = load_values(w, w.scope.pick(2, 4, 7, 12, 18))
    if w.scope.chance(0.7):
        squeeze(w)
    w.scope.variables += values
    for _ in range(w.scope.pick(1, 1, 2)):
        w.either(lambda w: reuse_in_loop(w, values), lambda w: reuse_in_loop(w, values), loop)
        if w.scope.chance(0.4):
            squeeze(w)
    w.scope.unread += values


def slow_path(w: Writer) -> None:
    """Values live across a call that is rarely made."""
    values = load_values(w, w.scope.pick(0, 1, 2))
    for _ in range(w.scope.pick(1, 1, 2)):
        target = w.scope.pick(*w.scope.variables)
        call = w.scope.pick("stir(m)", f"{target.text} ^= give_u32(m->u64s[1])")
        w.emit(f"if (__builtin_expect({w.conditions.any()}, 0)) {call};")
        w.interlude()
    w.scope.variables += values
    w.scope.unread += values


def byte_compare(w: Writer) -> None:
    """z compares a byte with a constant only in memory, so GCC may spill it for that."""
    byte = w.declare(U8, w.scope.read().text)
    choice = f"{w.scope.read().text} : {w.scope.read().text}"
    w.keep(U64, f"{byte.text} > {w.scope.rng.randrange(1, 250)} ? {choice}")


def any_spill(w: Writer) -> None:
    w.either(spilled, spilled, spilled, slow_path, slow_path, byte_compare)
