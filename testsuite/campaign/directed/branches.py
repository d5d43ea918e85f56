"""Branches, joins and switches."""
from campaign.directed.conditions import Comparison
from campaign.directed.scope import I16, I32, I64, U8, U16, U32, U64
from campaign.directed.writer import Kind, Writer


def order(w: Writer) -> None:
    """Compares pairs until one differs, and then tells which is greater."""
    element = w.scope.pick(U8, U8, U16, I16, U32, I32, U64)
    left, right = w.declare(element, "0"), w.declare(element, "0")
    answer = f"{left.text} {w.scope.pick('<', '>', '>=')} {right.text}"
    # Most pairs must be equal for the later ones, and the rest of the function, to run.
    noise = w.scope.read().to(U64)
    for step in range(w.scope.pick(2, 3, 4)):
        w.emit(f"{left.text} = m->{element}s[{step}];")
        w.emit(f"{right.text} = m->{element}s[{step} + ({noise} >> {step} & 1)];")
        w.emit(f"if ({left.text} != {right.text}) return {answer};")
    w.scope.add(left)


def count_down(w: Writer) -> None:
    source = w.scope.read()
    wanted = w.scope.pick(U32, I32, U64, I64)
    count = w.scope.add(w.declare(wanted, f"{source.to(wanted.word)} - 1"))
    w.branch_on(f"__builtin_expect({count.text} != 0, {w.scope.pick(0, 0, 1)})")


def compute_and_test(w: Writer) -> None:
    value = w.define()
    if w.scope.chance(0.3):
        w.store()
    w.branch_on(w.conditions.with_zero(value))


def subtract_and_test(w: Writer) -> None:
    left, right = w.scope.read(), w.scope.read()
    wanted = w.scope.pick(left.type, I32, I64)
    joint, word = w.scope.pick("-", "-", "+", "^"), wanted.word
    result = w.declare(wanted, f"{left.to(word)} {joint} {right.to(word)}")
    if w.scope.chance(0.5):
        w.emit(f"m->{wanted}s[7] = {result.text};")
    w.scope.add(result)
    compared = Comparison(w.scope.pick(left, left, result), right, wanted)
    w.branch_on(w.conditions.write(compared))


def ladder(w: Writer) -> None:
    first, second = w.conditions.related_pair()
    with w.block(f"if ({first})"):
        w.body()
    with w.block(f"{w.scope.pick('else if', 'else if', 'if')} ({second()})"):
        w.body()


def guarded(w: Writer) -> None:
    """A branch bounds a value, which is then widened. Some bounds are one too loose."""
    value = w.declare(w.scope.pick(I32, I32, U32, I64, I16), w.scope.read().text)
    limit = w.scope.pick(7, 127, 128, 255, 256, 32767, 32768, 65535, 0x7FFFFFFF)
    w.scope.landmarks.append(limit)
    tests = [f"{value.text} >= 0 && {value.text} <= {limit}", f"{value.text} <= {limit}"]
    test = w.scope.pick(*tests, tests[0], f"{value.text} >= {w.scope.pick(0, 0, -1, 1)}")
    with w.block(f"if ({test})"):
        w.scope.add(value)
        if test == tests[0] and limit < 256:
            w.scope.add(w.declare(U32, f"table[{value.text}]"))
        moved = f"{value.to(value.type.word)} + {w.scope.pick(0, 0, 1, -1)}"
        w.scope.add(w.declare(I64, f"({w.scope.any_type()})({moved})"))
        w.body()


def join(w: Writer) -> None:
    """A narrow value that each path makes in its own way, and that is widened afterwards."""
    value = w.declare(w.scope.pick(I32, I32, U32, U32, I16, U8), w.expressions.any().text)
    with w.block(f"if ({w.conditions.any()})"):
        w.store()
        w.emit(f"{value.text} = {w.expressions.any().text};")
    w.scope.add(value)
    w.scope.add(w.declare(I64, value.text))


