"""A small project in a scratch folder, whose functions the plugin edits on every target."""
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from harness.compilers import Compiler, configured_compilers

TOOL = Path("isaopt").resolve()
SKIPPED = 77


def function(name: str, loops: int = 1) -> str:
    """Each loop ends in a compare with zero, and leaves a byte that is extended for nothing."""
    loop = "  x = 0; do x ^= *p; while (next()); sink((short)x);\n"
    return (
        "void sink(long); unsigned next(void);\n__attribute__((noipa))\n"
        f"void {name}(const signed char *p) {{\n  int x;\n{loop * loops}}}\n"
    )


def shrinking(name: str, storage: str = "") -> str:
    """Each target fuses the shifts of one call or both, which saves more than alignment hides."""
    calls = (
        "    sink((unsigned long long)((int)next() >> 9 & 0xfff) << 4);\n"
        "    x = next(); sink(((x << 9 | x >> 23) & 0xffff) << 3 | x >> 29);\n"
    )
    return (
        "void sink(long); unsigned next(void);\n__attribute__((noipa))\n"
        f"{storage} void {name}(void) {{\n  for (unsigned x; next();) {{\n{calls * 12}  }}\n}}\n"
    )


def warnings_of(summary: Any, kind: str) -> list[str]:
    return [each["subject"] for each in summary["warnings"] if each["kind"] == kind]


def tool_of(compiler: Compiler, name: str) -> str:
    return f"{compiler.target}-{name}" if compiler.emulator else name


class ScratchCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8", errors="surrogateescape")

    def attempt(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )

    def succeed(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        done = self.attempt(*command)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def refusal(self, *command: str | Path, status: int = 1) -> str:
        done = self.attempt(*command)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def summary(self, *arguments: str) -> Any:
        return json.loads(
            self.succeed(TOOL, "report", "--format=json", "--edits", *arguments).stdout
        )

    def code_bytes(self, name: str) -> int:
        rows = re.findall(
            r"PROGBITS +\w+ \w+ (\w+) \w+ +\w*X", self.succeed("readelf", "-SW", name).stdout
        )
        return sum(int(size, 16) for size in rows)

    def symbol_sizes(self, name: str) -> dict[str, int]:
        rows = map(str.split, self.succeed("readelf", "-sW", name).stdout.splitlines())
        return {row[-1]: int(row[2], 0) for row in rows if row[3:4] == ["FUNC"]}


def gcc(compiler: Compiler, *plugin_arguments: str) -> list[str]:
    return [compiler.driver, "-O2", *compiler.plugin_flags(*plugin_arguments)]


def run_with_compilers() -> None:
    if not configured_compilers():
        raise SystemExit(SKIPPED)
    unittest.main()
