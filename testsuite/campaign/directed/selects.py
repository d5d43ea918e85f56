"""Selects between compares that nearly repeat, where flags might be kept from one to the next."""
from campaign.directed.writer import Writer


def run_of_stores(w: Writer) -> None:
    """Leaves the flags alone. If it is long, GCC will not copy it to thread a jump."""
    wanted, stored = w.scope.any_type(), w.scope.pick(*w.scope.variables)
    for _ in range(w.scope.pick(1, 4, 12, 18)):
        w.emit(f"((volatile struct memory *)m)->{wanted}s[{w.scope.pick(1, 2)}] = {stored.text};")


def between_compares(w: Writer) -> None:
    chosen = [w.keep(w.scope.any_type(), w.expressions.place().text) for _ in range(2)]
    condition, related = w.conditions.related_pair()
    for _ in range(w.scope.pick(1, 1, 2)):
        with w.block(f"if ({condition})"):
            for target in chosen[: w.scope.pick(1, 2, 2)]:
                w.move([target])
        if w.scope.chance(0.2):
            with w.block("else"):
                w.move(chosen)
        w.either(run_of_stores, run_of_stores, Writer.store, Writer.interlude)
        condition = related()
    if w.scope.chance(0.4):
        w.keep(chosen[0].type, f"{condition} ? {chosen[0].text} : {w.scope.read().text}")
    else:
        w.act_on(condition)
