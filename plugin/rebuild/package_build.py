"""Builds one package for one target, with and without the plugin, unless that has been done."""
import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from build_root import CLEAN_ENVIRONMENT, BuildRoot, remove_tree
from package_list import Package
from suite_results import Results, results_in
from targets import output_of

APPENDED = [f"DEB_{kind}FLAGS_APPEND" for kind in ("C", "CXX", "F", "FC", "LD")]
PASSED_ON = ("DEB_", "QEMU_")
# Both builds get this file, so their flags are the same. Only the target's compiler finds the one
# that it includes, and only in the build with the plugin.
COMMON_SPECS = "%include_noerr <isaopt-rebuild.specs>\n"
# The other build gives the sizes, so the plugin need not measure them.
PLUGIN_SPECS = (
    "*cc1:\n+ -fplugin=/isaopt/isaopt.so -fplugin-arg-isaopt-report=/isaopt/report"
    " -fplugin-arg-isaopt-measure=no\n"
)
TIMED_OUT = 124


@dataclass(frozen=True)
class Limits:
    jobs: int
    minutes: int


@dataclass(frozen=True)
class Outcome:
    """One finished build. Its folder has build.log, the packages, and their contents in files/."""

    folder: Path
    status: int
    version: str

    def results(self) -> Results:
        return results_in((self.folder / "build.log").read_text(errors="replace"))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def version_of(tree: Path) -> str:
    return output_of("dpkg-parsechangelog", "-SVersion", f"-l{tree}/debian/changelog")


def finished(folder: Path, key: str) -> Outcome | None:
    """A build that failed or lost a test is not finished: its tree stays, and it is tried again."""
    record = folder / "outcome.json"
    kept = json.loads(record.read_text()) if record.exists() else {}
    return Outcome(folder, 0, kept["version"]) if kept.get("key") == key else None


