"""The campaigns find, bisect and cut down a planted miscompile, and their functions are defined."""
import contextlib
import io
import os
import subprocess
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from campaign import reserved
from campaign.cache import Cache
from campaign.case import Case
from campaign.directed.program import case_of, program_text, write_functions
from campaign.directed.scope import U64, Dialect
from campaign.runner import Runner
from campaign.trial import Judge, Outcome, Verdict, convict
from harness.compilers import configured_compilers

# Stands in for a compiler with a plugin that makes three edits. The second spoils the function f5.
FAULTY_DRIVER = """#!/bin/sh
limit=0
for argument; do
  shift
  case $argument in
    -fplugin=*) limit=3 ;;
    *-limit=*) limit=${argument#*=} ;;
    -fplugin-arg-*) ;;
    *) set -- "$@" "$argument" ;;
  esac
done
for edit in $(seq "$limit"); do echo "case.c:1:1: optimized: isaopt: fake.e$edit in 'f'" >&2; done
[ "$limit" -lt 2 ] || sed -i '/ f5(/s/$/ m->u64s[7]++;/' case.c
exec DRIVER "$@"
"""


class Generator(unittest.TestCase):
    def test_functions_are_defined_and_depend_on_their_input(self) -> None:
        for language, count in (("c", 400), ("c++", 150)):
            dialect = Dialect(register=U64, is_cxx=language == "c++")
            source = program_text(write_functions("defined", count, dialect))
            with self.subTest(language), tempfile.TemporaryDirectory() as folder:
                sanitize = ["-fsanitize=undefined,address", "-fno-sanitize-recover=all"]
                build = ["g++", "-w", *sanitize, f"-x{language}", "-", "-o", f"{folder}/a.out"]
                subprocess.run(build, input=source, text=True, check=True)
                hashes = subprocess.check_output([f"{folder}/a.out"]).split()[1::2]
                self.assertGreater(len(set(hashes)), count * 0.9)

    def test_a_seed_gives_one_program(self) -> None:
        self.assertEqual(write_functions("one", 50), write_functions("one", 50))
        self.assertNotEqual(write_functions("one", 50), write_functions("two", 50))


class Conviction(unittest.TestCase):
    CASE = Case("", ("-O2", "-ffixed-ctr", "-ffixed-r1"), line_for_each_unit=True, units=3)
    RIGHT = Outcome(0, "f0 a\nf1 b\nf2 c\n")

    def test_a_fault_of_gcc_sets_aside_only_its_own_function(self) -> None:
        stock = Outcome(1, "f0 crashes or hangs\nf1 b\nf2 c\n")
        own = Outcome(0, "f0 x\nf1 b\nf2 c\n")
        self.assertEqual(convict(self.CASE, self.RIGHT, stock, own), Verdict.SAME)
        self.assertEqual(own.set_aside, 1)
        own = Outcome(0, "f0 x\nf1 b\nf2 x\n")
        self.assertEqual(convict(self.CASE, self.RIGHT, stock, own), Verdict.RUNS_WRONG)
        self.assertEqual([fault.split()[0] for fault in own.faults], ["f2"])

    def test_a_reserved_register_may_be_used_only_where_gcc_uses_it(self) -> None:
        def built(assembly: str) -> Outcome:
            return replace(self.RIGHT, reserved_uses=reserved.uses(assembly, self.CASE.flags))

        code = "f0:\n\tmtctr %r12\n\tbctr\nf1:\n.L2:\n\tmr %r3,%r10\n"
        self.assertEqual(convict(self.CASE, self.RIGHT, built(code), built(code)), Verdict.SAME)
        for line, fault in (("\tbdnz .L2", "f1 uses bdnz"), ("\tmr %r1,%r3", "f1 uses %r1")):
            own = built(code + line)
            verdict = convict(self.CASE, self.RIGHT, built(code), own)
            self.assertEqual((verdict, own.faults), (Verdict.TAKES_RESERVED, [fault]))


@unittest.skipUnless(configured_compilers(), "no target compiler")
class PlantedFault(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        os.environ["ISAOPT_CACHE"] = scratch.name
        real, driver = configured_compilers()[0], self.folder / "driver"
        driver.write_text(FAULTY_DRIVER.replace("DRIVER", real.driver))
        driver.chmod(0o755)
        self.judge = Judge(replace(real, driver=str(driver), plugin=driver), Cache())
        self.runner = Runner("planted", self.judge, self.folder, 1)

    def test_a_miscompile_is_bisected_and_cut_down(self) -> None:
        case = case_of(write_functions("planted", 8), ("-O1",))
        entries = self.runner.run([("eight", lambda: case)], 1)
        with contextlib.redirect_stdout(io.StringIO()) as summary:
            self.assertFalse(self.runner.summarise(entries, "functions"))
        self.assertIn("runs wrong: edit 2, fake.e2 in 'f'", summary.getvalue())
        small = (self.runner.folder / "eight/case.c").read_text()
        self.assertEqual([f" f{n}(" in small for n in range(8)], [n == 5 for n in range(8)])

    def test_a_crash_spoils_only_its_own_line(self) -> None:
        functions = write_functions("planted", 3)
        head, body = functions[1].text.split(" c) {\n", 1)
        functions[1] = replace(functions[1], text=f"{head} c) {{ __builtin_trap();\n{body}")
        outcome = self.judge.stock(case_of(functions, ("-O1",)))
        crashed = ["crashes" in line for line in outcome.output.splitlines()]
        self.assertEqual((outcome.status, crashed), (1, [False, True, False]))

    def test_a_finished_case_is_not_run_again(self) -> None:
        case = case_of(write_functions("planted", 2), ("-O1",))
        first = self.runner.run([("two", lambda: case)], 1)
        self.assertEqual(first[0].verdict, Verdict.SAME)
        self.assertEqual(first[0].firings, {"fake.e1": 1, "fake.e2": 1, "fake.e3": 1})
        self.assertEqual(self.runner.run([("two", self.fail)], 1), first)

    def test_only_what_passes_without_the_plugin_counts(self) -> None:
        start = "struct { int u64s[8]; } s, *m = &s;\nvoid f5(void) {\n}\nint main(void) {\nf5(); "
        expected = {
            "return s.u64s[7]; }": Verdict.RUNS_WRONG,
            "return 1; }": Verdict.UNUSABLE,
            "return 0; }": Verdict.SAME,
        }
        for ending, verdict in expected.items():
            case = Case(start + ending, ("-O1",), checks_itself=True)
            self.assertEqual(self.judge.verdict(case)[0], verdict)


if __name__ == "__main__":
    unittest.main()
