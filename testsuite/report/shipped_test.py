"""Reports by package and shipped binary, with and without a stock build, and their comparison."""
import json
import os
from typing import Any

from harness.compilers import configured_compilers
from report.project import (
    TOOL,
    ScratchCase,
    function,
    gcc,
    run_with_compilers,
    shrinking,
    tool_of,
    warnings_of,
)

KEPT = "__attribute__((used)) static"
SOURCES = {
    "a.c": shrinking("a") + shrinking("helper", KEPT) + 'void b(void) __attribute__((alias("a")));',
    "c.c": shrinking("c") + function("helper", 2).replace("void helper", f"{KEPT} void helper"),
    "test.c": shrinking("test") + shrinking("helper", KEPT),
}
LIBRARY = "lib/libx.so"


class Shipped(ScratchCase):
    def setUp(self) -> None:
        super().setUp()
        self.compiler = configured_compilers()[0]
        for name, text in SOURCES.items():
            self.write(name, text)
        self.build("stock", [self.compiler.driver, "-O2"])

    def build(self, root: str, command: list[str]) -> None:
        self.write(f"{root}/lib/README", "no binary")
        self.succeed(*command, "-w", "-g", "-fPIC", "-c", *SOURCES)
        self.succeed(*command, "-shared", "-Wl,--build-id", "a.o", "c.o", f"-o{root}/{LIBRARY}")

    def strip(self, root: str, debug: str) -> None:
        """As dh_strip does."""
        library = f"{root}/{LIBRARY}"
        self.succeed(tool_of(self.compiler, "objcopy"), "--only-keep-debug", library, debug)
        self.succeed(tool_of(self.compiler, "strip"), "-R.comment", "-R.note", library)

    def savings(self, summary: Any) -> dict[str, int]:
        return {f"{row['file']}:{row['name']}": row["bytes_saved"] for row in summary["functions"]}

    def test_one_build_agrees_with_two(self) -> None:
        self.build("new", gcc(self.compiler, "report=r"))
        os.link(self.folder / "new" / LIBRARY, self.folder / "new/lib/liby.so")
        os.symlink("libx.so", self.folder / "new/lib/libz.so")
        alone = self.summary("r", "--binaries=new")
        self.assertEqual([row["name"] for row in alone["binaries"]], [LIBRARY])
        self.assertEqual(set(self.savings(alone)), {"a.c:a", "a.c:helper", "c.c:c", "c.c:helper"})
        self.assertEqual((alone["left_out"]["unshipped"], alone["warnings"]), (1, []))
        stock, edited = (self.code_bytes(f"{root}/{LIBRARY}") for root in ("stock", "new"))
        self.assertEqual(alone["totals"]["code_bytes"], edited)
        # The linker pads between the objects.
        self.assertAlmostEqual(alone["totals"]["bytes_saved"], stock - edited, delta=32)

        self.build("quick", gcc(self.compiler, "report=q", "measure=no"))
        self.assertNotIn("bytes_saved", self.summary("q", "--binaries=quick")["totals"])
        for root in ("stock", "quick"):
            self.strip(root, f"{root}/x.debug")
        both = self.summary("q", "--binaries=quick", "--baseline=stock")
        self.assertEqual(self.savings(both), self.savings(alone))
        self.assertEqual(both["totals"], {**alone["totals"], "bytes_saved": stock - edited})
        self.assertEqual(both["warnings"], [])

    def test_stripped_binary(self) -> None:
        self.build("new", gcc(self.compiler, "report=r"))
        whole = self.summary("r", "--binaries=new")
        self.strip("new", "x.debug")
        bare = self.summary("r", "--binaries=new", "--baseline=stock")
        self.assertEqual(warnings_of(bare, "no-symbols"), [LIBRARY])
        self.assertGreater(bare["totals"]["bytes_saved"], 0)
        self.assertEqual(self.summary("r", "--binaries=new", "--symbols=x.debug"), whole)

    def test_archive_and_collected_sections(self) -> None:
        self.write("a.c", shrinking("a") + shrinking("unused"))
        command = [*gcc(self.compiler, "report=r"), "-ffunction-sections"]
        self.succeed(*command, "-c", "a.c", "c.c")
        self.succeed(tool_of(self.compiler, "ar"), "rc", "libx.a", "a.o", "c.o")
        self.succeed(tool_of(self.compiler, "strip"), "-g", "-R.comment", "libx.a")
        link = "-nostdlib -static -Wl,--gc-sections,-ea,--unresolved-symbols=ignore-all"
        self.succeed(
            *command, *link.split(), "-Wl,--defsym=sink=a,--defsym=next=a", "a.o", "-o", "program"
        )
        summary = self.summary("r", "--binaries=libx.a", "--binaries=program")
        self.assertEqual(
            sorted(f"{row['binary']}:{row['name']}" for row in summary["functions"]),
            ["libx.a:a", "libx.a:c", "libx.a:helper", "libx.a:unused", "program:a"],
        )
        self.assertEqual(summary["warnings"], [])

    def test_unit_without_a_record(self) -> None:
        self.build("new", gcc(self.compiler, "report=r"))
        self.write("c.c", function("from_cache", 20))
        self.build("new", gcc(self.compiler))
        summary = self.summary("r", "--binaries=new")
        self.assertEqual(set(self.savings(summary)), {"a.c:a", "a.c:helper"})
        self.assertEqual(warnings_of(summary, "no-record"), [LIBRARY])
        self.assertRegex(summary["warnings"][0]["text"], r"\(units: 1\).* are from_cache")

    def test_binary_that_was_built_again_without_the_plugin(self) -> None:
        self.build("new", gcc(self.compiler, "report=r", "measure=no"))
        summary = self.summary("r", "--binaries=stock")
        self.assertEqual((summary["totals"]["edits"], summary["totals"]["bytes_saved"]), (0, 0))
        self.assertEqual(warnings_of(summary, "not-edited"), [LIBRARY])

    def test_list_of_packages(self) -> None:
        self.build("one", gcc(self.compiler, "report=r1"))
        self.build("two", gcc(self.compiler, "report=r2", "limit=1"))
        arguments = "--package one r1 --binaries one --baseline stock --package <two> r2"
        arguments += " --binaries two --baseline r2 -o all.json -o all.html -o all.txt"
        self.succeed(TOOL, "report", *arguments.split())
        summary = json.loads((self.folder / "all.json").read_text())
        first, second = summary["packages"]
        self.assertEqual((first["name"], second["name"], second["edits"]), ("one", "<two>", 2))
        for figure in ("edits", "code_bytes", "bytes_saved"):
            self.assertEqual(summary["totals"][figure], first[figure] + second[figure])
        self.assertEqual([each["package"] for each in summary["warnings"]], ["<two>"])
        self.assertIn("<td>&#60;two&#62; ", (self.folder / "all.html").read_text())
        self.assertRegex((self.folder / "all.txt").read_text(), rf" {first['bytes_saved']}  one  ")
        self.assertIn(
            "need --binaries", self.refusal(TOOL, "report", "r1", "--baseline=stock", status=2)
        )

    def test_comparison(self) -> None:
        self.build("old", gcc(self.compiler, "report=r1"))
        self.write("c.c", SOURCES["c.c"].replace("noipa", "noipa, no_isaopt", 1))
        self.build("new", gcc(self.compiler, "report=r2"))
        for report, root in (("r1", "old"), ("r2", "new")):
            self.succeed(TOOL, "report", report, "--binaries", root, "-o", f"{root}.json")
        old = json.loads((self.folder / "old.json").read_text())
        lost = next(row for row in old["functions"] if row["name"] == "c")
        text = self.succeed(TOOL, "compare", "old.json", "new.json").stdout
        edits = old["totals"]["edits"]
        self.assertRegex(text, rf"Edits made +{edits} -> {edits - lost['edits']}\n")
        self.assertRegex(
            text, rf"function\n +-{lost['edits']} .* -{lost['bytes_saved']}  c  c.c  {LIBRARY}\n"
        )
        self.assertIn(
            "No row differs", self.succeed(TOOL, "compare", "old.json", "old.json").stdout
        )
        record = next(self.folder.glob("r1/*.json"))
        for bad, cause in ((record, "is not what"), ("a.c", "a.c:1: "), ("gone", "No such file")):
            self.assertIn(cause, self.refusal(TOOL, "compare", "old.json", str(bad)))


if __name__ == "__main__":
    run_with_compilers()
