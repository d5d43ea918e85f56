#!/usr/bin/python3
"""Builds Debian source packages with and without the plugin, and compares the results."""
import argparse
import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

HELPERS = Path(__file__).resolve().parent
TOOL = Path(sys.argv[0]).absolute().with_name("isaopt")
ARCHITECTURES = dict(powerpc64le="ppc64el", s390x="s390x", powerpc64="ppc64", powerpc="powerpc")
APPENDED = [f"DEB_{kind}FLAGS_APPEND" for kind in ("C", "CXX", "F", "FC", "LD")]
# Automake's and DejaGnu's lines, CTest's, and Meson's.
RESULT_LINES = [
    r"^(?P<result>X?PASS|X?FAIL|SKIP|ERROR): (?P<name>.*)",
    r"^ *\d+/\d+ Test +#\d+: (?P<name>\S+) \.+[ *]*(?P<result>Passed|Failed|Skipped|\w+)",
    r"^ *\d+/\d+ (?P<name>.*?) +(?P<result>OK|SKIP|FAIL|ERROR|TIMEOUT|EXPECTEDFAIL) +[\d.]+s",
]
HEADER = """\
| Package | Target | Tests passed | Functions | Edits | Code bytes | With isaopt | Ratio | Verdict |
| --- | --- | --: | --: | --: | --: | --: | --: | --- |"""
SAME = "same"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


@dataclass(frozen=True)
class Target:
    triple: str
    architecture: str
    plugin: Path


@dataclass(frozen=True)
class Outcome:
    built: bool
    results: list[str]
    code_bytes: int

    @property
    def passes(self) -> int:
        return sum(result.split(":")[0] in ("PASS", "Passed", "OK") for result in self.results)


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
        output_of("dpkg-deb", "--extract", deb, root)
        programs = filter(is_linked_program, Path(root).rglob("*"))
        sections = "\n".join(output_of("size", "-A", program) for program in programs)
    return sum(int(size) for size in re.findall(r"^\.text +(\d+)", sections, re.M))


def fetched_source(name: str, cache: Path) -> Path:
    if not (cache / name).exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            # The release's own version, which stays put, so that figures can be repeated.
            release = platform.freedesktop_os_release()["VERSION_CODENAME"]
            output_of(HELPERS / "fetch-source", scratch, f"{name}/{release}")
            next(path for path in Path(scratch).glob("*-*") if path.is_dir()).rename(cache / name)
    return cache / name


def environment_with(flags: str, target: Target) -> dict[str, str]:
    added = dict.fromkeys(APPENDED, flags) | {"DEB_BUILD_OPTIONS": "noautodbgsym"}
    joined = {name: f"{os.environ.get(name, '')} {text}".strip() for name, text in added.items()}
    # Where dpkg-shlibdeps finds the cross compiler's C library.
    return {**os.environ, **joined, "LD_LIBRARY_PATH": f"/usr/{target.triple}/lib"}


def build(source: Path, target: Target, flags: str, folder: Path, jobs: int) -> Outcome:
    """Leaves the packages and build.log in `folder`, and the tree if the build failed."""
    tree, log = folder / source.name, folder / "build.log"
    shutil.copytree(source, tree, symlinks=True)
    # A foreign C library cannot be installed beside the cross compiler's, so -d.
    command = ["dpkg-buildpackage", f"-a{target.architecture}", "-B", "-d", "-uc", f"-J{jobs}"]
    environment = environment_with(flags, target)
    if "nocheck" not in environment["DEB_BUILD_OPTIONS"].split():
        command = [str(HELPERS / "with-emulator"), target.triple, *command]
    with log.open("w") as out:
        status = subprocess.call(
            command, cwd=tree, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=out
        )
    if status == 0:
        shutil.rmtree(tree)
    code_bytes = sum(map(code_bytes_in, folder.glob("*.deb")))
    return Outcome(status == 0, results_in(log.read_text(errors="replace")), code_bytes)


def stock_key(source: Path, target: Target, flags: str) -> str:
    """Changes with the source, the compiler, and what the user asks of dpkg and qemu."""
    environment = environment_with(flags, target)
    settings = sorted(item for item in environment.items() if item[0].startswith(("DEB_", "QEMU_")))
    files = sorted((str(path), path.lstat().st_mtime_ns) for path in source.rglob("*"))
    compiler = output_of(f"{target.triple}-gcc", "--version")
    return hashlib.sha256(repr((settings, files, compiler)).encode()).hexdigest()[:32]


