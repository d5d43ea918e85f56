"""One program of a campaign, and how to build it."""
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    source: str
    flags: tuple[str, ...]
    file_name: str = "case.c"
    # Further source files, by path.
    companions: tuple[str, ...] = ()
    # The exit status tells whether it ran right, so a run without the plugin is seldom needed.
    checks_itself: bool = False
    # It prints a line for each unit, the same under all flags. So a quick build at -O0 gives the
    # right output, and units are judged one by one.
    line_for_each_unit: bool = False
    # What it adds to the campaign's count.
    units: int = 1
    # CPU time for a run without the plugin.
    seconds: int = 1
    # Smaller sources, of which one is likely to fail too, given the names of suspect functions.
    parts: Callable[[list[str]], list["Case"]] = lambda _: []


# A case's name, and what makes it. Only those that a shard still has to run are made.
Recipe = tuple[str, Callable[[], Case]]
