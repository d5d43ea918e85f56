"""A copy of the source and of the current build, in which faults can be planted."""
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.compilers import output_of
from mutants.catalogue import Mutant

# For each process, since a fault may make a loop endless. The limit is soft: campaigns raise it.
CPU_SECONDS = 60


def objects_in(folder: Path) -> list[Path]:
    found = [
        path for top in ("plugin", "plugins", "testsuite") for path in (folder / top).rglob("*")
    ]
    return [path.relative_to(folder) for path in found if path.name.endswith((".o", ".dirstamp"))]


class Scratch:
    def __init__(self, folder: Path) -> None:
        """Starts from the objects of the build in the current folder."""
        self.source, self.build = folder / "source", folder / "build"
        output_of("make", "-s", "distdir", f"distdir={self.source}", "top_distdir=.")
        self.build.mkdir()
        options = shlex.split(output_of("./config.status", "--config"))
        subprocess.run(["../source/configure", "-q", *options], cwd=self.build, check=True)
        for path in objects_in(Path()):
            (self.build / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, self.build / path)
        self.require("all")

    def make(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["prlimit", "--core=0", f"--cpu={CPU_SECONDS}:", "make", "-s", *arguments],
            cwd=self.build,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )

    def require(self, *targets: str) -> None:
        """A fault that the compiler rejects tests nothing, and so is an error."""
        made = self.make("WARNINGS=", *targets)
        if made.returncode:
            raise SystemExit(f"mutants: the build failed:\n{made.stdout}")

    @contextmanager
    def planted(self, mutant: Mutant) -> Iterator[None]:
        file = self.source / mutant.file
        original = file.read_text()
        file.write_text(mutant.planted_in(self.source))
        yield
        file.write_text(original)
        # Putting the true objects back saves compiling them again.
        for path in objects_in(Path()):
            if path.stem == file.stem or path.stem.endswith(f"_a-{file.stem}"):
                shutil.copy(path, self.build / path)
