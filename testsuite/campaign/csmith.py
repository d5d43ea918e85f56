"""Random programs from Csmith."""
import random
import shutil
import tempfile
from functools import partial
from pathlib import Path

from campaign.cache import Cache
from campaign.case import Case, Recipe
from campaign.flags import draw_flags
from harness.compilers import Compiler, digest
from harness.process import run_limited

OPTIONS = (
    "--concise --no-argc --max-funcs 5 --max-block-depth 4 --max-array-dim 2"
    " --max-array-len-per-dim 5"
).split()
# A quarter of Csmith's programs are next to empty, and a few take most of the time.
SIZES = range(10_000, 60_000)


def generate(name: str) -> str:
    rng = random.Random(name)
    with tempfile.TemporaryDirectory() as folder:
        while True:
            seed = str(rng.getrandbits(31))
            made = run_limited(["csmith", "--seed", seed, *OPTIONS], Path(folder), 60)
            if made.status == 0 and len(made.output) in SIZES:
                break
    return made.output


def make_case(compiler: Compiler, cache: Cache, name: str) -> Case:
    key = digest("csmith", name, *OPTIONS, str(SIZES))
    source = cache.get(key)
    if source is None:
        source = generate(name)
        cache.put(key, source)
    return Case(source, (*draw_flags(compiler, random.Random(name)), "-I/usr/include/csmith"))


def recipes(compiler: Compiler, cache: Cache, seed: int, count: int) -> list[Recipe]:
    if not shutil.which("csmith"):
        raise SystemExit("Csmith is missing; install csmith and libcsmith-dev")
    names = [f"{seed}-{index}" for index in range(count)]
    return [(name, partial(make_case, compiler, cache, name)) for name in names]
