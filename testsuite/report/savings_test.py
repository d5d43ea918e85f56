"""The savings that one build reports are those that two builds show."""
import re
from pathlib import Path

from bench.remarks import worth_by_rewrite
from harness.compilers import Compiler, configured_compilers
from report.project import (
    ScratchCase,
    function,
    gcc,
    run_with_compilers,
    shrinking,
    warnings_of,
)

COUNTER = Path("testsuite/bench/count-blocks.so").resolve()
DRIVER = """void hot(void);
static unsigned calls;
unsigned next(void) { return ++calls % 1301; }
void sink(long value) { (void)value; }
int main(void) { for (int i = 0; i < 7; i++) hot(); }
"""
TRIPS = 7 * 1300 // 25  # Of the loop in `hot`, which has every edit and 25 calls of `next`.


class Savings(ScratchCase):
    def test_bytes_are_those_of_the_objects(self) -> None:
        self.write("a.c", shrinking("f") + shrinking("g") + "int plain(void) { return 1; }\n")
        for compiler in configured_compilers():
            for flags in ("-g -pipe", "-Os -fPIC -ffunction-sections"):
                report = f"r/{compiler.name}{len(flags)}"
                self.succeed(compiler.driver, "-O2", *flags.split(), "-c", "a.c", "-o", "stock.o")
                self.succeed(*gcc(compiler, f"report={report}"), *flags.split(), "-c", "a.c")
                summary = self.summary(report)
                stock, edited = self.code_bytes("stock.o"), self.code_bytes("a.o")
                self.assertLess(edited, stock)
                self.assertEqual(summary["totals"]["code_bytes"], edited)
                self.assertEqual(summary["totals"]["bytes_saved"], stock - edited)
                before, after = self.symbol_sizes("stock.o"), self.symbol_sizes("a.o")
                self.assertEqual(
                    {row["name"]: row["bytes_saved"] for row in summary["functions"]},
                    {name: before[name] - after[name] for name in "fg"},
                )
                self.assertNotIn("executed", summary["totals"])
                self.assertEqual(len(list((self.folder / report).iterdir())), 1)

    def executed_in_hot(self, compiler: Compiler, program: str) -> int:
        self.succeed(*compiler.emulator, "-plugin", COUNTER, "-d", "plugin", "-D", "log", program)
        objdump = self.succeed(compiler.driver, "-print-prog-name=objdump").stdout.strip()
        listing = self.succeed(objdump, "-d", "--no-show-raw-insn", "-j.hot", program).stdout
        code = re.findall(r"^ *(\w+):\t", listing, re.M)
        addresses = {int(address, 16) for address in code}
        executed = 0
        for line in (self.folder / "log").read_text().splitlines():
            address, length, count = map(int, line.split())
            if address in addresses:
                executed += count * length
        return executed

    def test_executed_instructions_are_those_that_run(self) -> None:
        self.write("hot.c", shrinking("hot").replace("noipa", 'noipa, section(".hot")'))
        self.write("driver.c", DRIVER)
        flags = "-O2 -fno-pie -static -falign-loops=1 -falign-jumps=1 -fno-unroll-loops".split()
        for compiler in (each for each in configured_compilers() if each.emulator):
            self.succeed(compiler.driver, *flags, "-c", "driver.c")
            self.succeed(compiler.driver, *flags, "-fprofile-generate", "-c", "hot.c")
            self.succeed(compiler.driver, *flags, "-fprofile-generate", "hot.o", "driver.o")
            (self.folder / "hot.gcda").unlink(missing_ok=True)
            self.succeed(*compiler.emulator, "./a.out")
            counts, remarks = [], f"-fopt-info-optimized={compiler.name}.txt"
            for command in ([compiler.driver], gcc(compiler, f"report={compiler.name}")):
                self.succeed(*command, *flags, "-fprofile-use", remarks, "-c", "hot.c")
                self.succeed(compiler.driver, *flags, "hot.o", "driver.o")
                counts.append(self.executed_in_hot(compiler, "./a.out"))
            row = self.summary(compiler.name)["functions"][0]
            self.assertGreater(counts[0], counts[1])
            self.assertAlmostEqual(row["executed"] / counts[1], 1, delta=0.01)
            self.assertAlmostEqual(row["executed_saved"] / (counts[0] - counts[1]), 1, delta=0.02)
            worth = worth_by_rewrite((self.folder / f"{compiler.name}.txt").read_text())
            credited = sum(each.instructions for each in worth.values())
            self.assertAlmostEqual(credited / row["removed"] / TRIPS, 1, delta=0.01)

    def test_measuring_leaves_no_trace(self) -> None:
        self.write("a.c", function("f") + "/* filler */\n" * 2000 + function("g"))
        flags = "-S -fverbose-asm -MD -fstack-usage -fcallgraph-info -fdump-rtl-final"
        flags += " -fdump-noaddr -fopt-info-all=remarks -Wstack-usage=0 -ftest-coverage"
        flags += " -frandom-seed=1"
        outputs = []
        for measure in ("yes", "no"):
            command = gcc(configured_compilers()[0], "report=r", f"measure={measure}")
            messages = self.succeed(*command, *flags.split(), "a.c").stderr
            files = sorted({*self.folder.glob("a.*"), self.folder / "remarks"})
            outputs.append((messages, {path.name: path.read_bytes() for path in files}))
            (self.folder / "remarks").unlink()
            summary = self.summary("r")
            self.assertEqual("bytes_saved" in summary["totals"], measure == "yes")
            self.assertEqual(bool(warnings_of(summary, "not-measured")), measure == "no")
        self.assertIn("stack usage", outputs[0][0])
        self.assertEqual(outputs[0], outputs[1])

    def test_assembly_that_does_not_assemble(self) -> None:
        self.write("a.c", function("f") + 'asm("->offset 8");\n')
        done = self.succeed(*gcc(configured_compilers()[0], "report=r"), "-S", "a.c")
        self.assertEqual(done.stderr, "")
        self.assertTrue(warnings_of(self.summary("r"), "not-measured"))


if __name__ == "__main__":
    run_with_compilers()