def switch(w: Writer) -> None:
    """Dense labels make a jump table, and sparse ones a tree of compares or bit tests."""
    value, base = w.scope.read(), w.scope.pick(0, 0, 1, 100, -3)
    span = w.scope.pick(8, 8, 16, 64)
    masked = f"(i32)({value.text} & {span - 1}) + {base}"
    w.scope.landmarks.append(base + span // 2)
    labels = [f"case {base + n}:" for n in w.scope.rng.sample(range(span), w.scope.pick(3, 6, 7))]
    if w.scope.chance(0.5):
        labels[w.scope.rng.randrange(len(labels))] = "default:"
    with w.block(f"switch ({w.scope.pick(masked, masked, value.to(I32), value.to(I64))})"):
        for label in labels:
            w.emit(label)
            if w.scope.chance(0.8):
                w.either(Writer.assign, Writer.move, Writer.move, Writer.move)
            w.emit(w.scope.pick("break;", "break;", ";"))


def arm(w: Writer) -> None:
    """Declares nothing, so that a goto may pass it, and stays a branch."""
    w.store()
    if w.scope.chance(0.5):
        w.move()


def new_count(w: Writer) -> str:
    return w.declare(U32, f"{w.scope.read().text} & 7").text


def rounds(w: Writer, count: str = "") -> str:
    """The head of a loop that runs zero to seven times."""
    count = count or new_count(w)
    return f"for (; {count}; {count}--)"


def shared_tail(w: Writer) -> None:
    """Arms in a loop, which meet again in a short tail."""
    with w.block(rounds(w)), w.block(rounds(w)):
        for head in ("if", "else if")[: w.scope.pick(1, 2, 2)]:
            with w.block(f"{head} ({w.conditions.any()})"):
                arm(w)
        with w.block("else"):
            arm(w)
        w.either(Writer.move, Writer.leave, Writer.store, lambda w: None)


def decided(w: Writer) -> None:
    """One arm bounds a value, perhaps not quite enough to decide the test behind the join."""
    limit = w.scope.pick(8, 16, 128, 256)
    state = w.declare(w.scope.pick(I32, U32, I64, U64), "0")
    with w.block(rounds(w)):
        with w.block(f"if ({w.conditions.any()})"):
            w.store()
            bounded = f"(m->u32s[{w.scope.pick(0, 1, 2)}] >> 3 & {limit - 1})"
            w.emit(f"{state.text} = {bounded} + {w.scope.pick(0, 0, 0, 1, limit, limit - 1)};")
        with w.block("else"):
            w.store()
            w.emit(f"{state.text} = m->{state.type}s[3] + {w.scope.read().to(U64)};")
        with w.block(f"if ({state.text} {w.scope.pick('<', '<', '>=', '!=')} {limit})"):
            arm(w)
    w.scope.add(state)


def irreducible(w: Writer) -> None:
    """A loop with a second way in."""
    label, count = w.fresh(), new_count(w)
    w.emit(f"if ({count} && ({w.conditions.any()})) goto {label};")
    with w.block(rounds(w, count)):
        arm(w)
        w.emit(f"{label}:;")
        with w.block(f"if ({w.conditions.any()})"):
            arm(w)


def interpreter(w: Writer) -> None:
    """Operations that each go back to one computed goto."""
    name = w.fresh()
    code = w.declare(U32, f"{w.scope.read().text} & 0xffff")
    labels = ", ".join(f"&&{name}_{n}" for n in range(4))
    w.emit(f"static const void *const {name}[] = {{{labels}}};")
    with w.block(f"for (;; {code.text} >>= 2)"):
        w.move()
        w.emit(f"goto *{name}[{code.text} & 3];")
        for n in range(1, 4):
            w.emit(f"{name}_{n}:;")
            arm(w)
            w.emit("continue;" if n == 3 or w.scope.chance(0.75) else ";")
        w.emit(f"{name}_0: break;")


KINDS = [
    Kind(2, Writer.leave),
    Kind(10, Writer.branch, nests=True),
    Kind(9, compute_and_test, nests=True),
    Kind(5, subtract_and_test, nests=True),
    Kind(5, ladder, nests=True),
    Kind(4, guarded, nests=True),
    Kind(4, join, nests=True),
    Kind(3, order, nests=True),
    Kind(3, count_down, nests=True),
    Kind(2, switch, nests=True),
    Kind(2, shared_tail, nests=True),
    Kind(2, decided, nests=True),
    Kind(1, irreducible, nests=True),
    Kind(1, interpreter, nests=True),
]
