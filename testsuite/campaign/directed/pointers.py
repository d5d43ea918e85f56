"""Several pointers, at variable offsets, into one local or global array."""
from campaign.directed.scope import U8, U16, U32, U64, Type
from campaign.directed.writer import Writer


class Array:
    """Pointers point into the first half, and are indexed by no more than the other half."""

    def __init__(self, w: Writer) -> None:
        self.w = w
        self.element = w.scope.pick(U64, U64, w.scope.dialect.register, U32, U16, U8)
        self.half = w.scope.pick(2, 2, 4)
        self.name = w.scope.pick("", "", "", f"globals.{self.element}s")
        if not self.name:
            self.name = w.fresh()
            cells = ", ".join(w.scope.read().to(self.element) for _ in range(2 * self.half))
            w.emit(f"{self.element} {self.name}[] = {{{cells}}};")
        self.pointers: list[tuple[str, Type]] = [(self.name, self.element)]

    def point(self) -> None:
        scope, size = self.w.scope, self.element.width // 8
        offset, other = scope.read().text, scope.pick(*self.pointers)[0]
        address = scope.pick(
            f"{self.name} + ({offset} & {self.half - 1})",
            f"(u8 *){self.name} + ({offset} & {(self.half - 1) * size})",
            f"(u8 *){self.name} + ({offset} & {(self.half - 1) * size})",
            f"(unsigned long){self.name} + (unsigned long)({offset} & {size})",
            f"{offset} & 1 ? (u8 *){other} : (u8 *){scope.pick('m', f'({self.name} + 1)')}",
        )
        seen = self.element if scope.chance(0.8) else Type(max(self.element.width // 2, 8), True)
        name = self.w.fresh()
        exact = seen == self.element and "(u8 *)m" not in address and "?" not in address
        spelt = str(seen) if exact else f"any_{seen}"
        self.w.emit(f"{spelt} *{name} = ({spelt} *)({address});")
        if scope.chance(0.1):
            self.w.emit(f'__asm__("" : "+r"({name}));')
        self.pointers.append((name, seen))

    def cell(self, pointer: tuple[str, Type]) -> str:
        return f"{pointer[0]}[{self.w.scope.rng.randrange(self.half + 1)}]"

    def load(self) -> None:
        pointer = self.w.scope.pick(*self.pointers, self.pointers[-1])
        self.w.keep(pointer[1], self.cell(pointer))

    def store(self) -> None:
        """What is stored is slow to compute, which tempts a scheduler to run later loads first."""
        place, word = self.cell(self.w.scope.pick(*self.pointers)), self.element.word
        stored = self.w.scope.pick(product(self.w, word), self.w.expressions.any().text)
        self.w.emit(f"{place} {self.w.scope.pick('=', '=', '^=')} {stored};")

    def access(self) -> None:
        self.w.scope.pick(self.load, self.store)()

    def work(self) -> None:
        known = len(self.pointers)
        for _ in range(self.w.scope.pick(1, 1, 2)):
            self.point()
        if self.w.scope.chance(0.5):
            self.load()
        self.store()
        if self.w.scope.chance(0.5):
            self.w.mingle(self.access)
        self.load()
        if self.w.scope.chance(0.5):
            self.w.keep(self.element, product(self.w, self.element.word))
        del self.pointers[known:]


def product(w: Writer, word: Type) -> str:
    latest = w.scope.variables[-1]
    factors = [w.scope.pick(latest, w.scope.read()) for _ in range(w.scope.pick(2, 3))]
    return " * ".join(factor.to(word) for factor in factors)


def aliased(w: Writer) -> None:
    array = Array(w)
    if w.scope.chance(0.4):
        array.work()
        return
    tested = w.define()
    condition = w.scope.pick(w.conditions.with_zero(tested), w.conditions.any())
    with w.block(f"if (__builtin_expect({condition}, {w.scope.pick(1, 1, 1, 0)}))"):
        array.work()
    if w.scope.chance(0.5):
        array.load()
