"""Selects between compares that nearly repeat, where flags might be kept from one to the next."""
from campaign.directed.scope import I16, I32, U8, U16, U32, U64
from campaign.directed.writer import Writer


def run_of_stores(w: Writer) -> None:
    """Leaves the flags alone. If it is long, GCC will not copy it to thread a jump."""
    wanted, stored = w.scope.any_type(), w.scope.pick(*w.scope.variables)
    for _ in range(w.scope.pick(1, 4, 16, 18)):
        w.emit(f"((volatile struct memory *)m)->{wanted}s[{w.scope.pick(1, 2)}] = {stored.text};")


def between_compares(w: Writer) -> None:
    condition, related = w.conditions.related_pair()
    types = [w.scope.pick(U64, w.scope.any_type()) for _ in range(2)]
    chosen = [w.keep(wanted, w.expressions.place().text) for wanted in types]
    for _ in range(w.scope.pick(1, 1, 1, 2)):
        with w.block(f"if ({condition})"):
            w.move(chosen[:1])
            if w.scope.chance(0.4):
                w.set(chosen[1], chosen[1].to(w.scope.pick(U16, I16, U32, I32)))
            elif w.scope.chance(0.5):
                w.move(chosen[1:])
        if w.scope.chance(0.2):
            with w.block("else"):
                w.move(chosen)
        w.either(run_of_stores, run_of_stores, Writer.store, Writer.interlude)
        condition = related()
    if w.scope.chance(0.5):
        # Few of its bits are needed after all, so a branch above may shrink and become a select.
        w.emit(f"m->{w.scope.pick(U8, U16)}s[7] = {chosen[1].text};")
        w.scope.variables.remove(chosen[1])
        w.scope.unread = [value for value in w.scope.unread if value != chosen[1]]
    if w.scope.chance(0.4):
        w.keep(chosen[0].type, f"{condition} ? {chosen[0].text} : {w.scope.read().text}")
    else:
        w.act_on(condition)
