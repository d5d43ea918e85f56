"""Adds up the plugin's remarks on a build."""
import re
from typing import NamedTuple

EDIT = re.compile(
    r"optimized: +isaopt: (\S+) in '.*'"
    r"(?:, saving (-?\d+) instructions(?: and (\d+) modelled cycles)?)?$",
    re.MULTILINE,
)


class Worth(NamedTuple):
    """The savings are known only with a profile."""

    edits: int = 0
    instructions: int = 0
    cycles: int = 0


def worth_by_rewrite(remarks: str) -> dict[str, Worth]:
    found: dict[str, Worth] = {}
    for rewrite, instructions, cycles in EDIT.findall(remarks):
        known = found.get(rewrite, Worth())
        found[rewrite] = Worth(
            known.edits + 1,
            known.instructions + int(instructions or 0),
            known.cycles + int(cycles or 0),
        )
    return found


def refusals_in(remarks: str) -> list[str]:
    return re.findall(".*isaopt: the checker refused.*\n", remarks)
