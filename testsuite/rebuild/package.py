"""Builds one Debian source package for one compiler, as a packager would."""
import json
import os
import shutil
import subprocess
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from harness.compilers import TESTSUITE, Compiler, digest, output_of
from harness.sources import cache_folder, debian_source
from rebuild.outcome import Outcome, outcome_in

FLAG_KINDS = ("CFLAGS", "CXXFLAGS", "FFLAGS", "FCFLAGS", "LDFLAGS")
LTO_FLAGS = ["-flto=auto", "-ffat-lto-objects"]


@dataclass(frozen=True)
class Package:
    """`spelling` is a source package's name, with "+lto" after it for link-time optimization."""

    spelling: str
    compiler: Compiler

    @property
    def name(self) -> str:
        return self.spelling.removesuffix("+lto")

    @cached_property
    def architecture(self) -> str:
        query = ["dpkg-architecture", f"-t{self.compiler.target}", "-qDEB_HOST_ARCH"]
        return output_of("env", f"CC={self.compiler.driver}", *query)

    def environment(self, flags: list[str]) -> dict[str, str]:
        flags = flags + (LTO_FLAGS if self.spelling != self.name else [])
        added = {f"DEB_{kind}_APPEND": " ".join(flags) for kind in FLAG_KINDS}
        added["DEB_BUILD_OPTIONS"] = "noautodbgsym"
        # Where dpkg-shlibdeps finds the cross compiler's C library.
        added["LD_LIBRARY_PATH"] = f"/usr/{self.compiler.target}/lib"
        return {**os.environ, **added}

    def build(self, folder: Path, flags: list[str], jobs: int) -> Outcome:
        """Leaves the packages and build.log in `folder`, and the tree if the build failed."""
        tree = folder / self.name
        shutil.copytree(debian_source(self.name), tree, symlinks=True)
        # A foreign C library cannot be installed beside the cross compiler's, so -d.
        command = ["dpkg-buildpackage", f"-a{self.architecture}", "-B", "-d", "-uc", f"-J{jobs}"]
        with (folder / "build.log").open("w") as log:
            done = subprocess.run(
                [TESTSUITE / "rebuild/with-emulator", self.compiler.driver, *command],
                cwd=tree,
                env=self.environment(flags),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                check=False,
            )
        if done.returncode == 0:
            shutil.rmtree(tree)
        return outcome_in(folder, done.returncode == 0)

    def stock(self, folder: Path, jobs: int) -> Outcome:
        """A build without the plugin, which is kept once it has worked."""
        changelog = (debian_source(self.name) / "debian/changelog").read_bytes()
        key = digest(self.spelling, changelog, self.compiler.identity)
        kept = cache_folder() / "stock-packages" / f"{key}.json"
        if kept.exists():
            return Outcome(**json.loads(kept.read_text()))
        folder.mkdir(parents=True)
        outcome = self.build(folder, [], jobs)
        if outcome.built:
            kept.parent.mkdir(exist_ok=True)
            kept.write_text(json.dumps(asdict(outcome)))
        return outcome
