"""`__int128`: register pairs, carries and double-word shifts."""
from campaign.directed.conditions import RELATIONS
from campaign.directed.scope import I32, I64, U64
from campaign.directed.writer import Writer


def widened(w: Writer) -> str:
    left, right = w.scope.read(), w.scope.read()
    return w.scope.pick(
        f"(u128){left.text}",
        f"((u128){left.text} << 64 | {right.to(U64)})",
        f"(u128){left.to(U64)} * {right.to(U64)}",
        f"(u128)((i128){left.to(I64)} * {right.to(I64)})",
    )


def in_memory(w: Writer) -> None:
    """Limbs of a long number: operands and results in storage, which may be the same place."""
    limbs, counter = w.fresh(), w.fresh()
    w.emit(f"u128 {limbs}[4] = {{{widened(w)}, {widened(w)}, m->u64s[0]}};")
    w.emit(f'__asm__("" : "+m"({limbs}));')

    def limb() -> str:
        return f"{limbs}[{w.scope.pick('0', '1', '3', f'{w.scope.read().text} & 3')}]"

    def update() -> None:
        left, right = (w.scope.pick(limb(), limb(), widened(w)) for _ in range(2))
        joint = w.scope.pick("+", "+", "-", "^", "&", "|")
        w.emit(f"{limb()} {w.scope.pick('=', f'{joint}=')} {left} {joint} {right};")

    w.mingle(update)
    if w.scope.chance(0.5):
        with w.block(
            f"for (u32 {counter} = {w.scope.read().text} & 1; {counter} < 4; {counter}++)"
        ):
            product = f"(u128){w.scope.read().to(U64)} * m->u64s[{counter}]"
            w.emit(f"{limbs}[{counter}] {w.scope.pick('+=', '-=')} {product};")
            w.interlude()
    for _ in range(2):
        w.keep(U64, f"{limb()} >> {w.scope.pick(0, 64, 60)}")


def mingle(w: Writer) -> None:
    name = w.fresh()

    def update() -> None:
        count = w.scope.pick(str(w.scope.count(128)), f"({w.scope.read().text} & 127)")
        other, joint = widened(w), w.scope.pick("+", "+", "+", "-", "-", "^", "&", "*")
        forms = [f"{name} {joint} {other}"] * 6 + [f"-{name}", f"__builtin_bswap128({name})"]
        forms += [f"{name} << {count}", f"{name} >> {count}", f"(i128){name} >> {count}"]
        w.emit(f"{name} = {w.scope.pick(*forms, f'{name} / ({other} | 1)')};")

    w.emit(f"u128 {name} = {widened(w)};")
    w.mingle(update)
    if w.scope.chance(0.3):
        seen, other = w.scope.pick("u128", "i128"), w.scope.pick(widened(w), "0")
        w.keep(I32, f"({seen}){name} {w.scope.pick(*RELATIONS)} ({seen})({other})")
    for shift in w.scope.pick((64,), (0, 64), (w.scope.count(128),)):
        w.keep(w.scope.pick(U64, U64, w.scope.any_type()), f"{name} >> {shift}")
