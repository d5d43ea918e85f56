"""A whole function: plain integer code, and a few themes mixed into it."""
import random
from dataclasses import dataclass

from campaign.directed import assembly, branches, calls, exceptions, floats, frames, int128
from campaign.directed import intrinsics, loops, pointers, selects, statements, vectors
from campaign.directed import chains, spills
from campaign.directed.scope import I8, I16, I32, I64, U8, U16, U32, U64
from campaign.directed.scope import Dialect, Scope, Type, Value
from campaign.directed.writer import Kind, Writer

# The result and three parameters. The driver calls each function through its own type.
SIGNATURES = [
    (U64, U64, U64, U64),
    (U64, U64, U64, U64),
    (I32, I32, I32, I32),
    (U32, U32, U32, U32),
    (I64, I32, U32, I64),
    (U64, U8, I16, U64),
    (I16, U32, I8, U16),
    (U8, I64, I32, U8),
    (I32, U64, U16, U32),
]
STATEMENT_COUNTS = (1,) * 9 + (2,) * 6 + (3, 3, 3, 4, 7)
PLAIN = statements.KINDS + branches.KINDS + loops.KINDS
# A function has few themes, so that each is frequent enough in it to meet itself and the others.
THEME_COUNTS = (0, 0, 1, 1, 1, 2)
THEME_WEIGHT = 25
LANDMARKS = 4
ATTRIBUTES = ("cold", "hot", 'optimize("Os")', 'optimize("O3")', "stack_protect")
TUNINGS = {"power": 'target("tune=power9")', "z": 'target("tune=z14")', "": "hot"}


@dataclass(frozen=True)
class Function:
    name: str
    signature: int
    text: str
    landmarks: tuple[int, ...]


def themes_of(dialect: Dialect) -> list[Kind]:
    weights = {
        intrinsics.any_builtin: 4,
        selects.between_compares: 3,
        pointers.aliased: 4,
        chains.any_chain: 4,
        frames.any_frame: 3,
        spills.any_spill: 6,
        calls.any_call: 3,
        call_of_own: 1,
        assembly.any_asm: 3 if dialect.family else 0,
        int128.mingle: 2 if dialect.register == U64 else 0,
        int128.in_memory: 1 if dialect.register == U64 else 0,
        floats.mingle: 2 if dialect.has_floats else 0,
        vectors.mingle: 1,
        exceptions.cleanup: 1,
        exceptions.any_throw: 12 if dialect.is_cxx else 0,
    }
    return [Kind(weight, write, nests=True) for write, weight in weights.items()]


def definition(w: Writer, signature: tuple[Type, ...], themes: list[Kind]) -> str:
    """Gives the text from the result's type on."""
    result, *types = signature
    parameters = [w.scope.add(Value(text, wanted)) for text, wanted in zip("abc", types)]
    # Each theme comes at least once, at a random place.
    while w.budget > 0 or themes:
        if w.scope.rng.randrange(max(w.budget, 0) + len(themes)) < len(themes):
            themes.pop().write(w)
        else:
            w.statement()
    assigned = [value for value in w.scope.unread if value not in parameters or w.scope.chance(0.8)]
    w.emit(f"return {w.fold(list(dict.fromkeys(assigned)) or [w.scope.read()], result.word)};")
    declared = ", ".join(f"{value.type} {value.text}" for value in parameters)
    return "\n".join([f"{result} {w.name}(struct memory *m, {declared}) {{", *w.lines, "}\n"])


def call_of_own(w: Writer) -> None:
    """Calls a generated function that GCC sees into: it may clone it, and knows its registers."""
    signature = w.scope.pick(*SIGNATURES)
    callee = Writer(f"{w.name}_{w.fresh()}", Scope(w.scope.rng, w.scope.dialect), PLAIN, 1)
    linkage = w.scope.pick("static", "static", "", '__attribute__((visibility("hidden")))')
    w.preamble.append(f"{linkage} __attribute__((noinline)) {definition(callee, signature, [])}")
    arguments = ", ".join(w.scope.read().text for _ in signature[1:])
    w.keep(w.scope.pick(signature[0], I64), f"{callee.name}(m, {arguments})")


def write_function(name: str, rng: random.Random, dialect: Dialect) -> Function:
    scope, signature = Scope(rng, dialect), rng.randrange(len(SIGNATURES))
    offered = themes_of(dialect)
    themes = rng.choices(offered, [each.weight for each in offered], k=scope.pick(*THEME_COUNTS))
    kinds = PLAIN + [theme._replace(weight=THEME_WEIGHT) for theme in themes]
    writer = Writer(name, scope, kinds, scope.pick(*STATEMENT_COUNTS) - len(themes))
    chosen = scope.pick(*ATTRIBUTES, TUNINGS[dialect.family])
    # Only a hot function may grow if it is short.
    usual = "__attribute__((hot)) " if scope.chance(0.3) else ""
    attribute = f"__attribute__(({chosen})) " if scope.chance(0.02) else usual
    text = f"KEEP {attribute}{definition(writer, SIGNATURES[signature], themes)}"
    named = list(dict.fromkeys(number & U64.ones for number in scope.landmarks)) or [0]
    rng.shuffle(named)
    landmarks = tuple(named[index % len(named)] for index in range(LANDMARKS))
    return Function(name, signature, "".join([*writer.preamble, text]), landmarks)