def summarise_report(folder: Path) -> dict[str, int]:
    """Writes report.html, and gives the totals."""
    if not any(folder.glob("report/*.json")):
        return {"functions": 0, "edits": 0, "refusals": 0}
    report: list[str | Path] = [TOOL, "report", folder / "report"]
    output_of(*report, "--format", "html", "--output", folder / "report.html")
    totals: dict[str, int] = json.loads(output_of(*report, "--format", "json"))["totals"]
    return totals


def verdict(stock: Outcome, changed: Outcome, functions: int, refusals: int) -> str:
    if not stock.built:
        return "fails without isaopt; see stock/build.log"
    if not changed.built:
        return "FAILS WITH ISAOPT; see isaopt/build.log"
    if changed.results != stock.results:
        return "TESTS DIFFER; see isaopt/build.log"
    if refusals:
        return f"{SAME}, but the checker refused {refusals}"
    return SAME if functions else "the plugin never ran"


def rebuild(package: str, target: Target, options: argparse.Namespace) -> bool:
    name = package.removesuffix("+lto")
    flags = "" if name == package else "-flto=auto -ffat-lto-objects"
    source = Path(name).resolve() if "/" in name else fetched_source(name, options.cache)
    folder = options.output / target.architecture / (source.name + package.removeprefix(name))
    if folder.is_relative_to(source) or source.is_relative_to(folder):
        raise SystemExit(f"isaopt-rebuild: {source} and {folder} overlap; give another --output")
    if not re.fullmatch(r"[\w/+.-]+", str(folder)):
        raise SystemExit(f"isaopt-rebuild: a build's flags cannot hold the path '{folder}'")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)

    kept = options.cache / f"stock-{stock_key(source, target, flags)}.json"
    if kept.exists():
        stock = changed = Outcome(**json.loads(kept.read_text()))
    else:
        stock = changed = build(source, target, flags, folder / "stock", options.jobs)
    if stock.built:
        kept.write_text(json.dumps(asdict(stock)))
        plugin, specs = shutil.copy(target.plugin, folder), folder / "isaopt.specs"
        report = f"-fplugin-arg-isaopt-report={folder}/report"
        specs.write_text(f"*cc1:\n+ -fplugin={plugin} {report}\n")
        changed = build(source, target, f"-specs={specs} {flags}", folder / "isaopt", options.jobs)

    totals = summarise_report(folder)
    judgement = verdict(stock, changed, totals["functions"], totals["refusals"])
    tests = f"{changed.passes} of {len(changed.results)}" if changed.results else "not counted"
    sizes = [stock.code_bytes, changed.code_bytes]
    counts = [f"{count:,}" for count in (totals["functions"], totals["edits"], *sizes)]
    ratio = f"{changed.code_bytes / stock.code_bytes:.4f}" if all(sizes) else ""
    cells = [folder.name, target.architecture, tests, *counts, ratio, judgement]
    print(f"| {' | '.join(cells)} |", flush=True)
    return judgement == SAME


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
                targets.append(Target(triple, architecture, plugin))
    return targets


def package_argument(text: str) -> str:
    if "/" not in text and re.fullmatch(r"[a-z0-9][a-z0-9+.-]+", text.lower()):
        return text.lower()
    if "/" in text and Path(text.removesuffix("+lto"), "debian/rules").exists():
        return text
    raise argparse.ArgumentTypeError(f"'{text}' is no source package's name, nor its unpacked tree")


def main() -> int:
    parser = argparse.ArgumentParser(prog="isaopt-rebuild", description=__doc__)
    add = parser.add_argument
    add("packages", nargs="+", type=package_argument, help="NAME or ./TREE; +lto adds -flto")
    add("--compilers", default="", metavar="REGEX", help="only those that match, as in s390x")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N", help="parallel jobs in a build")
    add("--output", type=Path, default="rebuild", metavar="DIR", help="default: rebuild")
    add("--cache", type=Path, metavar="DIR", help="keeps sources, and results without the plugin")
    add("--plugins", type=Path, metavar="DIR", help="a build tree's, in place of those installed")
    options = parser.parse_args()
    options.output = options.output.resolve()
    options.cache = (options.cache or options.output / "cache").resolve()
    try:
        targets = find_targets(re.compile(options.compilers), options.plugins)
        if not targets:
            raise SystemExit("isaopt-rebuild: no chosen TRIPLE-gcc has the plugin; install it")
        options.cache.mkdir(parents=True, exist_ok=True)
        print(HEADER, flush=True)
        same = [rebuild(each, target, options) for each in options.packages for target in targets]
    except (subprocess.CalledProcessError, OSError, re.error) as error:
        raise SystemExit(f"isaopt-rebuild: {error}") from None
    print(f"\nPackages, logs and report.html are in {options.output}/TARGET/PACKAGE.")
    return 0 if all(same) else 1


if __name__ == "__main__":
    raise SystemExit(main())
