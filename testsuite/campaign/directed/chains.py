"""Chains of dependences, for the scheduler to shorten, and loops for it to rotate."""
from campaign.directed.scope import I16, I32, I64, U8, U16, U32, U64, Value
from campaign.directed.writer import Kind, Writer


def hide(w: Writer, value: Value) -> Value:
    """So that GCC cannot itself merge what sets the value with what reads it."""
    w.emit(f'__asm__("" : "+r"({value.text}));')
    return value


def stepped_pointer(w: Writer) -> None:
    """Accesses behind a step of their pointer, which lives on."""
    element, name = w.scope.pick(U8, U16, U32, U64), w.fresh()
    array = f"globals.{element}s"
    w.emit(f"{element} *{name} = {array} + 4 + ({w.scope.read().text} & 3);")
    for _ in range(w.scope.pick(1, 2, 3)):
        hide(w, Value(name, U64))
        w.emit(f"{name} += {w.scope.pick(1, 2, -1, f'({w.scope.read().text} & 1)')};")
        for _ in range(w.scope.pick(1, 2)):
            cell = f"{name}[{w.scope.pick(0, 0, 1, -1)}]"
            if w.scope.chance(0.4):
                w.emit(f"{cell} = {w.scope.read().text};")
            else:
                w.keep(element, cell)
    hide(w, Value(name, U64))
    w.keep(I32, f"{name} - {array}")


def compared_sum(w: Writer) -> None:
    """A sum that may wrap, is tested at once, and lives on."""
    word = w.scope.pick(U32, U64)
    step = w.scope.pick("+ 1", "- 1", "+ 100", "- 32768", f"- {w.scope.read().to(word)}")
    total = w.keep(word, f"{w.scope.read().to(word)} {step}")
    seen = total.to(w.scope.pick(word, word, I32, I64))
    limit = w.scope.pick(0, 0, 1, 7, 32767)
    w.act_on(f"{seen} {w.scope.pick('==', '!=', '==', '<', '>')} {limit}")
    if w.scope.chance(0.4):
        w.act_on(f"{seen} < {limit}")
    w.scope.unread.append(total)


def late_operand(w: Writer) -> None:
    word, operator = w.scope.pick(U32, U64), w.scope.pick(*"++^|&")
    late = f"({word})table[{w.scope.read().text} & 255]"
    terms = [late, *(w.scope.read().to(word) for _ in range(w.scope.pick(2, 3)))]
    if w.scope.chance(0.3):
        terms[-1] = str(w.scope.pick(1, 255, 4096))
    w.keep(word, f" {operator} ".join(terms))


def narrow_loads(w: Writer) -> None:
    """Narrow values that follow long chains in the same registers."""
    total = w.declare(U32, w.scope.read().text)
    for index in range(w.scope.pick(2, 3)):
        part = f"m->{w.scope.pick(U8, U8, U16, I16, U32)}s[{index}]"
        w.emit(f"{total.text} = {total.text} >> 8 | (u32){part} << {w.scope.pick(8, 8, 16)};")
        w.emit(f"globals.u8s[table[{total.text} & 255] & 31] = m->u8s[{index + 1}] + {index};")
    w.scope.add(total)


def long_header(w: Writer) -> None:
    """A loop whose trips begin with arithmetic, on values that the ways out may want."""
    count = w.declare(U32, f"({w.scope.read().text} & 7) + 1")
    key = w.declare(w.scope.pick(U32, I32, U64), w.scope.read().text)
    found = w.declare(U32, "0")
    outer = list(w.scope.variables)
    likely = f"__builtin_expect_with_probability(--{count.text} != 0, 1, 0.97)"
    with w.block("do", f"}} while ({likely});"):
        mixed = f"{key.to(U32)} {w.scope.pick('+', '^', '*', '-')} {w.scope.read().to(U32)}"
        w.emit(f"{found.text} = {w.scope.pick(mixed, f'table[({mixed}) & 255]')};")
        w.emit(f"{key.text} = table[{found.text} >> {w.scope.pick(24, 27)}] + {count.text};")
        if w.scope.chance(0.6):
            w.emit(f"if (__builtin_expect({key.text} % 16 == 3, 0)) break;")
        if w.scope.chance(0.6):
            w.emit(f"if ({w.conditions.any()}) {w.scope.pick('continue', 'stir(m)')};")
        w.assign_one_of(outer)
    w.scope.add(w.scope.pick(key, found))


KINDS = [
    Kind(2, stepped_pointer),
    Kind(2, compared_sum, nests=True),
    Kind(2, late_operand),
    Kind(1, narrow_loads),
    Kind(3, long_header, nests=True),
]


def any_chain(w: Writer) -> None:
    w.one_of(KINDS)
