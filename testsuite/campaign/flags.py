"""Draws a level, a CPU, and flags of the kinds that distributions and the kernel build with."""
import random

from harness.compilers import Compiler

LEVELS = ["-O2"] * 7 + ["-O1", "-O3", "-Os"]
POWER_SERVERS = ["power8", "power8", "power9", "power10"]
CPUS = {
    "powerpc64le": POWER_SERVERS,
    "powerpc64": POWER_SERVERS + ["power4", "power6", "power7", "970"],
    "powerpc": ["powerpc", "powerpc", "7450", "750", "7400"],
    "s390x": "z10 z196 z196 z196 zEC12 z13 z13 z14 z14 z15 arch14".split(),
}
TUNINGS = {
    "powerpc64le": ["power8", "power9", "power10"],
    "powerpc64": ["power7", "power9", "power10", "970", "e5500", "a2"],
    "powerpc": ["7450", "440", "e500mc", "8548", "power8"],
    "s390x": ["z196", "zEC12", "z13", "z14", "z15", "arch14"],
}

# A chance, and the alternatives of which one is then taken.
Choice = tuple[float, list[str]]

COMMON: list[Choice] = [
    (0.6, ["-fPIC", "-fPIE", "-fno-pie", "-fno-pie", "-fPIC -fno-plt"]),
    (0.4, ["-fstack-protector-strong"] * 4 + ["-fstack-protector-all"]),
    (0.45, ["-fstack-clash-protection"] * 8 + ["-fstack-check"]),
    (0.3, ["-D_FORTIFY_SOURCE=2", "-D_FORTIFY_SOURCE=3"]),
    (0.3, ["-fexceptions"] * 4 + ["-fexceptions -fnon-call-exceptions"]),
    (0.4, ["-fasynchronous-unwind-tables", "-fno-asynchronous-unwind-tables"]),
    (0.25, ["-fno-omit-frame-pointer"]),
    (0.25, ["-fno-strict-aliasing"]),
    (0.25, ["-fno-strict-overflow", "-fwrapv"]),
    (0.15, ["-fno-delete-null-pointer-checks -fno-allow-store-data-races -fconserve-stack"]),
    (0.1, ["-ftrivial-auto-var-init=zero"]),
    (0.1, ["-fzero-call-used-regs=used-gpr"]),
    (0.15, ["-pg", "-fpatchable-function-entry=2", "-finstrument-functions"]),
    (0.1, ["-ffunction-sections -fdata-sections", "-fno-optimize-sibling-calls"]),
    (0.1, ["-fno-jump-tables", "-fno-ipa-ra", "-fno-shrink-wrap", "-fsigned-char"]),
    (0.1, ["-fno-if-conversion", "-funroll-loops", "-frename-registers", "-fno-schedule-insns"]),
    (0.1, ["-freorder-blocks-and-partition", "-freorder-blocks-algorithm=simple"]),
    (0.15, ["-g"]),
    (0.05, ["-flto"]),
    (0.03, ["-fchecking"]),
]


def each(flag: str, registers: str) -> list[str]:
    return [f"-f{flag}-{register}" for register in registers.split()]


# GCC's prologues for POWER and z save no register that the ABI lets a callee change, so only the
# others can follow -fcall-saved.
POWER: list[Choice] = [
    (0.15, each("fixed", "r11 r14 r29 cr1 cr5 cr6 cr7")),
    (0.12, each("fixed", "ctr")),
    (0.06, each("call-used", "r14 r26 r29") + each("call-saved", "r15 r25")),
    (0.1, ["-mno-altivec -mno-vsx", "-mno-update", "-mstrict-align", "-mlongcall"]),
]
POWER64: list[Choice] = [
    (0.1, each("fixed", "r7 r8 r9 r10")),
    (0.15, ["-mcmodel=large", "-mcmodel=small", "-mno-isel", "-misel"]),
]
Z: list[Choice] = [
    (0.25, each("fixed", "r0 r1 r5 r7 r8 r9 r10 r12")),
    (0.06, each("call-used", "r8 r9") + each("call-saved", "r8 r9")),
    (0.35, ["-mbackchain", "-mpacked-stack", "-mbackchain -mpacked-stack -msoft-float"]),
    (0.15, ["-mindirect-branch=thunk -mfunction-return=thunk"]),
    (0.1, ["-mhotpatch=0,3", "-mindirect-branch-jump=thunk-inline", "-fzero-call-used-regs=all"]),
]
OWN = {
    "powerpc64le": POWER + POWER64,
    "powerpc64": POWER + POWER64,
    "powerpc": POWER + [(0.1, ["-mmultiple"])],
    "s390x": Z,
}
# With the flag on the right, GCC 12 crashes on the one on the left, or cannot link it.
CLASHES = {(flag, "-mcpu=power10") for flag in ("-fno-plt", "-mlongcall", "-ffixed-ctr")}
CLASHES.add(("-pg", "-flto"))
FIRST_VERSION = {"-ftrivial-auto-var-init=zero": 12, "-D_FORTIFY_SOURCE=3": 12}


def draw_flags(compiler: Compiler, rng: random.Random) -> tuple[str, ...]:
    architecture = compiler.architecture
    cpu_flag = "-march" if compiler.family == "z" else "-mcpu"
    choices = [
        (1.0, LEVELS),
        (1.0, [f"{cpu_flag}={cpu}" for cpu in CPUS[architecture]]),
        (0.35, [f"-mtune={cpu}" for cpu in TUNINGS[architecture]]),
        *COMMON,
        *OWN[architecture],
    ]
    drawn = " ".join(rng.choice(among) for chance, among in choices if rng.random() < chance)
    known = [flag for flag in drawn.split() if FIRST_VERSION.get(flag, 0) <= compiler.major_version]
    return tuple(flag for flag in known if all((flag, other) not in CLASHES for other in known))
