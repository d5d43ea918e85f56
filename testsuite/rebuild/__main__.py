"""The command line. `make rebuild` runs it in the build folder; see doc/packaging.md."""
import argparse
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness.compilers import TESTSUITE, Compiler, configured_compilers, output_of
from rebuild.outcome import Outcome
from rebuild.package import Package

DEFAULT_PACKAGES = "libmd tinyxml2 jansson+lto cjson libyaml libogg bzip2 mawk"
TOOL = Path("isaopt").resolve()
HEADER = """\
| Package | Target | Tests passed | Functions | Edits | Code bytes | With isaopt | Ratio | Verdict |
| --- | --- | --: | --: | --: | --: | --: | --: | --- |"""
SAME = "same"


def package_name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9+.-]+", text.lower()):
        raise argparse.ArgumentTypeError(f"'{text}' is not the name of a Debian source package")
    return text.lower()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="rebuild")
    add = parser.add_argument
    add("packages", nargs="*", type=package_name, default=DEFAULT_PACKAGES.split())
    add("--compilers", default="", help="only those whose names match this regular expression")
    add("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def is_debians_default(compiler: Compiler) -> bool:
    """A package's rules choose their compiler themselves."""
    default = shutil.which(f"{compiler.target}-gcc")
    return default is not None and os.path.samefile(default, compiler.driver)


def write_specs(compiler: Compiler, folder: Path) -> Path:
    """The installed specs file, but for this build's plugin, and asking for a report."""
    plugin = shutil.copy(compiler.plugin, folder)
    template = (TESTSUITE.parent / "plugin/loader/isaopt.specs.in").read_text()
    argument = f"-fplugin-arg-isaopt-report={folder}/report"
    specs = folder / "isaopt.specs"
    specs.write_text(f"{template.replace('@plugin@', str(plugin))}*cc1:\n+ {argument}\n")
    return specs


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


def rebuild(package: Package, jobs: int) -> bool:
    folder = Path("rebuild", package.architecture, package.spelling).resolve()
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "isaopt").mkdir(parents=True)
    stock = changed = package.stock(folder / "stock", jobs)
    if stock.built:
        specs = write_specs(package.compiler, folder)
        changed = package.build(folder / "isaopt", [f"-specs={specs}"], jobs)
    totals = summarise_report(folder)
    judgement = verdict(stock, changed, totals["functions"], totals["refusals"])
    tests = f"{changed.passes} of {len(changed.results)}" if changed.results else "not counted"
    sizes = [stock.code_bytes, changed.code_bytes]
    counts = [f"{count:,}" for count in (totals["functions"], totals["edits"], *sizes)]
    ratio = f"{changed.code_bytes / stock.code_bytes:.4f}" if all(sizes) else ""
    cells = [package.spelling, package.architecture, tests, *counts, ratio, judgement]
    print(f"| {' | '.join(cells)} |", flush=True)
    return judgement == SAME


def main() -> int:
    options = parse_arguments()
    compilers = [
        compiler
        for compiler in configured_compilers()
        if re.search(options.compilers, compiler.name) and is_debians_default(compiler)
    ]
    if not compilers:
        raise SystemExit("rebuild: no chosen compiler is Debian's default for its target")
    print(HEADER, flush=True)
    try:
        same = [
            rebuild(Package(spelling, compiler), options.jobs)
            for spelling in options.packages
            for compiler in compilers
        ]
    except subprocess.CalledProcessError as error:
        raise SystemExit(f"rebuild: {error}") from None
    print(f"\nPackages, logs and report.html are in {Path('rebuild').resolve()}/TARGET/PACKAGE.")
    return 0 if all(same) else 1


if __name__ == "__main__":
    raise SystemExit(main())
