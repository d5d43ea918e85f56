"""What one build of a package gave: its tests' results and the size of its code."""
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.compilers import output_of

# Automake's and DejaGnu's lines, CTest's, and Meson's.
RESULT_LINES = [
    r"^(?P<result>X?PASS|X?FAIL|SKIP|ERROR): (?P<name>.*)",
    r"^ *\d+/\d+ Test +#\d+: (?P<name>\S+) \.+[ *]*(?P<result>Passed|Failed|Skipped|\w+)",
    r"^ *\d+/\d+ (?P<name>.*?) +(?P<result>OK|SKIP|FAIL|ERROR|TIMEOUT|EXPECTEDFAIL) +[\d.]+s",
]
PASSING = ("PASS", "Passed", "OK")


@dataclass(frozen=True)
class Outcome:
    built: bool
    results: list[str]
    code_bytes: int

    @property
    def passes(self) -> int:
        return sum(result.split(":")[0] in PASSING for result in self.results)


def results_in(log: str) -> list[str]:
    matches = [match for line in RESULT_LINES for match in re.finditer(line, log, re.M)]
    return sorted(f"{match['result']}: {match['name']}" for match in matches)


def is_linked_program(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def code_bytes_in(deb: Path) -> int:
    """The .text of the programs and shared libraries; archives repeat the same code."""
    with tempfile.TemporaryDirectory() as root:
        subprocess.run(["dpkg-deb", "--extract", deb, root], check=True)
        programs = filter(is_linked_program, Path(root).rglob("*"))
        sections = "\n".join(output_of("size", "-A", program) for program in programs)
    return sum(int(size) for size in re.findall(r"^\.text +(\d+)", sections, re.M))


def outcome_in(folder: Path, built: bool) -> Outcome:
    log = (folder / "build.log").read_text(errors="replace")
    return Outcome(built, results_in(log), sum(map(code_bytes_in, folder.glob("*.deb"))))
