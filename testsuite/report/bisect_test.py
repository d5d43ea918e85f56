"""`isaopt bisect` on a build whose test fails by GCC's remarks, which the search never reads."""
import re
import shlex

from harness.compilers import configured_compilers
from report.project import TOOL, ScratchCase, function, gcc, run_with_compilers

# Each trial builds in a new folder, as package builds do.
BUILD = """set -e
top=$PWD
cd "$(mktemp -d -p .)"
cp "$top"/*.c .
{compile} -fopt-info-optimized="$PWD/remarks" -fPIC -shared ./*.c -o library.so
cat remarks > "$top/remarks" || : > "$top/remarks"
cd "$top"
edits() {{ grep -c "isaopt: .* in '$1'" remarks || :; }}
{test}
"""


class Bisect(ScratchCase):
    def setUp(self) -> None:
        super().setUp()
        for name in "abc":
            self.write(f"{name}.c", function(f"{name}1") + function(f"{name}2", 3))

    def script(self, test: str, flags: str = "") -> list[str]:
        command = gcc(configured_compilers()[0], f"bisect={self.folder}/isaopt-bisect")
        self.write("build", BUILD.format(compile=f"{shlex.join(command)} {flags}", test=test))
        return [str(TOOL), "bisect", "--", "sh", "build"]

    def last_edit_of(self, name: str) -> str:
        remarks = (self.folder / "remarks").read_text()
        line, rewrite = re.findall(rf":(\d+):\d+: optimized: isaopt: (\S+) in '{name}'", remarks)[
            -1
        ]
        return f"{name[0]}.c:{line}: {rewrite} in '{name}'"

    def test_finds_the_edit(self) -> None:
        for name, number, flags in (("b2", 3, ""), ("a1", 1, ""), ("c2", 2, "-flto")):
            found = self.succeed(*self.script(f"[ $(edits {name}) -lt {number} ]", flags)).stdout
            self.assertIn(self.last_edit_of(name), found)
            self.assertIn(f"It is edit {number} of its function", found)

    def test_failure_that_needs_two_functions(self) -> None:
        found = self.succeed(*self.script("[ $(edits a2) = 0 ] || [ $(edits c1) = 0 ]")).stdout
        self.assertRegex(found, r"in '(a2|c1)'(.|\n)*It is edit 1 ")

    def test_build_that_stops_without_a_report(self) -> None:
        test = "[ $(edits b2) -lt 2 ] || { rm isaopt-bisect/*.json; false; }"
        self.assertIn("when edit 2 is allowed in 'b2'", self.succeed(*self.script(test)).stdout)

    def test_later_builds_are_free_of_the_plan(self) -> None:
        self.assertIn("fails without any edit", self.refusal(*self.script("false")))
        self.script("[ $(edits a1) -gt 0 ]")
        self.succeed("sh", "build")

    def test_nothing_to_find(self) -> None:
        self.assertIn("passes with every edit", self.refusal(*self.script("true")))

    def test_flag_is_missing(self) -> None:
        errors = self.refusal(TOOL, "bisect", "--", "false")
        self.assertIn(f"-fplugin-arg-isaopt-bisect={self.folder}/isaopt-bisect\n", errors)

    def test_command_does_not_rebuild(self) -> None:
        self.script("touch built; false")
        errors = self.refusal(TOOL, "bisect", "sh", "-c", "[ ! -e built ] && sh build")
        self.assertIn("did not compile everything again", errors)

    def test_unsteady_command(self) -> None:
        command = self.script("[ -e ran ] || { touch ran; false; }")
        self.assertIn("does not follow from the edits", self.refusal(*command))

    def test_bad_requests(self) -> None:
        self.assertIn("cannot run absent", self.refusal(TOOL, "bisect", "--", "absent"))
        self.assertIn("holds other files", self.refusal(TOOL, "bisect", "--dir=.", "false"))
        self.assertIn("Usage:", self.refusal(TOOL, "bisect", status=2))

    def test_two_searches_in_one_folder(self) -> None:
        self.refusal(TOOL, "bisect", TOOL, "bisect", "true")
        self.assertIn("another search", (self.folder / "isaopt-bisect/log").read_text())


if __name__ == "__main__":
    run_with_compilers()
