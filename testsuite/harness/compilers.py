"""The compilers that configure chose, each with its plugin and its emulator."""
import hashlib
import os
import re
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

TESTSUITE = Path(__file__).resolve().parent.parent


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def digest(*parts: str | bytes) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Compiler:
    name: str
    family: str
    driver: str
    plugin: Path

    @cached_property
    def target(self) -> str:
        return output_of(self.driver, "-dumpmachine")

    @cached_property
    def major_version(self) -> int:
        return int(output_of(self.driver, "-dumpversion").split(".")[0])

    @property
    def architecture(self) -> str:
        return self.target.split("-")[0].replace("ppc", "powerpc")

    @cached_property
    def emulator(self) -> list[str]:
        return output_of(TESTSUITE / "tools/emulator", self.target).split()

    @cached_property
    def identity(self) -> str:
        """Changes when results without the plugin may change."""
        emulator = output_of(self.emulator[0], "--version") if self.emulator else ""
        return digest(output_of(self.driver, "--version"), self.target, emulator, *self.emulator)

    def plugin_flags(self, *arguments: str) -> list[str]:
        own = [f"-fplugin-arg-isaopt-{argument}" for argument in ("check=abort", *arguments)]
        return [f"-fplugin={self.plugin}", *own]

    def rewrites(self) -> list[str]:
        text = output_of(
            self.driver, *self.plugin_flags("help"), "-fsyntax-only", "-xc", os.devnull
        )
        return re.findall(r"^\s*([a-z]+\.[a-z][a-z0-9-]*)", text, re.M)


def configured_compilers(plugins: Path = Path("plugins")) -> list[Compiler]:
    """Make exports TARGET_COMPILERS, and runs us in the build folder."""
    fields = [word.split(":") for word in os.environ.get("TARGET_COMPILERS", "").split()]
    return [
        Compiler(name, family, driver, (plugins / name / "isaopt.so").resolve())
        for name, family, driver, _ in fields
    ]
