"""Has `isaopt report` compare what the two builds of some packages ship."""
import json
import subprocess
import sys
from dataclasses import dataclass, fields
from pathlib import Path

TOOL = Path(sys.argv[0]).absolute().with_name("isaopt")


@dataclass(frozen=True)
class Totals:
    functions: int = 0
    edits: int = 0
    refusals: int = 0
    code_bytes: int = 0
    bytes_saved: int = 0


def write_report(packages: list[Path], folder: Path) -> Totals:
    """Takes the folders of one target's packages. Writes report.html, .json and .txt."""
    command: list[str | Path] = [TOOL, "report"]
    for each in packages:
        command += ["--package", each.name, each / "report"]
        command += ["--binaries", each / "isaopt/files", "--baseline", each / "stock/files"]
    for suffix in ("html", "json", "txt"):
        command += ["--output", folder / f"report.{suffix}"]
    subprocess.run(command, check=True)
    totals = json.loads((folder / "report.json").read_text())["totals"]
    return Totals(**{each.name: totals.get(each.name, 0) for each in fields(Totals)})
