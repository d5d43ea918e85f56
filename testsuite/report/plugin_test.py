"""What report=DIR writes, with every configured compiler."""
import re
import shlex
import shutil

from harness.compilers import configured_compilers
from report.project import ScratchCase, function, gcc, run_with_compilers

UNLISTED = ("loop.padding", "registers.saved-together")


class Records(ScratchCase):
    def test_edits_are_those_of_the_remarks(self) -> None:
        text = function("twice", 2) + "int plain(void) { return 1; }\n"
        self.write("a.c", text)
        for compiler in configured_compilers():
            command = [*gcc(compiler, f"report=r/{compiler.name}"), "-fopt-info-optimized", "-c"]
            remarks = self.succeed(*command, "a.c").stderr
            told = re.findall(r"a\.c:(\d+):\d+: optimized: isaopt: (\S+) in '(\w+)'", remarks)
            summary = self.summary(f"r/{compiler.name}")
            edits = summary["edits"]
            self.assertGreaterEqual(len(told), 2)
            self.assertEqual([(str(e["line"]), e["rewrite"], e["function"]) for e in edits], told)
            self.assertEqual([edit["number"] for edit in edits], list(range(1, len(told) + 1)))
            self.assertEqual(summary["totals"]["functions"], 2)
            for edit in edits:
                self.assertEqual(edit["source"], text.splitlines()[edit["line"] - 1].strip())
                # Padding and the prologue's plan have no insns to list.
                self.assertTrue(edit["before"] or edit["rewrite"] in UNLISTED)
            self.assertTrue(any(edit["before"] != edit["after"] for edit in edits))

    def test_code_is_the_same_with_and_without(self) -> None:
        self.write("a.c", function("f", 3))
        for compiler in configured_compilers():
            plain, reported, idle = (
                self.succeed(*gcc(compiler, *arguments.split()), "-S", "a.c", "-o-").stdout
                for arguments in ("", "report=r", "bisect=none")
            )
            self.assertEqual(reported, plain)
            self.assertEqual(idle, plain)
        self.assertFalse((self.folder / "none").exists())

    def test_parallel_build_counts_each_object_once(self) -> None:
        compiler = configured_compilers()[0]
        self.write("a.c", function("f"))
        objects = " ".join(f"{number}.o" for number in range(8))
        command = shlex.join(gcc(compiler, f"report={self.folder}/deep/new/r"))
        self.write("Makefile", f".PHONY: all\nall: {objects}\n%.o: a.c\n\t{command} -c $< -o $@\n")
        self.succeed("make", "-r", "-j8")
        self.succeed("make", "-r", "-j8", "-B")
        self.assertEqual(self.summary("deep/new/r")["totals"]["changed_functions"], 8)
        self.assertEqual(len(list(self.folder.glob("deep/new/r/*"))), 8)

    def test_link_time_units(self) -> None:
        for name in "ab":
            self.write(f"{name}.c", function(name))
        for compiler in configured_compilers():
            command = [*gcc(compiler, "report=r"), "-flto=2", "-flto-partition=max", "-fPIC"]
            self.succeed(*command, "-c", "a.c", "b.c")
            self.assertEqual(self.summary("r")["totals"]["functions"], 0)
            for _ in range(2):
                self.succeed(*command, "-shared", "a.o", "b.o", "-o", "ab.so")
            summary = self.summary("r")
            self.assertEqual(summary["totals"]["functions"], 2)
            self.assertEqual({row["name"] for row in summary["files"]}, {"a.c", "b.c"})
            self.assertTrue(all(edit["source"] for edit in summary["edits"]))
            shutil.rmtree(self.folder / "r")

    def test_only_runs_that_make_code_report(self) -> None:
        self.write("a.c", function("f"))
        command = gcc(configured_compilers()[0], "report=r")
        for flag in ("-E", "-fsyntax-only", "-fcompare-debug"):
            self.succeed(*command, flag, "-c", "a.c")
        self.assertEqual(self.summary("r")["totals"]["units"], 1)

    def test_names_and_lines_stay_text(self) -> None:
        name = 'a "b" <é>\\ %s.c'
        invalid = b"\xe9 \xf7\xbf\xbf\xbf".decode(errors="surrogateescape")
        self.write(name, function("größe").replace("\n", f" /*{invalid}.*/\r\n"))
        self.succeed(*gcc(configured_compilers()[0], "report=r"), "-c", name)
        edit = self.summary("r")["edits"][0]
        self.assertEqual((edit["file"], edit["function"]), (name, "größe"))
        self.assertTrue(edit["source"].endswith("/* .*/"), edit["source"])

    def test_unwritable_directory(self) -> None:
        self.write("a.c", function("f"))
        for folder in ("a.c", "a.c/r"):
            errors = self.refusal(*gcc(configured_compilers()[0], f"report={folder}"), "-c", "a.c")
            self.assertRegex(errors, f"cannot write reports in .{folder}.: Not a directory")


if __name__ == "__main__":
    run_with_compilers()
