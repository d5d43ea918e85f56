"""GCC's builtins: byte swaps, bit counts, overflow, atomics and small block moves."""
from campaign.directed.scope import I32, I64, U32, U64, Value, cast
from campaign.directed.writer import Writer


def of_bits(w: Writer) -> None:
    """The operand is computed, so that some of its bits are known."""
    word = w.scope.pick(U32, U64, U64)
    make = w.expressions
    makers = (make.some_bytes, make.some_bytes, make.field, make.signed_field, make.pack)
    source = w.scope.pick(*makers)(word)
    result = (make.swapped_bytes if w.scope.chance(0.6) else make.counted_bits)(word, source)
    if w.scope.chance(0.2):
        w.emit(f"m->{result.type}s[{w.scope.read().text} & 7] = {result.text};")
    else:
        w.keep(w.scope.pick(result.type, result.type, w.scope.any_type()), result.text)


def overflow(w: Writer) -> None:
    result = w.declare(w.scope.pick(I32, U32, I64, U64, w.scope.any_type()), "0")
    types = [result.type if w.scope.chance(0.85) else w.scope.any_type() for _ in range(2)]
    operands = ", ".join(w.expressions.operand().to(wanted) for wanted in types)
    name = w.scope.pick("add", "add", "sub", "mul")
    flag = w.declare(I32, f"__builtin_{name}_overflow({operands}, &{result.text})")
    w.scope.add(result)
    if w.scope.chance(0.5):
        w.scope.add(flag)
    else:
        w.act_on(flag.text)


def atomic(w: Writer) -> None:
    wanted = w.scope.any_type()
    if wanted.width > w.scope.dialect.register.width:
        wanted = w.scope.dialect.register
    place = f"&m->{wanted}s[{w.scope.pick('0', '3', w.scope.read().text + ' & 7')}]"
    operand = w.expressions.operand().to(wanted)
    order = "__ATOMIC_" + w.scope.pick("RELAXED", "SEQ_CST")
    joint = w.scope.pick("add", "sub", "and", "or", "xor", "nand")
    if w.scope.chance(0.3):
        old = w.declare(wanted, w.scope.pick(place[1:], w.scope.read().text))
        arguments = f"{place}, &{old.text}, {operand}, 0, {order}, __ATOMIC_RELAXED"
        result = cast(I32, f"__atomic_compare_exchange_n({arguments})")
        w.scope.add(old)
    elif w.scope.chance(0.15):
        w.emit(f"__atomic_store_n({place}, {operand}, {order});")
        result = cast(wanted, f"__atomic_load_n(&m->{wanted}s[3], __ATOMIC_ACQUIRE)")
    else:
        name = w.scope.pick(f"fetch_{joint}", f"{joint}_fetch", "exchange_n")
        result = cast(wanted, f"__atomic_{name}({place}, {operand}, {order})")
    tested = w.keep(result.type, result.text)
    if w.scope.chance(0.4):
        w.branch_on(w.conditions.with_zero(tested))


def block_move(w: Writer) -> None:
    """GCC expands these in line, some with loops and flags of their own."""
    length = w.scope.pick("2", "3", "8", "13", "16", "32", f"{w.scope.read().text} & 31")
    near = f"(u8 *)m + ({w.scope.read().text} & 15)"
    far = f"globals.u8s + {w.scope.pick(0, 0, 1)}"
    if w.scope.chance(0.4):
        other = w.scope.pick(far, "(u8 *)m + 8")
        sign = f"memcmp({near}, {other}, {length}) {w.scope.pick('<', '==', '>')} 0"
        w.keep(I32, sign)
    elif w.scope.chance(0.4):
        loaded = Value(w.fresh(), w.scope.any_type())
        copy = f"memcpy(&{loaded.text}, {near}, sizeof {loaded.text})"
        w.emit(f"{loaded.type} {loaded.text}; {copy};")
        w.scope.add(loaded)
    else:
        calls = [f"memcpy({near}, {far}", f"memcpy({far}, {near}", f"memmove({near}, m"]
        w.emit(f"{w.scope.pick(*calls, f'memset({near}, {w.scope.read().to(I32)}')}, {length});")


def any_builtin(w: Writer) -> None:
    w.scope.weighted([(5, of_bits), (3, overflow), (3, atomic), (2, block_move)])(w)
