"""Outside sources, fetched from Debian once and kept in the cache folder."""
import os
import platform
import subprocess
import tempfile
from pathlib import Path

from harness.compilers import TESTSUITE

GCC_TESTS = ("gcc.c-torture/execute", "gcc.target/powerpc", "gcc.target/s390")
# What those tests include from other folders.
GCC_TEST_SUPPORT = ("gcc.dg", "gcc.target/i386", "c-c++-common")


def cache_folder() -> Path:
    folder = Path(os.environ.get("ISAOPT_CACHE") or "cache").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def debian_source(package: str) -> Path:
    folder = cache_folder() / package
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            # The release's own version, which stays put, so that figures can be repeated.
            release = platform.freedesktop_os_release()["VERSION_CODENAME"]
            fetch = TESTSUITE / "tools/fetch-source"
            subprocess.run([fetch, scratch, f"{package}/{release}"], check=True)
            next(path for path in Path(scratch).glob("*-*") if path.is_dir()).rename(folder)
    return folder


def unpacked_gcc(name: str, members: list[str]) -> Path:
    """A tree that holds those parts of Debian's GCC 12."""
    folder = cache_folder() / name
    if not folder.exists():
        archives = sorted(Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz"))
        if not archives:
            raise SystemExit("GCC's sources are missing; install gcc-12-source")
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            unpack = ["tar", "xf", str(archives[0]), "--wildcards"]
            subprocess.run([*unpack, *(f"*/{each}" for each in members)], check=True, cwd=scratch)
            next(Path(scratch).iterdir()).rename(folder)
    return folder


def gcc_testsuite() -> Path:
    members = [f"gcc/testsuite/{name}" for name in GCC_TESTS + GCC_TEST_SUPPORT]
    return unpacked_gcc("gcc-tests", members) / "gcc/testsuite"
