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
        self.offset = ""
        if w.scope.chance(0.6):
            # GCC cannot tell this one's range, as if it were a parameter.
            self.offset, mask = w.fresh(), (self.half - 1) * self.element.width // 8
            declared = f"{w.scope.dialect.register} {self.offset} = {w.scope.read().text} & {mask}"
            w.emit(f'{declared}; __asm__ volatile("" : "+r"({self.offset}));')

    def point(self) -> None:
        scope, size = self.w.scope, self.element.width // 8
        offset, other = scope.read().text, scope.pick(*self.pointers)[0]
        address = scope.pick(
            f"{self.name} + ({offset} & {self.half - 1})",
            f"(u8 *){self.name} + ({offset} & {(self.half - 1) * size})",
            f"(unsigned long){self.name} + (unsigned long)({offset} & {size})",
            f"{offset} & 1 ? (u8 *){other} : (u8 *){scope.pick('m', f'({self.name} + 1)')}",
        )
        if self.offset and len(self.pointers) == 1:
            address = f"(u8 *){self.name} + {self.offset}"
        seen = self.element if scope.chance(0.8) else Type(max(self.element.width // 2, 8), True)
        name = self.w.fresh()
        # A choice of two may point into `m`, whose type is another.
        spelt = str(seen) if seen == self.element and "?" not in address else f"any_{seen}"
        self.w.emit(f"{spelt} *{name} = ({spelt} *)({address});")
        if scope.chance(0.1):
            self.w.emit(f'__asm__("" : "+r"({name}));')
        self.pointers.append((name, seen))

    def cell(self, pointer: tuple[str, Type]) -> str:
        """Few are used, so that accesses often meet."""
        rare = self.half if pointer[0] == self.name else 0
        return f"{pointer[0]}[{self.w.scope.pick(1, 1, rare)}]"

    def load(self) -> None:
        pointer = self.w.scope.pick(*self.pointers, *self.pointers[1:] * 4)
        self.w.keep(pointer[1], self.cell(pointer))

    def store(self) -> None:
        """What is stored is slow to compute, which tempts a scheduler to run later loads first."""
        place, word = (
            self.cell(self.w.scope.pick(*self.pointers, *self.pointers[:1] * 2)),
            self.element.word,
        )
        stored = (
            product(self.w, word) if self.w.scope.chance(0.7) else self.w.expressions.any().text
        )
        self.w.emit(f"{place} {self.w.scope.pick('=', '=', '^=')} {stored};")

    def access(self) -> None:
        self.w.scope.pick(self.load, self.store)()

    def work(self) -> None:
        known = len(self.pointers)
        for _ in range(self.w.scope.pick(1, 1, 2)):
            self.point()
        self.load()
        for _ in range(self.w.scope.pick(1, 1, 2)):
            self.store()
            if self.w.scope.chance(0.25):
                self.w.mingle(self.access)
            self.load()
        if self.w.scope.chance(0.7):
            self.w.keep(self.element, product(self.w, self.element.word))
        del self.pointers[known:]


def product(w: Writer, word: Type) -> str:
    latest = w.scope.variables[-1]
    factors = [latest if w.scope.chance(0.8) else w.scope.read() for _ in range(w.scope.pick(2, 3))]
    return " * ".join(factor.to(word) for factor in factors)


def aliased(w: Writer) -> None:
    array = Array(w)
    if w.scope.chance(0.25):
        array.work()
        return
    # While a slow condition is computed there is time for what follows the branch, but its
    # factors, which the other side needs, hold the registers.
    word = w.scope.pick(U64, array.element.word)
    factors = [w.declare(word, w.expressions.place().text) for _ in range(w.scope.pick(2, 3))]
    slow = " * ".join(factor.text for factor in factors)
    condition = f"{slow} {w.scope.pick('!=', '>')} {w.scope.pick(1, 9, w.scope.read().text)}"
    with w.block(f"if (__builtin_expect({condition}, {w.scope.pick(1, 1, 1, 1, 0)}))"):
        outer = len(w.scope.variables)
        array.work()
        if w.scope.chance(0.5):
            w.emit(f"return {w.fold(w.scope.variables[outer:], word)};")
            w.scope.unread = [each for each in w.scope.unread if each in w.scope.variables[:outer]]
    for factor in factors:
        w.scope.add(factor)
    if w.scope.chance(0.3):
        array.load()
