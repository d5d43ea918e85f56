"""GCC's generic vectors, with elements moving in and out of general registers."""
from collections.abc import Callable

from campaign.directed.scope import U16, U32, U64, Type
from campaign.directed.writer import Writer

VECTOR_BITS = 128


def mingle(w: Writer) -> None:
    name, element = w.fresh(), w.scope.pick(U32, U32, U32, U64, U64, U16)
    vector, lanes = f"vector_{element}", VECTOR_BITS // element.width

    def operand() -> str:
        scalars = [w.scope.read().to(element) for _ in range(2)]
        return w.scope.pick(
            f"({vector}){{{', '.join(scalars * (lanes // 2))}}}",
            f"(({vector}){{0}} + {scalars[0]})",
            f"*(any_{vector} *)((u8 *)m + ({scalars[0]} & 24))",
        )

    def lane() -> str:
        variable = f"{w.scope.read().text} & {lanes - 1}"
        return f"{name}[{w.scope.pick(0, 1, lanes - 1, variable)}]"

    def spelt_product() -> str:
        chain = name
        for _ in range(w.scope.pick(2, 3, 6)):
            chain = f"(({chain} << {w.scope.pick(1, 2, 5)}) {w.scope.pick('+', '-')} {name})"
        return chain

    def update() -> None:
        order = ", ".join(str(w.scope.rng.randrange(lanes)) for _ in range(lanes))
        statements: tuple[Callable[[], str], ...] = (
            lambda: f"{name} {w.scope.pick('+', '-', '^', '&', '*')}= {operand()}",
            lambda: f"{name} {w.scope.pick('<<', '>>')}= {w.scope.count(element.width)}",
            lambda: f"{name} = {spelt_product()}",
            lambda: f"{name} ^= ({vector})({name} {w.scope.pick('<', '==')} {operand()})",
            lambda: f"{name} = __builtin_shuffle({name}, ({vector}){{{order}}})",
            lambda: f"{lane()} = {w.expressions.operand().text}",
        )
        w.emit(f"{w.scope.pick(*statements)()};")

    w.emit(f"{vector} {name} = {operand()};")
    w.mingle(update)
    if w.scope.chance(0.5):
        w.emit(f"*(any_{vector} *)((u8 *)m + 16) = {name};")
    w.keep(w.scope.pick(element, Type(element.width, True)), lane())
