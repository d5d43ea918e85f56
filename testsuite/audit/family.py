"""What the two back ends differ in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    back_end: str
    isa: str
    general_count: int
    # Register numbers that stand in for operands. No instruction uses them implicitly.
    stand_ins: tuple[int, ...]
    # The places, as `isaopt show` names them, behind a hard register's or a constraint's name.
    registers: dict[str, str]
    constraints: dict[str, tuple[str, ...]]
    # The constraint that admits register 0, and the classes in which that reads as zero.
    any_general: str
    base_classes: tuple[str, ...]
    # What `%Xn` may print, by the letter X: in a mnemonic, and among operands, where N is the
    # stand-in. A letter that is not listed prints N.
    suffixes: dict[str, tuple[str, ...]]
    operands: dict[str, tuple[str, ...]]
    # The letters that print a part of a memory operand's address.
    address_letters: str


POWER = Family(
    back_end="rs6000",
    isa="power",
    general_count=32,
    stand_ins=(3, 4, 5, 7, 14, 16, 18, 20, 22, 24),
    registers={"CA_REGNO": "carry", "CTR_REGNO": "count", "LR_REGNO": "link"}
    | {f"CR{field}_REGNO": f"flags{field}" for field in range(8)},
    constraints={"x": ("flags0",), "c": ("count",), "l": ("link",), "h": ("count", "link")},
    any_general="r",
    base_classes=("gprc_nor0", "g8rc_nox0", "ptr_rc_nor0"),
    suffixes={"": ("ctr", "lr"), "T": ("ctr", "lr"), "I": ("", "i"), "q": ("or",), "V": ("eq",)},
    operands={"y": ("0,N",), "a": ("N", "0,N"), "E": ("4*N",), "j": ("4*N",), "Q": ("",)},
    address_letters="yaP",
)

Z = Family(
    back_end="s390",
    isa="z",
    general_count=16,
    stand_ins=(4, 6, 8, 10, 12, 14, 16, 18),
    registers={"CC_REGNUM": "flags0"},
    constraints={"c": ("flags0",)},
    any_general="d",
    base_classes=("ADDR64",),
    suffixes={"C": ("e",), "D": ("e",)},
    operands={"K": ("",), "J": ("",), "A": ("",), "Y": ("0(N)",)},
    address_letters="RO",
)

FAMILIES = (POWER, Z)
