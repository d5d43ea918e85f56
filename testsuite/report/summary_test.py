"""`isaopt report` sums records, and refuses bad ones by file, line and cause."""
import os
import re
import unittest

from report.project import TOOL, ScratchCase
from report.records import FIRST, MARKUP, SECOND, function, unit


def line_of(text: str, words: str) -> int:
    return text[: text.index(words)].count("\n") + 1


class Sums(ScratchCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.json", FIRST)
        self.write("b.json", SECOND)
        self.write("b.json.123", "a compiler is still writing this")

    def test_json(self) -> None:
        summary = self.summary(".")
        counts = {"edits": 5, "refusals": 1, "removed": 6}
        self.assertEqual(
            summary["totals"], {"units": 2, "functions": 4, "changed_functions": 3, **counts}
        )
        self.assertEqual(summary["root"], "/project")
        self.assertEqual(
            [summary[key] for key in ("isaopt", "compilers", "target", "warnings")],
            [["0.1.0"], ["12.2.0"], "power", []],
        )
        for table, rows in {
            "passes": [("extend", 4, 0, 4), ("rotate", 1, 1, 2)],
            "rewrites": [("extend.idle-mask", 4, 0, 4), ("rotate.fuse", 1, 1, 2)],
            "files": [("src/a.c", 4, 1, 5), ("src/<b>.c", 1, 0, 1)],
            "functions": [("busy", "src/a.c", 4, 1, 5), (MARKUP, "src/<b>.c", 1, 0, 1)],
        }.items():
            self.assertEqual([tuple(row.values()) for row in summary[table]], rows)
        self.assertEqual([each["line"] for each in summary["edits"]], [7, 7, 9, 7, 2])
        self.assertEqual([each["reason"] for each in summary["refusals"]], ["r3 differs"])

    def test_text(self) -> None:
        text = self.succeed(TOOL, "report", "--top=1", "--edits", ".").stdout
        self.assertRegex(text, r"Functions seen: +4\n")
        self.assertRegex(text, r"\n +4 +1 +5  busy  src/a.c\n +\.\.\. and 1 more")
        self.assertRegex(text, r"\n +1 +1 +2  rotate.fuse\n")
        self.assertIn(
            "src/a.c:9: rotate.fuse in 'busy'\n    text of line 9\n  - srdi 3,3,8\n", text
        )
        self.assertIn("  + rldicl 4,3,56,56\n", text)
        self.assertIn("rotate.fuse in 'busy' was refused: r3 differs\n", text)

    def test_terminal_codes_are_not_passed_on(self) -> None:
        self.write("a.json", FIRST.replace("busy", "\\u001b[2J"))
        self.assertIn("?[2J", self.succeed(TOOL, "report", "a.json").stdout)

    def test_output_name_chooses_the_format(self) -> None:
        self.succeed(TOOL, "report", ".", "-o", "page.HTML")
        self.assertIn("<!DOCTYPE html>", (self.folder / "page.HTML").read_text())
        self.assertIn("cannot write", self.refusal(TOOL, "report", ".", "-o", "missing/page"))

    def test_files_as_editors_save_them(self) -> None:
        clean = self.summary(".")
        self.write("a.json", "\ufeff\r\n" + FIRST.replace("\n", "\r\n\r\n"))
        self.assertEqual(self.summary("."), clean)

    def test_later_keys_are_ignored(self) -> None:
        clean = self.summary(".")
        self.write("a.json", FIRST.replace('"line":', '"column": 1, "line":'))
        self.assertEqual(self.summary("."), clean)

    def test_no_function_gets_advice(self) -> None:
        self.write("a.json", unit("a.c"))
        self.assertIn("-flto", self.succeed(TOOL, "report", "a.json").stdout)


class Faults(ScratchCase):
    def complaint(self, text: str) -> str:
        self.write("a.json", text)
        return self.refusal(TOOL, "report", "a.json")

    def test_cut_off(self) -> None:
        for length in range(0, len(FIRST) - 2, 41):
            line = FIRST[:length].count("\n") + 1
            self.assertRegex(self.complaint(FIRST[:length]), rf"a\.json:{line}: the report is ")
        self.assertIn("cut off", self.complaint(FIRST[: FIRST.index('"edits"')]))

    def test_every_key_is_checked(self) -> None:
        for key in set(re.findall(r'"(\w+)":', FIRST)):
            broken = FIRST.replace(f'"{key}":', f'"{key}": null, "old":', 1)
            self.assertRegex(self.complaint(broken), rf"a\.json:\d+: .*'{key}'")

    def test_every_optional_key_is_checked(self) -> None:
        of_unit = "target stage disabled id lto_key inputs bytes".split()
        for keys, before in ((of_unit, '"isa":'), ("symbol cpu bytes executed".split(), '"name":')):
            for key in keys:
                broken = FIRST.replace(before, f'"{key}": 1, {before}', 1)
                self.assertRegex(self.complaint(broken), rf"a\.json:\d+: .*'{key}'")

    def test_line_is_that_of_the_faulty_object(self) -> None:
        text = unit("a.c", function('{"{\\', "a.c", [], []), function("bad", "a.c", [3], []))
        line = line_of(text, '"bad"') - 1
        self.assertIn(f"a.json:{line}: this object needs a list of objects", self.complaint(text))

    def test_later_version(self) -> None:
        text = FIRST.replace('"version": 1', '"version": 2')
        self.assertIn("a.json:1: the report has version 2", self.complaint(text))

    def test_other_json(self) -> None:
        self.assertIn("not a unit's report", self.complaint("[1, 2]"))
        self.assertIn("not JSON", self.complaint("[" * 100000))

    def test_too_large(self) -> None:
        self.write("a.json", "")
        os.truncate(self.folder / "a.json", 1 << 32)
        self.assertIn("at most 256 MiB", self.refusal(TOOL, "report", "."))

    def test_nothing_to_read(self) -> None:
        self.assertIn("holds no reports", self.refusal(TOOL, "report", "."))
        self.assertIn("gone: No such file", self.refusal(TOOL, "report", "gone"))

    def test_bad_arguments(self) -> None:
        for arguments in ("", "--format=pdf .", "--top=-1 ."):
            self.assertIn("Usage:", self.refusal(TOOL, "report", *arguments.split(), status=2))


if __name__ == "__main__":
    unittest.main()