@dataclass
class PackageBuild:
    package: Package
    root: BuildRoot
    folder: Path
    cache: Path
    limits: Limits
    announce: Callable[[str], None]

    @property
    def profiles(self) -> str:
        return ",".join(["cross"] * self.root.is_cross + self.package.profiles.split())

    def environment(self) -> dict[str, str]:
        flags = "-specs=/isaopt/isaopt.specs" + " -flto=auto -ffat-lto-objects" * self.package.lto
        options = "nocheck" if self.package.test else "crossbuildcanrunhostbinaries"
        environment = {name: os.environ[name] for name in os.environ if name.startswith(PASSED_ON)}
        for name, text in (dict.fromkeys(APPENDED, flags) | {"DEB_BUILD_OPTIONS": options}).items():
            environment[name] = f"{environment.get(name, '')} {text}".strip()
        return dict(sorted((CLEAN_ENVIRONMENT | environment).items()))

    def script(self) -> str:
        """Its arguments are the package's own commands to build and to test."""
        host = self.root.target.architecture
        lines = [
            f"export JOBS={self.limits.jobs} FILES=/build/files",
            "export PATH=/isaopt/helpers:$PATH DPKG_DEB_COMPRESSOR_TYPE=none",
            # The builder is the only user here, so a real chown would fail.
            "export FAKEROOTDONTTRYCHOWN=1",
            f'eval "$(dpkg-architecture -a{host} --print-set)"',
            *(f"export {line}" for line in self.package.environment.splitlines()),
            """own() { sh -ec 'eval "$(dpkg-buildflags --export=sh)"; eval "$0"' "$1"; }""",
        ]
        if self.package.build:
            lines.append('own "$1"')
        else:
            # The dependencies are installed, and their check would miss a port's libraries.
            lines.append(f"dpkg-buildpackage -a{host} -B -d -uc -J$JOBS -P{self.profiles or ','}")
        if self.package.test and "nocheck" not in os.environ.get("DEB_BUILD_OPTIONS", "").split():
            lines.append('if own "$2"; then result=PASS; else result=FAIL; fi')
            lines.append(r'printf "\n%s: exit status of the test command\n" $result')
        return "\n".join(lines)

    def stock_key(self) -> str:
        """Changes with the source, the compiler, and all that the user asks for."""
        tree = self.package.tree
        files = sorted((path, path.lstat().st_mtime_ns) for path in tree.rglob("*")) if tree else []
        compiler = output_of(f"{self.root.target.triple}-gcc", "--version")
        return digest(asdict(self.package), files, compiler, self.environment())

    def set_up(self, scratch: Path, log: IO[str]) -> None:
        """Leaves the source in scratch/source, and what it needs to build in scratch/layer."""
        self.announce("fetching the source and its build dependencies")
        self.root.prepare(log)
        layer, work = scratch / "layer", scratch / "fetched"
        work.mkdir(parents=True)
        if self.package.tree:
            shutil.copytree(self.package.tree, work / "tree", symlinks=True)
        else:
            fetch = (
                'apt-get -q source --only-source --download-only "$0" && dpkg-source -x *.dsc tree'
            )
            self.root.administer(["sh", "-c", fetch, self.package.name], log, layer, work)
        apt = ["apt-get", "-q", "-y", "--no-install-recommends"]
        host = self.root.target.architecture if self.root.has_libraries else ""
        needs = ["build-dep", "--arch-only", f"--build-profiles={self.profiles or ','}", "./tree"]
        if not self.package.build:
            self.root.administer(apt + needs + [f"-a{host}"] * bool(host), log, layer, work)
        if more := self.package.depends.replace("$DEB_HOST_ARCH", host).split():
            self.root.administer([*apt, "install", "--", *more], log, layer)
        (work / "tree").rename(scratch / "source")
        (scratch / "common.specs").write_text(COMMON_SPECS)
        (scratch / "plugin.specs").write_text(PLUGIN_SPECS)

    def plugin_mounts(self, scratch: Path) -> list[str | Path]:
        report = self.folder / "report"
        remove_tree(report)
        report.mkdir()
        own_folder = Path(
            output_of(f"{self.root.target.triple}-gcc", "-print-libgcc-file-name")
        ).parent
        return [
            *("--ro-bind", shutil.copy(self.root.target.plugin, scratch), "/isaopt/isaopt.so"),
            *("--ro-bind", scratch / "plugin.specs", own_folder / "isaopt-rebuild.specs"),
            *("--bind", report, "/isaopt/report"),
        ]

    def build(self, scratch: Path, folder: Path, mounts: list[str | Path]) -> Outcome:
        """Inside the root, both builds have the same path."""
        remove_tree(folder)
        shutil.copytree(scratch / "source", folder / self.package.name, symlinks=True)
        (folder / "files").mkdir()
        mounts = mounts + ["--bind", folder, "/build", "--chdir", f"/build/{self.package.name}"]
        mounts += ["--ro-bind", scratch / "common.specs", "/isaopt/isaopt.specs"]
        command = ["timeout", f"{self.limits.minutes}m"]
        command += ["sh", "-ec", self.script(), "sh", self.package.build, self.package.test]
        with (folder / "build.log").open("w") as log:
            status = subprocess.call(
                [*self.root.builder_command(scratch / "layer", mounts), *command],
                env=self.environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        for deb in folder.glob("*.deb") if status == 0 else []:
            output_of("dpkg-deb", "--extract", deb, folder / "files")
        return Outcome(folder, status, version_of(scratch / "source"))

    def finish(self, outcome: Outcome, key: str) -> None:
        remove_tree(outcome.folder / self.package.name)
        record = outcome.folder / "outcome.new"
        record.write_text(json.dumps(dict(key=key, version=outcome.version)))
        record.rename(record.with_suffix(".json"))

    def run(self) -> tuple[Outcome, Outcome | None]:
        """The stock build and, if that works, the build with the plugin."""
        stock_key = self.stock_key()
        key = digest(stock_key, self.root.target.plugin.read_bytes())
        stock_folder = self.cache / "stock" / f"{self.package.label}-{stock_key}"
        stock, changed = finished(stock_folder, stock_key), finished(self.folder / "isaopt", key)
        self.folder.mkdir(parents=True, exist_ok=True)
        remove_tree(self.folder / "stock")
        (self.folder / "stock").symlink_to(stock_folder)
        if stock and changed and stock.version == changed.version:
            return stock, changed
        scratch = self.folder / "scratch"
        remove_tree(scratch)
        try:
            with (self.folder / "set-up.log").open("w") as log:
                self.set_up(scratch, log)
            if not stock or stock.version != version_of(scratch / "source"):
                self.announce("building without the plugin")
                stock = self.build(scratch, stock_folder, [])
                if stock.status != 0:
                    return stock, None
                self.finish(stock, stock_key)
            self.announce("building with the plugin")
            changed = self.build(scratch, self.folder / "isaopt", self.plugin_mounts(scratch))
            if changed.status == 0 and not stock.results().lost_in(changed.results()):
                self.finish(changed, key)
            return stock, changed
        finally:
            remove_tree(scratch)
