"""How much of each variable's scope has a location in the debug information."""
import json
import tempfile
from pathlib import Path

from bench.build import furnish, link
from bench.programs import Program
from bench.sides import CLANG_RELEASE, Side
from harness.compilers import output_of


def located_percent(program: Program, side: Side) -> float:
    """Bytes of code with a location over bytes in scope, each summed over locals and parameters."""
    with tempfile.TemporaryDirectory() as scratch:
        furnish(program, Path(scratch))
        binary = link(program, [*side.command(), "-g"], Path(scratch))
        sums = json.loads(output_of(f"llvm-dwarfdump-{CLANG_RELEASE}", "--statistics", binary))
    located, in_scope = (
        sum(
            int(sums[f"sum_all_{kind}(#bytes in parent scope{which})"])
            for kind in ("local_vars", "params")
        )
        for which in (" covered by DW_AT_location", "")
    )
    return 100 * located / in_scope
