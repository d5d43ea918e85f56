"""A rebuild reads lists and each kind of suite's results, and notices a test that is lost."""
import tempfile
import unittest
from pathlib import Path

import comparison
from package_list import Package, read_list
from reports import Totals
from suite_results import results_in

LOG = """\
gcc -DPASS: -c a.c
checking whether it works... ok
\x1b[0;32mPASS\x1b[m: md5
SKIP: slow.sh
UNSUPPORTED: stdlib/tst-a
# PASS:  1
 2/19 Test  #2: parse_hex4 .......................   Passed    0.04 sec
 3/19 Test  #3: parse_array ......................***Failed    0.04 sec
1/2 suite / empty file        OK              0.02s
[       OK ] Snappy.Simple (3 ms)
[  FAILED  ] Snappy.Large (9 ms)
 12: exact matches                                   ok
ok 1 - running bntest
ok 2 # skip no network
not ok 3 - running ectest
t/op/pack ........ ok
test_add (test.test_int.Cases.test_add) ... FAIL
PASS: exit status of dh_auto_test
"""


def listed(content: bytes) -> list[Package]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "packages")
        path.write_bytes(content)
        return read_list(path)


class ResultsTest(unittest.TestCase):
    def test_each_kind_of_suite_is_read(self) -> None:
        results = results_in(LOG)
        self.assertEqual(
            list(results.passed),
            ["md5", "parse_hex4", "suite / empty file", "Snappy.Simple", "12: exact matches"]
            + ["1 - running bntest", "t/op/pack", "exit status of dh_auto_test"],
        )
        self.assertEqual(results.counts(), (14, 7))

    def test_a_test_that_fails_is_skipped_or_never_runs_is_lost(self) -> None:
        stock = results_in("PASS: a\nPASS: b\nPASS: c\nPASS: d\nPASS: d\nFAIL: e\nFAIL: f")
        changed = results_in("FAIL: a\nSKIP: b\nPASS: d\nFAIL: d\nFAIL: e\nPASS: f")
        self.assertEqual(stock.lost_in(changed), ["a", "b", "c", "d"])
        self.assertEqual(stock.lost_in(stock), [])

    def test_a_temporary_name_does_not_tell_tests_apart(self) -> None:
        first, second = (results_in(f"PASS: made /build/x.{each} twice") for each in ("a1", "B2"))
        self.assertEqual(first.lost_in(second), [])
        self.assertEqual(first.lost_in(results_in("PASS: made it")), ["made FILE twice"])

    def test_an_exit_status_is_compared_but_not_counted(self) -> None:
        passes, fails = (results_in(f"{each}: exit status of x") for each in ("PASS", "FAIL"))
        self.assertEqual(comparison.test_cells(passes, fails), ("by status", "yes", "no"))
        self.assertEqual(passes.lost_in(fails), ["exit status of x"])

    def test_only_kept_tests_with_a_working_plugin_are_the_same(self) -> None:
        verdict = comparison.verdict
        self.assertEqual(verdict(0, 0, Totals(functions=5)), comparison.SAME)
        self.assertIn("never ran", verdict(0, 0, Totals()))
        self.assertIn("refused 2", verdict(0, 0, Totals(functions=5, refusals=2)))
        self.assertIn("LOST: 1", verdict(0, 1, Totals(functions=5)))
        self.assertIn("FAILS WITH", verdict(2, 0, None))
        self.assertIn("TIMES OUT", verdict(124, 0, None))


class ListTest(unittest.TestCase):
    def test_a_list_as_typed_equals_a_clean_one(self) -> None:
        expected = [Package("zlib", test="make a\nmake B"), Package("jansson", lto=True)]
        self.assertEqual(listed(b"zlib\n test: make a\n test: make B\njansson+lto\n"), expected)
        typed = b"\xef\xbb\xbf# caf\xe9\r\n\r\nZlib \r\n\tTest : make a\r\ntest:make B\r\n"
        self.assertEqual(listed(typed + b"Jansson+LTO # small"), expected)

    def test_a_mistake_names_its_line(self) -> None:
        for content, message in [
            (b"\ntest: make", "packages:2: a setting must follow"),
            (b"zlib\n\n tset: make", "packages:3: 'tset' is no setting"),
            (b"zlib\n test:", "packages:2: 'test' has no value"),
            (b"zlib lz4", "packages:1: 'zlib lz4' is no source package"),
            (b"# none\n", "names no package"),
            (b"zlib\n" * 300_000, "at most 1 MiB"),
        ]:
            with self.assertRaisesRegex(ValueError, message):
                listed(content)

    def test_the_core_list_reads(self) -> None:
        self.assertIn(
            "glibc", [each.name for each in read_list(Path(__file__).with_name("core.list"))]
        )


if __name__ == "__main__":
    unittest.main()
