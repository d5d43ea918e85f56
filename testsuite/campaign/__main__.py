"""The command line. Make's campaign targets run it in the build folder."""
import argparse
import os
import random
import re
from pathlib import Path

from campaign import csmith, gcc_suites
from campaign.directed import program as directed
from campaign.cache import Cache
from campaign.case import Recipe
from campaign.runner import Runner, print_firings
from campaign.trial import Judge
from harness.compilers import Compiler, configured_compilers

UNITS = {"directed": "functions", "csmith": "programs", "torture": "tests", "target": "tests"}
# About one Csmith program in eight runs too long, and 2,000 should remain.
DEFAULT_COUNTS = {"directed": 100_000, "csmith": 2_400}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not above zero")
    return int(text)


def shard(text: str) -> slice:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not K/N with K from 1 to N")
    return slice(int(match[1]) - 1, None, int(match[2]))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="campaign")
    add = parser.add_argument
    add("campaign", choices=UNITS)
    add("--seed", type=int, default=1)
    add("--count", type=positive, help="functions, programs, or a sample of this many tests")
    add("--shard", type=shard, default="1/1", metavar="K/N")
    add("--jobs", type=positive, default=os.cpu_count())
    add("--levels", default="", help="for GCC's suites, as in '-O2,-O2 -flto'")
    add("--compilers", default="", help="only those whose names match this regular expression")
    add("--plugin-arg", action="append", default=[], help="as in passes=rotate")
    add("--plugins", type=Path, default=Path("plugins"), help="holds COMPILER/isaopt.so")
    add("--reduce", type=int, default=3, help="how many failures to cut down, for each compiler")
    add("--results", type=Path, default=Path("campaigns"), help="for journals and failures")
    return parser.parse_args()


def recipes_for(options: argparse.Namespace, compiler: Compiler, cache: Cache) -> list[Recipe]:
    if options.campaign in DEFAULT_COUNTS:
        generate = directed.recipes if options.campaign == "directed" else csmith.recipes
        count = options.count or DEFAULT_COUNTS[options.campaign]
        return generate(compiler, cache, options.seed, count)
    torture = options.campaign == "torture"
    find = gcc_suites.torture_recipes if torture else gcc_suites.target_recipes
    recipes = find(compiler, [level for level in options.levels.split(",") if level])
    if options.count and options.count < len(recipes):
        return random.Random(options.seed).sample(recipes, options.count)
    return recipes


def main() -> int:
    options = parse_arguments()
    configured = configured_compilers(options.plugins)
    compilers = [each for each in configured if re.search(options.compilers, each.name)]
    if not compilers:
        raise SystemExit("campaign: no configured compiler was chosen")
    for compiler in compilers:
        if not compiler.plugin.is_file():
            raise SystemExit(f"campaign: {compiler.plugin} is missing")
    cache, passed, entries = Cache(), True, {}
    for compiler in compilers:
        judge = Judge(compiler, cache, tuple(options.plugin_arg))
        runner = Runner(options.campaign, judge, options.results, options.reduce)
        recipes = recipes_for(options, compiler, cache)[options.shard]
        entries[compiler.name] = runner.run(recipes, options.jobs)
        passed &= runner.summarise(entries[compiler.name], UNITS[options.campaign])
    print_firings(compilers[0].rewrites(), entries)
    return 0 if passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
