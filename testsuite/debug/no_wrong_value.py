"""At no instruction of edited code does gdb show a wrong value, and it shows most of them."""
import re
import tempfile
import unittest
from itertools import product
from pathlib import Path
from statistics import fmean

from debug.trace import Stop
from debug.trial import CPU_FLAGS, DEFAULT_FLAGS, REWRITES, Trial
from debug.truth import shown_share
from harness.compilers import configured_compilers

# Each must match a rewrite outside main, on one of the targets.
KINDS_OF_EDIT = """idle-extension idle-mask extending-load wide-definition copy folded
    rotate.insert rotate.(fuse|sequence) count-register|branch-on-count repeated neighbour
    mask-test sunk|sink hoist reorder rename""".split()
LEAST_SHARE_OF_STOCK = 0.8
# Variables whose insn is removed, moved or renamed.
REWRITTEN = {
    "packed": "high field middle low",
    "idle_masks": "last",
    "sunk": "next",
    "hoisted": "offset",
    "reordered": "x",
}
COMPILERS = [c for c in configured_compilers() if c.architecture in CPU_FLAGS]


def with_wrong_register(assembly: str, variable: str) -> str:
    """Wherever the variable is in a register, its location list now names the next one."""
    label = re.findall(rf'DW_AT_name: "{variable}".*?(\.LLST\d+)', assembly, re.S)[0]
    start = assembly.index(f"{label}:")
    end = assembly.index("DW_LLE_end_of_list", start)
    entries = re.sub(
        r"0x\w+(?=\s+# DW_OP_reg\d)", lambda code: hex(int(code[0], 16) + 1), assembly[start:end]
    )
    return assembly[:start] + entries + assembly[end:]


def share_of(stops: list[Stop], function: str, variable: str) -> float:
    return fmean(
        value is not None
        for stop in stops
        for name, value in stop.values.items()
        if (stop.function, name.partition(":")[0]) == (function, variable)
    )


@unittest.skipUnless(COMPILERS, "needs a compiler for powerpc64le or s390x")
class UnderGdb(unittest.TestCase):
    trials: list[Trial]

    @classmethod
    def setUpClass(cls) -> None:
        cls.trials = []
        for compiler in COMPILERS:
            folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
            cls.trials.append(Trial(compiler, REWRITES, folder, DEFAULT_FLAGS))

    def test_values(self) -> None:
        for trial in self.trials:
            with self.subTest(trial.compiler.name):
                stock, plugin = trial.verdicts(trial.stock), trial.verdicts(trial.plugin)
                self.assertEqual(set(plugin), {stop.function for stop in trial.truth})
                self.assertGreater(shown_share(stock), 0.5)
                self.assertGreater(shown_share(plugin), LEAST_SHARE_OF_STOCK * shown_share(stock))
                # What GCC itself shows depends on its release.
                excused = {name for name, verdict in stock.items() if verdict.wrong}
                self.assertLessEqual(len(excused), 0 if trial.compiler.major_version == 12 else 3)
                wrong = [
                    v.wrong[0] for name, v in plugin.items() if v.wrong and name not in excused
                ]
                self.assertFalse(wrong)

    def test_rewrites_fire(self) -> None:
        trials = [trial for trial in self.trials if trial.compiler.major_version == 12]
        if {trial.compiler.architecture for trial in trials} != set(CPU_FLAGS):
            self.skipTest("needs GCC 12 for both targets")
        fired = " ".join(rewrite for t in trials for rewrite, name in t.edits if name != "main")
        self.assertFalse([kind for kind in KINDS_OF_EDIT if not re.search(kind, fired)])

    def test_bindings_are_rewritten(self) -> None:
        trials = [trial for trial in self.trials if trial.compiler.major_version == 12]
        if not trials:
            self.skipTest("needs GCC 12")
        variables = [(each, name) for each, names in REWRITTEN.items() for name in names.split()]
        for trial, (function, variable) in product(trials, variables):
            with self.subTest(trial.compiler.name, function=function, variable=variable):
                stock = share_of(trial.stops(trial.stock), function, variable)
                plugin = share_of(trial.stops(trial.plugin), function, variable)
                self.assertGreater(plugin, stock / 2)

    def test_planted_location_is_found(self) -> None:
        for trial in self.trials:
            with self.subTest(trial.compiler.name):
                planted = trial.stock.with_name("planted.s")
                planted.write_text(with_wrong_register(trial.stock.read_text(), "hash"))
                self.assertTrue(trial.verdicts(planted)["wide_index"].wrong)


if __name__ == "__main__":
    unittest.main()
