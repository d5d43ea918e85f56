"""Calls through casts, aliases, pointers and `...`, and of functions that are compiled first.

Every one passes and returns in registers whose whole contents the ABI determines.
"""
from campaign.directed.scope import I32, I64, U32, U64, Type
from campaign.directed.writer import Writer


def callee(w: Writer) -> tuple[str, Type, Type]:
    """A function of the prelude, its result and its parameter."""
    wanted = w.scope.any_type()
    return w.scope.pick((f"give_{wanted}", wanted, U64), (f"take_{wanted}", U64, wanted))


def use(w: Writer, function: str, result: Type, parameter: Type, *lookalikes: Type) -> None:
    """The result is then converted, often as some other declaration would have had it."""
    argument = w.expressions.operand().to(w.scope.pick(parameter, *lookalikes))
    call = f"(({result} (*)({parameter})){function})({argument})"
    if w.nesting and w.scope.chance(0.2):
        w.emit(f"if ({w.conditions.any()}) return {call};")
        return
    value = w.declare(result, call)
    seen = w.scope.pick(result, w.scope.any_type(), *lookalikes * 2)
    w.keep(w.scope.pick(I64, U64, seen), value.to(seen))


def through_alias(w: Writer) -> None:
    """The alias is declared with any type, and cast back to the true one."""
    target, result, parameter = callee(w)
    name, declared, taken = f"{w.name}_{w.fresh()}", w.scope.any_type(), w.scope.any_type()
    binding = w.scope.pick("alias", "alias", "weak, alias")
    head = f"extern {declared} {name}({w.scope.pick(str(taken), '')})"
    w.preamble.append(f'{head} __attribute__(({binding}("{target}")));\n')
    use(w, name, result, parameter, declared, taken)


def through_cast(w: Writer) -> None:
    """A narrow result is taken as its whole register, and a whole register given a narrow value."""
    register = w.scope.dialect.register
    narrow = w.scope.any_type()
    narrow = narrow if narrow.width <= register.width else register
    if w.scope.chance(0.5):
        use(w, f"give_{narrow}", register, U64, narrow)
    else:
        use(w, f"take_{register}", U64, narrow, register)


def through_pointer(w: Writer) -> None:
    target, result, parameter = callee(w)
    pointer = w.fresh()
    w.emit(f'void *{pointer} = (void *){target}; __asm__("" : "+r"({pointer}));')
    w.interlude()
    use(w, pointer, result, parameter)


def variadic(w: Writer) -> None:
    """Enough arguments, at times, for some to go on the stack."""
    arguments, kinds = [], ""
    for _ in range(w.scope.pick(1, 2, 3, 9)):
        value = w.scope.read()
        arguments.append(value.text)
        kinds += "q" if value.type.width == 64 else "i"
    w.keep(U64, f'take_any("{kinds}", {", ".join(arguments)})')


def with_structure(w: Writer) -> None:
    name, arguments = w.fresh(), ", ".join(w.scope.read().text for _ in range(2))
    w.emit(f"struct pair {name} = give_pair({arguments});")
    w.interlude()
    w.keep(w.scope.pick(I32, I64), w.scope.pick(f"{name}.low", f"take_pair({name})"))


def of_local(w: Writer) -> None:
    """GCC compiles the callee first, so what its code wants and gives is known."""
    name, result = f"{w.name}_{w.fresh()}", w.scope.pick(I32, I32, w.scope.any_type())
    parameter = w.scope.pick(I32, U32, w.scope.any_type())
    body = w.scope.pick(
        "(u32)x * 5",
        "x & 63",
        "(i8)x",
        "x < 7",
        "(u64)x >> 20",
        "take_i32(x)",
        "x > 0 ? (u16)x : -1",
        "table[(u64)x % 251]",
    )
    linkage = w.scope.pick("static", "static", "", "__attribute__((weak))")
    w.preamble.append(
        f"{linkage} __attribute__((noinline, noclone))"
        f" {result} {name}({parameter} x) {{ return {body}; }}\n"
    )
    use(w, name, result, parameter)


def any_call(w: Writer) -> None:
    table = [(4, through_alias), (3, through_cast), (2, through_pointer), (4, of_local)]
    w.scope.weighted([*table, (1, variadic), (1, with_structure)])(w)
