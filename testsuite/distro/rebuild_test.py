"""A rebuild reads each kind of suite's results, and notices when they or the build change."""
import unittest
from dataclasses import replace

from rebuild import SAME, Outcome, results_in, verdict

LOG = """\
gcc -DPASS: -c a.c
PASS: md5
SKIP: slow.sh
# PASS:  1
 2/19 Test  #2: parse_hex4 .......................   Passed    0.04 sec
 3/19 Test  #3: parse_array ......................***Failed    0.04 sec
1/2 suite / empty file        OK              0.02s
"""


class RebuildTest(unittest.TestCase):
    def test_results_are_read(self) -> None:
        failed, passed = ["Failed: parse_array"], ["OK: suite / empty file", "PASS: md5"]
        self.assertEqual(results_in(LOG), [*failed, *passed, "Passed: parse_hex4", "SKIP: slow.sh"])
        self.assertEqual(Outcome(True, results_in(LOG), 0).passes, 3)

    def test_only_equal_results_with_a_working_plugin_are_the_same(self) -> None:
        stock = Outcome(True, ["PASS: md5"], 100)
        self.assertEqual(verdict(stock, replace(stock, code_bytes=90), 5, 0), SAME)
        self.assertIn("never ran", verdict(stock, stock, 0, 0))
        self.assertIn("refused 2", verdict(stock, stock, 5, 2))
        self.assertIn("DIFFER", verdict(stock, replace(stock, results=["SKIP: md5"]), 5, 0))
        self.assertIn("FAILS WITH", verdict(stock, replace(stock, built=False), 5, 0))
        self.assertIn("without", verdict(replace(stock, built=False), stock, 5, 0))


if __name__ == "__main__":
    unittest.main()
