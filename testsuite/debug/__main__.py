"""Looks for wrong values in a C file, or in generated functions."""
import argparse
import sys
import tempfile
from pathlib import Path

from bench.shapes import Writer, function
from debug.trial import CPU_FLAGS, DEFAULT_FLAGS, REWRITES, Trial
from debug.truth import shown_share
from harness.compilers import configured_compilers


def generated(seed: int, count: int) -> str:
    w = Writer(seed)
    functions, calls = [], []
    for name in (f"f{number}" for number in range(count)):
        loop = f"for (unsigned char i = n; --i;) {{ c += in[i]; {w.body()} }}"
        functions.append("__attribute__((noipa)) " + function([w.body(), loop, w.body()], name))
        for bits in (32, 7):
            calls.append(f"{name}(in, out, {w.random.getrandbits(bits)}, {seed}, 3);")
    data = ",".join(str(byte) for byte in w.random.randbytes(2048))
    main = ["int main(void) {", f"static unsigned char in[] = {{{data}}};", "static long out[512];"]
    return "\n".join([*functions, *main, *calls, "}\n"])


def is_right(trial: Trial) -> bool:
    """A function that is wrong without the plugin too is set aside."""
    stock, plugin = trial.verdicts(trial.stock), trial.verdicts(trial.plugin)
    aside = [name for name, verdict in stock.items() if verdict.wrong]
    wrong = [v.wrong[0] for name, v in plugin.items() if v.wrong and name not in aside]
    print(
        f"{trial.compiler.name}: {len(plugin)} functions, {len(trial.edits)} edits,"
        f" {len(wrong)} wrong, {len(aside)} set aside; {shown_share(plugin):.1%} of values shown,"
        f" and {shown_share(stock):.1%} by stock",
        *wrong,
        sep="\n  ",
    )
    return not wrong and len(plugin) > len(aside)


def main() -> None:
    parser = argparse.ArgumentParser(prog="debug-values")
    program = parser.add_mutually_exclusive_group()
    program.add_argument("--file", type=Path, default=REWRITES, help="a short run that exits 0")
    program.add_argument("--seed", type=int)
    parser.add_argument("--count", type=int, default=10, help="functions to generate")
    parser.add_argument("--flags", default=DEFAULT_FLAGS)
    parser.add_argument("--plugins", type=Path, default=Path("plugins"), metavar="FOLDER")
    options = parser.parse_args()
    source = options.file
    if options.seed is not None:
        source = Path(f"debug-values-{options.seed}.c")
        source.write_text(generated(options.seed, options.count))
    if not source.is_file():
        parser.error(f"{source} is not a file")
    results = []
    for compiler in configured_compilers(options.plugins):
        if compiler.architecture in CPU_FLAGS:
            with tempfile.TemporaryDirectory() as folder:
                results.append(is_right(Trial(compiler, source, Path(folder), options.flags)))
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main()
