"""Large, over-aligned and variable frames, often behind an exit that needs no frame."""
from collections.abc import Callable

from campaign.directed.scope import U8, U64
from campaign.directed.writer import Writer

# Around the reach of displacements, and the sizes from which the stack is probed in a loop.
SIZES = (24, 300, 4000, 4200, 12_000, 32_700, 33_000, 70_000, 140_000, 400_000, 530_000)


def allocate(w: Writer, name: str) -> tuple[str, str]:
    """Gives a declaration of at least 8 bytes, and an expression for their number."""
    if w.scope.chance(0.7):
        aligned = w.scope.pick(*[""] * 5, " __attribute__((aligned(64)))")
        # An inner array may be one of several, and qemu's stack has 8 MB.
        size = w.scope.pick(*SIZES[: -3 if w.nesting else None])
        return f"u8 {name}[{size}]{aligned};", str(size)
    length, mask = w.fresh(), w.scope.pick(7, 255, 0x3FFF if w.nesting else 0x1FFFF)
    counted = f"u32 {length} = ({w.scope.read().text} & {mask}) + 8;"
    forms = (f"u8 {name}[{length}];", f"u8 *{name} = (u8 *)__builtin_alloca({length});")
    return f"{counted} {w.scope.pick(*forms)}", length


def any_frame(w: Writer) -> None:
    """Only the first four and the last four bytes are ever used."""
    later: Callable[[], str] = w.conditions.any
    if w.scope.chance(0.8):
        first, later = w.conditions.related_pair()
        w.leave(first)
    name = w.fresh()
    declaration, size = allocate(w, name)
    ends = (name, f"{name} + {size} - 4")

    def use(end: str) -> None:
        cell = f"{end}[{w.scope.read().text} & 3]"
        if w.scope.chance(0.5):
            w.keep(U64, f"get_bytes({end})")
        elif w.scope.chance(0.5):
            w.keep(U8, cell)
        else:
            w.emit(f"{cell} = {w.scope.read().text};")

    def fill_and_use() -> None:
        end = w.fresh()
        w.emit(f"u8 *{end} = {w.scope.pick(*ends)}; put_bytes({end}, {w.scope.read().text});")
        w.mingle(lambda: use(end))

    w.emit(declaration)
    if w.scope.chance(0.8):
        with w.block(f"if ({later()})"):
            fill_and_use()
        if w.scope.chance(0.3):
            return
    fill_and_use()
