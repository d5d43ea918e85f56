"""Reads the results of single tests from a build's log, and compares two builds' by name."""
import re
from collections import Counter
from dataclasses import dataclass

PASSING = {"pass", "passed", "ok", "xpass"}
# Each matches at the start of a line. The first that does decides.
RESULT_LINES = [
    # Automake, DejaGnu and glibc
    r"(?P<result>X?PASS|X?FAIL|SKIP|ERROR|UNSUPPORTED): (?P<name>.+)",
    # CTest
    r" *\d+/\d+ Test +#\d+: (?P<name>.+?) \.+[ *]*(?P<result>[A-Za-z]+)",
    # Meson
    r" *\d+/\d+ (?P<name>.+?) +(?P<result>OK|SKIP|FAIL|ERROR|TIMEOUT|EXPECTEDFAIL) +[\d.]+s",
    # GoogleTest and cmocka
    r"\[ +(?P<result>OK|FAILED|SKIPPED) +\] (?P<name>[^\s,]+)( \(\d+ ms\))?$",
    # Autotest
    r" *(?P<name>\d+: .+?) +(?P<result>ok|FAILED|skipped|expected failure)( \(.*\))?$",
    # TAP
    r"(?P<result>ok|not ok) (?P<name>\d+[^#]*)(# *(?P<excuse>(?i:skip|todo)))?",
    # Perl's harnesses and Python's unittest
    r"(?P<name>\S.*?) \.{2,} ?(?P<result>ok|skipped|FAILED|FAIL|ERROR|Failed|Dubious)\b",
]
PATTERNS = [re.compile(line) for line in RESULT_LINES]
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# A file that a test names may be temporary, and so differ from run to run.
OWN_FILE = re.compile(r"(?<!\S)/(build|tmp)/\S*")
EXIT_STATUS = "exit status of "
LONGEST_LINE = 400


@dataclass(frozen=True)
class Results:
    """Names need not be unique, so each is counted."""

    passed: Counter[str]
    others: Counter[str]

    def counts(self) -> tuple[int, int]:
        """Tests that ran, and that passed. A whole suite's exit status is compared, not counted."""
        ran, passed = (
            sum(count for name, count in each.items() if not name.startswith(EXIT_STATUS))
            for each in (self.passed + self.others, self.passed)
        )
        return ran, passed

    def lost_in(self, later: "Results") -> list[str]:
        """The tests that pass here, and there fail, are skipped or never run."""
        return sorted(self.passed - later.passed)


def results_in(log: str) -> Results:
    results = Results(Counter(), Counter())
    for line in COLOUR.sub("", log).splitlines():
        for pattern in PATTERNS if len(line) <= LONGEST_LINE else []:
            if match := pattern.match(line):
                passes = match["result"].lower() in PASSING and not match.groupdict().get("excuse")
                name = OWN_FILE.sub("FILE", match["name"].strip())
                (results.passed if passes else results.others)[name] += 1
                break
    return results
