"""A private Debian system for one target, with a throwaway layer for each package's dependencies.

Nothing is installed on the machine itself, and a build sees neither its files nor the network."""
import fcntl
import os
import platform
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from targets import Target, output_of

HELPERS = Path(__file__).resolve().parent
HELPERS_MOUNT = ["--ro-bind", str(HELPERS), "/isaopt/helpers"]
# The others are ports, whose libraries are not in Debian's archive.
IN_THE_ARCHIVE = ("ppc64el", "s390x")
BUILDER = "1000"
BASE_PACKAGES = ["build-essential", "debhelper", "fakeroot", "netbase"]
PLUGIN_LIBRARIES = ["libelf1", "libjansson4", "picosat"]
# dpkg gives files to several users, so others than root need their subordinate ids.
AS_ROOT = [] if os.getuid() == 0 else ["unshare", "--map-auto", "--map-root-user"]
CLEAN_ENVIRONMENT = dict(PATH="/usr/sbin:/usr/bin:/sbin:/bin", LC_ALL="C.UTF-8", HOME="/tmp")
SANDBOX = "--dev /dev --proc /proc --tmpfs /tmp --unshare-pid --die-with-parent --new-session"


def remove_tree(path: Path) -> None:
    """Also what belongs to the users of a root, or that a test made read-only."""
    if os.path.lexists(path):
        subprocess.run([*AS_ROOT, "rm", "-rf", "--", path], check=True)


def debian_archive(release: str) -> str:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian"]
    found = output_of(*query, f"Codename: {release}").split()
    if not found:
        raise OSError(f"apt knows no archive of Debian {release}; run apt-get update")
    return found[0]


class BuildRoot:
    def __init__(self, target: Target, cache: Path) -> None:
        self.target = target
        self.base = cache / f"root-{target.architecture}"
        self.own_architecture = output_of("dpkg", "--print-architecture")
        self.is_cross = target.architecture != self.own_architecture
        self.has_libraries = target.architecture in IN_THE_ARCHIVE or not self.is_cross
        self.is_ready = False

    def bootstrap(self, log: IO[str]) -> None:
        release = platform.freedesktop_os_release()["VERSION_CODENAME"]
        archive = f"{debian_archive(release)} {release} main"
        host = self.target.architecture
        architectures, packages = [self.own_architecture], BASE_PACKAGES + PLUGIN_LIBRARIES
        if self.is_cross:
            packages += [f"g++-{self.target.triple}", "qemu-user-static"]
        if self.is_cross and self.has_libraries:
            architectures.append(host)
            packages += [f"crossbuild-essential-{host}", f"libstdc++-12-dev:{host}"]
        partial = self.base.with_suffix(".partial")
        remove_tree(partial)
        command = [
            *("mmdebstrap", "--mode=root", "--variant=apt", "--format=directory"),
            f"--architectures={','.join(architectures)}",
            f"--include={','.join(packages)}",
            "--dpkgopt=force-unsafe-io",
            "--essential-hook=echo man-db man-db/auto-update boolean false |"
            ' chroot "$1" debconf-set-selections',
            f'--customize-hook=chroot "$1" useradd -u {BUILDER} -d /tmp builder',
            *(release, str(partial), f"deb {archive}", f"deb-src {archive}"),
        ]
        subprocess.run([*AS_ROOT, *command], stdout=log, stderr=log, check=True)
        partial.rename(self.base)

    def prepare(self, log: IO[str]) -> None:
        """Once for each run, before any layer lies on the base."""
        with self.base.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not self.is_ready:
                if not self.base.exists():
                    self.bootstrap(log)
                self.administer(["apt-get", "-q", "update"], log)
                if self.is_cross:
                    self.administer(["/isaopt/helpers/install-emulator", self.target.triple], log)
                self.is_ready = True

    def administer(
        self,
        command: Sequence[str],
        log: IO[str],
        layer: Path | None = None,
        work: Path | None = None,
    ) -> None:
        """Runs as root with the network, in `work`, and writes to the layer or else the base."""
        mounts: list[str | Path] = ["--bind", self.base, "/"]
        if layer:
            for part in ("files", "work"):
                (layer / part).mkdir(parents=True, exist_ok=True)
            mounts = ["--overlay-src", self.base, "--overlay", layer / "files", layer / "work", "/"]
        for name in ("/etc/resolv.conf", "/etc/hosts"):
            mounts += ["--ro-bind-try", name, name]
        mounts += HELPERS_MOUNT
        if work:
            mounts += ["--bind", work, "/build", "--chdir", "/build"]
        proxies = {name: text for name, text in os.environ.items() if name.endswith("_proxy")}
        environment = CLEAN_ENVIRONMENT | proxies | {"DEBIAN_FRONTEND": "noninteractive"}
        sandbox = ["bwrap", *mounts, *SANDBOX.split(), "--chmod", "1777", "/tmp"]
        subprocess.run(
            [*AS_ROOT, *sandbox, "--cap-add", "ALL", *command],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            check=True,
        )

    def builder_command(self, layer: Path, mounts: Sequence[str | Path]) -> list[str | Path]:
        """Put before a command, it runs that as a plain user, and discards what it writes."""
        command: list[str | Path] = ["bwrap", "--unshare-user", "--uid", BUILDER, "--gid", BUILDER]
        command += ["--overlay-src", self.base, "--overlay-src", layer / "files", "--tmp-overlay"]
        command += ["/", *SANDBOX.split(), "--unshare-net", "--ro-bind", "/sys", "/sys"]
        return [*command, *HELPERS_MOUNT, *mounts]
