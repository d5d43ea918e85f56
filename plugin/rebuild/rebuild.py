#!/usr/bin/python3 -B
"""Builds Debian source packages with and without the plugin, and compares the results."""
import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from build_root import BuildRoot
from comparison import SAME, Row, compare, table_of
from package_build import Limits, PackageBuild
from package_list import Package, package_named, read_list
from reports import write_report
from targets import find_targets

NEEDED_PROGRAMS = {"bwrap": "bubblewrap", "mmdebstrap": "mmdebstrap", "dpkg-source": "dpkg-dev"}


def rebuild(package: Package, root: BuildRoot, place: str, options: argparse.Namespace) -> Row:
    architecture = root.target.architecture

    def announce(step: str) -> None:
        sys.stderr.write(
            f"{time.strftime('%T')} [{place}] {package.label}, {architecture}: {step}\n"
        )

    folder = options.output / architecture / package.label
    limits = Limits(options.jobs, options.timeout)
    try:
        outcomes = PackageBuild(package, root, folder, options.cache, limits, announce).run()
    except subprocess.CalledProcessError:
        row = Row(package.label, architecture, "cannot be set up; see set-up.log")
    else:
        row = compare(folder, *outcomes)
    announce(row.verdict)
    return row


def check_places(packages: list[Package], options: argparse.Namespace) -> None:
    labels = [package.label for package in packages]
    for package in packages:
        if labels.count(package.label) > 1:
            raise ValueError(f"two packages are called {package.label}")
        for folder in (options.output, options.cache):
            if package.tree and (
                folder.is_relative_to(package.tree) or package.tree.is_relative_to(folder)
            ):
                raise ValueError(
                    f"{package.tree} and {folder} overlap; give another --output or --cache"
                )


def sum_up(rows: list[Row], output: Path) -> None:
    table = table_of(rows)
    (output / "table.md").write_text(table)
    print(table)
    for target in sorted({row.target for row in rows if row.totals}):
        built = [
            output / target / row.package for row in rows if row.totals and row.target == target
        ]
        write_report(built, output / target)
        print(f"The report for {target} is {output / target}/report.html.")
    print(f"Each package's own report, logs and binary packages are in {output}/TARGET/PACKAGE.")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def read_command_line() -> tuple[list[Package], argparse.Namespace]:
    parser = argparse.ArgumentParser(prog="isaopt-rebuild", description=__doc__)
    add = parser.add_argument
    add("packages", nargs="*", help="NAME or ./TREE; +lto adds -flto")
    add("--list", type=Path, metavar="FILE", help="packages, one to a line; any named are chosen")
    add("--compilers", default="", metavar="REGEX", help="only those that match, as in s390x")
    add(
        "--jobs",
        type=positive,
        default=os.cpu_count(),
        metavar="N",
        help="parallel jobs in a build",
    )
    add("--builds", type=positive, default=1, metavar="N", help="builds at a time; default: 1")
    add(
        "--timeout",
        type=positive,
        default=1440,
        metavar="MINUTES",
        help="for a build and its tests",
    )
    add("--output", type=Path, default="rebuild", metavar="DIR", help="default: rebuild")
    add(
        "--cache", type=Path, metavar="DIR", help="keeps build roots, and builds without the plugin"
    )
    add("--plugins", type=Path, metavar="DIR", help="a build tree's, in place of those installed")
    options = parser.parse_args()
    options.output = options.output.resolve()
    options.cache = (options.cache or options.output / "cache").resolve()
    try:
        listed = read_list(options.list) if options.list else []
        settings = {package.label: package for package in listed}
        named = [settings.get(each.label, each) for each in map(package_named, options.packages)]
    except (ValueError, OSError) as error:
        parser.error(str(error))
    if not named and not listed:
        parser.error("name a package, or give a --list")
    return named or listed, options


def main() -> int:
    packages, options = read_command_line()
    try:
        check_places(packages, options)
        targets = find_targets(re.compile(options.compilers), options.plugins)
        if not targets:
            raise ValueError("no chosen TRIPLE-gcc has the plugin; install it")
        for program, provider in NEEDED_PROGRAMS.items():
            if not shutil.which(program):
                raise ValueError(f"{program} is missing; install {provider}")
        options.cache.mkdir(parents=True, exist_ok=True)
        roots = [BuildRoot(target, options.cache) for target in targets]
        work = [(package, root) for package in packages for root in roots]
        pool = ThreadPoolExecutor(options.builds)
        try:
            pending = [
                pool.submit(rebuild, *each, f"{number}/{len(work)}", options)
                for number, each in enumerate(work, 1)
            ]
            rows = [each.result() for each in pending]
        finally:
            pool.shutdown(cancel_futures=True)
        sum_up(rows, options.output)
    except (subprocess.CalledProcessError, OSError, ValueError, re.error) as error:
        raise SystemExit(f"isaopt-rebuild: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit("isaopt-rebuild: stopped; the same command goes on from here") from None
    return 0 if all(row.verdict == SAME for row in rows) else 1


if __name__ == "__main__":
    raise SystemExit(main())
