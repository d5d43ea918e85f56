"""Landing pads, with values alive into them."""
from campaign.directed.scope import I32, I64, U8, U32, U64
from campaign.directed.writer import Writer


def may_throw(w: Writer) -> None:
    wanted, argument = w.scope.any_type(), w.expressions.operand().text
    function = "give_or_throw" if w.scope.dialect.is_cxx else f"give_{wanted}"
    w.set(w.scope.pick(*w.scope.variables), f"({wanted}){function}({argument})")


def cleanup(w: Writer) -> None:
    """A destructor, or its like in C. It runs on each return and throw from the block."""
    name = w.fresh()
    spelt = "struct guard" if w.scope.dialect.is_cxx else "CLEANED struct guard"
    with w.block(""):
        w.emit(f"{spelt} {name} = {{m, {w.scope.read().to(U64)}}};")
        w.mingle(lambda: may_throw(w))
        w.emit(f"{name}.value ^= {w.expressions.operand().text};")


def attempt(w: Writer) -> None:
    with w.block("try"):
        w.either(Writer.assign, Writer.move, Writer.interlude)
        if w.scope.chance(0.3):
            w.emit(f"if (({w.conditions.any()}) && throws()) throw {w.scope.read().to(U32)};")
        if w.scope.chance(0.3):
            cleanup(w)
        else:
            w.mingle(lambda: may_throw(w))
        w.either(Writer.assign, Writer.move)
    caught = w.fresh()
    if w.scope.chance(0.7):
        with w.block(f"catch (u32 {caught})"):
            w.keep(w.scope.pick(U32, I32, I64, U8), caught)
            w.body()
    else:
        with w.block("catch (...)"):
            w.body()
            if w.scope.chance(0.2):
                w.emit("throw;")


def any_throw(w: Writer) -> None:
    w.either(attempt, attempt, attempt, cleanup)
