"""Inline asm with register, memory and flag operands, clobbers and labels."""
from typing import NamedTuple

from campaign.directed.scope import I32, U32, Value
from campaign.directed.writer import Writer


class Templates(NamedTuple):
    """In each, {r} is the result, {x} and {y} are inputs, and {cell} is a word of memory."""

    # These read and write only the low word of a register.
    on_words: tuple[str, ...]
    on_registers: tuple[str, ...]
    # These may jump to {label}.
    jumps: tuple[str, ...]
    # Registers that a variable may be tied to.
    named: tuple[str, ...]


POWER = Templates(
    on_words=(
        '"add %0,%1,%2" : "=r"({r}) : "r"({x}), "r"({y})',
        '"neg %0,%1; xor %0,%0,%2" : "=&r"({r}) : "r"({x}), "r"({y})',
        '"addi %0,%1,%2" : "=r"({r}) : "b"({x}), "I"(-77)',
        '"and. %0,%0,%1" : "+r"({r}) : "r"({x}) : "cr0"',
        '"cmpw 7,%1,%2; mfcr %0; rlwinm %0,%0,31,29,31" : "=r"({r}) : "r"({x}), "r"({y}) : "cr7"',
        '"lwz%U1%X1 %0,%1" : "=r"({r}) : "m<>"({cell})',
        '"lwbrx %0,%y1" : "=r"({r}) : "Z"({cell})',
        '"stw%U0%X0 %1,%0" : "=m<>"({cell}) : "r"({x})',
        '"lwz %0,4(%1); stw %2,8(%1)" : "=&r"({r}) : "b"(m), "r"({x}) : "memory"',
    ),
    on_registers=(
        '"addc %0,%1,%2; addze %0,%0" : "=r"({r}) : "r"({x}), "r"({y}) : "xer"',
        '"mtctr %1; mfctr %0" : "=r"({r}) : "r"({x}) : "ctr"',
        '"not 9,%1; li 10,5; add %0,9,10" : "=r"({r}) : "r"({x}) : "r9", "r10"',
        '"li 28,3; subf %0,28,%1" : "=r"({r}) : "r"({x}) : "r28"',
        '"cmpw 0,%0,%1; cmplw 6,%1,%0; cmpw 7,%1,%0" :: "r"({x}), "r"({y}) : "cr0", "cr6", "cr7"',
    ),
    jumps=(
        '"cmpw %0,%1; blt %l[{label}]" :: "r"({x}), "r"({y}) : "cr0"',
        '"xor %0,%0,%1; cmplwi 7,%0,9; bgt 7,%l[{label}]" : "+r"({r}) : "r"({x}) : "cr7"',
        '"b %l[{label}]" :::',
        '"nop" :::',
    ),
    named=("r3", "r5", "r6", "r27"),
)
Z = Templates(
    on_words=(
        '"ar %0,%1" : "+d"({r}) : "d"({x}) : "cc"',
        '"lcr %0,%1; xr %0,%2" : "=&d"({r}) : "d"({x}), "d"({y}) : "cc"',
        '"lrvr %0,%1" : "=d"({r}) : "d"({x})',
        '"la %0,%2(%1)" : "=d"({r}) : "a"({x}), "J"(77)',
        '"clr %1,%2; ipm %0; srl %0,28" : "=d"({r}) : "d"({x}), "d"({y}) : "cc"',
        '"l %0,%1" : "=d"({r}) : "R"({cell})',
        '"sty %1,%0" : "=T"({cell}) : "d"({x})',
        '"cs %0,%2,%1" : "+d"({r}), "+Q"({cell}) : "d"({x}) : "cc"',
        '"l %0,4(%1); st %2,8(%1)" : "=&d"({r}) : "a"(m), "d"({x}) : "memory"',
    ),
    on_registers=(
        '"algr %0,%1; alcgr %0,%0" : "+d"({r}) : "d"({x}) : "cc"',
        '"rllg %0,%1,9" : "=d"({r}) : "d"({x})',
        '"lgr %%r1,%1; lghi %%r0,5; la %0,3(%%r1)" : "=d"({r}) : "d"({x}) : "r0", "r1"',
        '"lgr %%r10,%1; la %0,3(%%r10)" : "=d"({r}) : "d"({x}) : "r10"',
        '"cgr %0,%1" :: "d"({x}), "d"({y}) : "cc"',
    ),
    jumps=(
        '"cr %0,%1; jgl %l[{label}]" :: "d"({x}), "d"({y}) : "cc"',
        '"xr %0,%1; clfi %0,9; jgh %l[{label}]" : "+d"({r}) : "d"({x}) : "cc"',
        '"jg %l[{label}]" :::',
        '"brcl 0,%l[{label}]" :::',
    ),
    named=("r2", "r3", "r4", "r7"),
)
TEMPLATES = {"power": POWER, "z": Z}


def filled(w: Writer, template: str, result: Value, label: str = "") -> str:
    x, y = (w.expressions.operand().to(result.type) for _ in range(2))
    cell = f"m->u32s[{w.scope.pick('2', w.scope.read().text + ' & 7')}]"
    # An output that is also read must not share its register with an input of the same value.
    return (
        template.replace('"+r', '"+&r')
        .replace('"+d', '"+&d')
        .format(r=result.text, x=x, y=y, cell=cell, label=label)
    )


def compute(w: Writer, templates: Templates) -> None:
    whole = w.scope.chance(0.35)
    template = w.scope.pick(*templates.on_registers if whole else templates.on_words)
    wanted = w.scope.dialect.register if whole else w.scope.pick(I32, U32)
    result = w.declare(wanted, w.scope.read().text)
    # GCC deletes a plain asm whose outputs are unread, whatever it stores besides.
    qualifier = "volatile" if '"memory"' in template or w.scope.chance(0.5) else ""
    w.emit(f"__asm__ {qualifier}({filled(w, template, result)});")
    w.scope.add(result)


def jump(w: Writer, templates: Templates) -> None:
    result, label = w.declare(w.scope.pick(I32, U32), w.scope.read().text), w.fresh()
    text = filled(w, w.scope.pick(*templates.jumps), result, label)
    w.emit(f"__asm__ volatile goto({text} : {label});")
    w.scope.add(result)
    with w.block("", f"}} {label}:;"):
        w.body()


def tie(w: Writer, templates: Templates) -> None:
    source = w.declare(w.scope.dialect.register, w.expressions.any().text)
    tied = f'register {source.type} tied __asm__("{w.scope.pick(*templates.named)}")'
    w.emit(f'{{ {tied} = {source.text}; __asm__("" : "+r"(tied)); {source.text} = tied; }}')
    w.scope.add(source)


def any_asm(w: Writer) -> None:
    """Often between two compares, whose flags it may spoil."""
    pair = w.conditions.related_pair() if w.scope.chance(0.4) else None
    if pair:
        w.leave(pair[0])
    w.scope.weighted([(6, compute), (3, jump), (1, tie)])(w, TEMPLATES[w.scope.dialect.family])
    if pair:
        w.branch_on(pair[1]())
