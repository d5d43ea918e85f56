"""The compilers on this machine that have the plugin."""
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ARCHITECTURES = dict(powerpc64le="ppc64el", s390x="s390x", powerpc64="ppc64", powerpc="powerpc")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


@dataclass(frozen=True)
class Target:
    triple: str
    architecture: str
    plugin: Path


def find_targets(pattern: re.Pattern[str], plugins: Path | None) -> list[Target]:
    """A package's rules choose their compiler, so only each target's default GCC serves."""
    targets = []
    for cpu, architecture in ARCHITECTURES.items():
        triple = f"{cpu}-linux-gnu"
        if driver := shutil.which(f"{triple}-gcc"):
            name = f"{triple}-{output_of(driver, '-dumpversion')}"
            own = Path(output_of(driver, "-print-file-name=plugin"))
            plugin = (plugins / name if plugins else own) / "isaopt.so"
            if pattern.search(name) and plugin.exists():
                targets.append(Target(triple, architecture, plugin.resolve()))
    return targets
