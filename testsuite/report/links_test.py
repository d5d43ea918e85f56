"""A report is true of builds that use LTO, libtool, several targets and configure."""
import shutil
import unittest
from typing import Any

from harness.compilers import configured_compilers
from report.project import TOOL, ScratchCase, function, gcc, run_with_compilers, warnings_of

CONFIGURE = """AC_INIT([x], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies])
AC_PROG_CC
LT_INIT
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
"""
MAKEFILE = """lib_LTLIBRARIES = libx.la
libx_la_SOURCES = x.c
"""
MAIN = """void x(const signed char *); volatile int cell;
__attribute__((noipa)) void sink(long v) { cell = v; }
__attribute__((noipa)) unsigned next(void) { return cell; }
int main(int n, char **v) { x((signed char *)v[n - 1]); }
"""


class Builds(ScratchCase):
    def setUp(self) -> None:
        super().setUp()
        self.compiler = configured_compilers()[0]
        self.gcc = gcc(self.compiler, f"report={self.folder}/r")

    def edited_functions(self, summary: Any) -> list[str]:
        return sorted(row["name"] for row in summary["functions"] if row["edits"])

    @unittest.skipUnless(shutil.which("libtoolize"), "there is no libtool")
    def test_libtool_drops_the_plugin_from_a_link(self) -> None:
        for name, text in {"configure.ac": CONFIGURE, "Makefile.am": MAKEFILE}.items():
            self.write(name, text)
        self.write("x.c", function("x", 2))
        self.write("tool.c", MAIN)
        self.succeed("autoreconf", "-i")
        driver, *flags = self.gcc
        self.succeed(
            "./configure",
            f"--host={self.compiler.target}",
            "--disable-static",
            f"CC={driver}",
            f"CFLAGS={' '.join(flags)} -flto -ffat-lto-objects",
        )
        self.succeed("make", "libx.la")
        summary = self.summary("r")
        self.assertEqual(warnings_of(summary, "lto-not-linked"), ["x.c"])
        self.assertEqual(summary["totals"]["edits"], 0)
        self.assertGreater(summary["left_out"]["probes"], 3)
        text = self.succeed(TOOL, "report", "r").stdout
        self.assertIn("warning: x.c was compiled for LTO, and no link ran the plugin on it", text)

        # Another object of the same source, in a link that has the plugin, does not hide it.
        self.succeed(*self.gcc, "-flto", "tool.c", "x.c", "-o", "tool")
        summary = self.summary("r", "--binaries=tool", "--binaries=.libs/libx.so")
        self.assertEqual(warnings_of(summary, "lto-not-linked"), ["x.c"])
        self.assertEqual(warnings_of(summary, "not-edited"), ["libx.so"])
        self.assertEqual({row["binary"] for row in summary["functions"]}, {"tool"})

        self.succeed(*self.gcc, "-flto", "-shared", ".libs/x.o", "-o", "libx.so")
        self.assertEqual(self.summary("r")["warnings"], [])

    def test_objects_with_one_seed_and_in_an_archive(self) -> None:
        for name in "abc":
            self.write(f"{name}.c", function(name))
        self.succeed(*self.gcc, "-flto", "-fPIC", "-frandom-seed=1", "-c", "a.c", "b.c", "c.c")
        self.succeed(self.compiler.driver.replace("gcc", "gcc-ar"), "rc", "libb.a", "b.o")
        self.succeed(*self.gcc, "-flto", "-shared", "a.o", "-u", "b", "libb.a")
        self.assertEqual(warnings_of(self.summary("r"), "lto-not-linked"), ["c.c"])

    def test_link_supersedes_the_last(self) -> None:
        for name in "abc":
            self.write(f"{name}.c", function(name))
        self.succeed(*self.gcc, "-flto", "-ffat-lto-objects", "-fPIC", "-c", "a.c", "b.c", "c.c")
        link = [*self.gcc, "-flto", "-shared", "a.o", "b.o", "c.o", "-o", "lib.so"]
        for partition in ("max", "one", "none", "max"):
            self.succeed(*link, f"-flto-partition={partition}")
            summary = self.summary("r")
            self.assertEqual((summary["totals"]["functions"], summary["warnings"]), (3, []))
        self.succeed(*link, "-fplugin-arg-isaopt-disable")
        summary = self.summary("r")
        self.assertEqual(summary["totals"]["edits"], 0)
        self.assertEqual(warnings_of(summary, "lto-not-linked"), ["a.c", "b.c", "c.c"])

    def test_files_of_a_mapped_build_outside_the_tree(self) -> None:
        self.write("src/a.c", '#include "a.h"\n' + function("a"))
        self.write("src/a.h", function("in_header"))
        self.write("build/sub/.keep", "")
        for new_prefix in (".", "/usr/src/x"):
            mapping = f"-ffile-prefix-map={self.folder}={new_prefix}"
            source = f"{self.folder}/src/a.c"
            self.succeed("env", "-Cbuild", *self.gcc, "-flto", "-fPIC", mapping, "-c", source)
            for folder, flag in (("build", mapping), ("build/sub", "-g")):
                link = ["-flto", "-shared", f"{self.folder}/build/a.o", flag]
                self.succeed("env", "-C", folder, *self.gcc, *link)
            summary = self.summary("r")
            self.assertEqual({edit["file"] for edit in summary["edits"]}, {"src/a.c", "src/a.h"})
            for edit in summary["edits"]:
                lines = (self.folder / edit["file"]).read_text().splitlines()
                self.assertEqual(edit["source"], lines[edit["line"] - 1].strip())
            shutil.rmtree(self.folder / "r")

    def test_unit_compiled_again_with_disable(self) -> None:
        self.write("a.c", function("a"))
        self.write("b.c", function("b"))
        self.succeed(*self.gcc, "-c", "a.c", "b.c")
        self.succeed(*self.gcc, "-c", "a.c", "-fplugin-arg-isaopt-disable")
        summary = self.summary("r")
        self.assertEqual(self.edited_functions(summary), ["b"])
        self.assertEqual(warnings_of(summary, "disabled"), ["a.c"])

    def test_probes_do_not_count(self) -> None:
        names = ["a.c", "conftest.c", "CMakeFiles/CMakeScratch/T/src.c", "meson-private/t/t.c"]
        for number, name in enumerate(names):
            self.write(name, function(f"f{number}"))
        self.succeed(*self.gcc, "-c", *names)
        summary = self.summary("r")
        self.assertEqual(self.edited_functions(summary), ["f0"])
        self.assertEqual(summary["left_out"]["probes"], 3)

    def test_targets_are_named_and_kept_apart(self) -> None:
        self.write("a.c", function("a"))
        compilers = {each.architecture: each for each in configured_compilers()}
        cpus = {"power": "power9", "z": "z14"}
        for each in compilers.values():
            self.succeed(*gcc(each, "report=r"), f"-mtune={cpus[each.family]}", "-c", "a.c")
        release = self.succeed(TOOL, "--version").stdout.split()[1]
        for target, each in compilers.items():
            summary = self.summary("r", f"--target={target}")
            self.assertEqual(summary["totals"]["functions"], 1)
            self.assertEqual((summary["isaopt"], summary["cpus"]), ([release], [cpus[each.family]]))
            self.assertRegex(summary["compilers"][0], rf"^{each.major_version}\.")
            self.assertIn(summary, self.summary("r").get("targets", [summary]))
        self.assertEqual("totals" in self.summary("r"), len(compilers) == 1)
        self.assertIn(
            "nothing was built for 'vax'", self.refusal(TOOL, "report", "r", "--target=vax")
        )


if __name__ == "__main__":
    run_with_compilers()
