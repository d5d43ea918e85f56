"""An edited binary names the version and descriptions, and `isaopt edited` finds it."""
import hashlib
import random
import re
import shutil

from harness.compilers import Compiler, configured_compilers
from report.project import TOOL, ScratchCase, function, gcc, run_with_compilers, tool_of

CPUS = {"power": "power9", "z": "z14"}
CALLEES = """__attribute__((noipa)) void sink(long x) { (void)x; }
__attribute__((noipa)) unsigned next(void) { return 0; }
"""
# The sections that Linux's scripts name. It makes any other a warning.
SCRIPT = """SECTIONS {
  .text : { *(.text*) *(.opd) } .notes : { KEEP(*(.note.*)) } .comment 0 : { *(.comment) }
  .data : { *(.data* .bss .toc .eh_frame .gnu.attributes) }
}"""


class Stamps(ScratchCase):
    def setUp(self) -> None:
        super().setUp()
        self.release = self.succeed(TOOL, "--version").stdout.split()[1]
        for name in ("unused", "a", "b"):
            self.write(f"{name}.c", function(name))
        self.write("plain.c", CALLEES)

    def compile(self, compiler: Compiler, *flags: str) -> list[str]:
        command = [
            *gcc(compiler),
            f"-mtune={CPUS[compiler.family]}",
            "-Wa,--fatal-warnings",
            *flags,
        ]
        self.succeed(*command, "-c", "unused.c", "a.c", "b.c", "plain.c")
        return command

    def edited(self, *arguments: str) -> list[str]:
        return self.succeed(TOOL, "edited", *arguments).stdout.splitlines()

    def test_outlasts_linking_and_stripping(self) -> None:
        for compiler in configured_compilers():
            stamp = f"{self.release} {CPUS[compiler.family]} (built-in)"
            for flags in ("-fuse-ld=bfd", "-fuse-ld=gold", "-flto"):
                command = [*self.compile(compiler, flags), "-nostdlib"]
                self.succeed(*command, "-r", "a.o", "b.o", "-o", "ab.o")
                link = "-static -Wl,--gc-sections,--fatal-warnings,-ea,-ub unused.o ab.o plain.o"
                self.succeed(*command, *link.split(), "-o", "linked")
                self.succeed(tool_of(compiler, "strip"), "-R.comment", "-R.note", "linked", "-o1")
                if shutil.which("eu-strip"):
                    self.succeed("eu-strip", "--remove-comment", "1")
                self.assertEqual(self.edited("1"), [f"1: {stamp}"], flags)
                self.assertEqual((self.folder / "1").read_bytes().count(b"built-in"), 1)
                self.assertNotIn("isaopt", self.succeed("readelf", "-lW", "1").stdout)

    def test_only_what_was_edited(self) -> None:
        compiler = configured_compilers()[0]
        self.compile(compiler)
        self.succeed(*gcc(compiler, "limit=0"), "-c", "unused.c")
        self.succeed(compiler.driver, "-O2", "-c", "unused.c", "-o", "stock.o")
        self.succeed("cmp", "unused.o", "stock.o")
        self.succeed(tool_of(compiler, "ar"), "rc", "edited.a", "plain.o", "b.o")
        self.succeed(tool_of(compiler, "ar"), "rc", "plain.a", "plain.o")
        self.succeed(tool_of(compiler, "objcopy"), "--only-keep-debug", "a.o", "a.debug")
        self.assertEqual(self.edited("-l", "."), ["./a.o", "./b.o", "./edited.a"])

    def test_script_that_places_every_section(self) -> None:
        self.write("script", SCRIPT)
        for compiler in configured_compilers():
            command = self.compile(compiler)
            link = "-nostdlib -static -Tscript -Wl,--orphan-handling=warn a.o b.o plain.o"
            self.assertNotIn("isaopt", self.succeed(*command, *link.split()).stderr)
            self.assertEqual(self.edited("--names", "a.out"), ["a.out"])

    def test_choosing_files_to_rebuild(self) -> None:
        compiler = configured_compilers()[0]
        self.compile(compiler)
        text = f"isaopt-description 1\nchanges {compiler.family}\n"
        self.write('sub/my "own".desc', text)
        self.write("sub/own.desc", text + "\n")
        self.succeed(*gcc(compiler, 'desc=sub/my "own".desc'), "-c", "unused.c")
        self.succeed(*gcc(compiler, "desc=sub/own.desc"), "-flto", "-fPIC", "-c", "b.c")
        self.succeed(*gcc(compiler), "-flto", "-shared", "b.o", "-o", "b.so")
        digest = hashlib.md5(text.encode()).hexdigest()
        self.assertIn(f" my__own_.desc ({digest[:16]})", self.edited("unused.o")[0])
        for arguments, names in {
            f"--description={digest}": ["./unused.o"],
            "--description=elsewhere/OWN.desc": ["./b.so"],
            f"--description={CPUS[compiler.family]}": ["./a.o"],
            f"--before={self.release}": [],
            "--before=0.100": ["./a.o", "./b.so", "./unused.o"],
        }.items():
            self.assertEqual(self.edited("-l", arguments, "."), names)
        self.assertIn("needs a version", self.refusal(TOOL, "edited", "--before=v", ".", status=2))

    def test_damaged_files(self) -> None:
        self.compile(configured_compilers()[0])
        whole = (self.folder / "a.o").read_bytes()
        (self.folder / "0.o").write_bytes(whole[:-100])
        done = self.attempt(TOOL, "edited", "-l", "0.o", "gone", "a.o")
        self.assertEqual((done.returncode, done.stdout), (1, "a.o\n"))
        self.assertEqual(re.findall(r"isaopt: (\S+): ", done.stderr), ["0.o", "gone"])
        chance = random.Random(1)
        for number in range(300):
            damaged = bytearray(whole)
            for _ in range(8):
                damaged[chance.randrange(20, len(whole))] = chance.choice((0, 1, 128, 255))
            self.write(f"damaged/{number}", "")
            (self.folder / f"damaged/{number}").write_bytes(damaged)
        self.assertIn(self.attempt(TOOL, "edited", "damaged").returncode, (0, 1))


if __name__ == "__main__":
    run_with_compilers()
