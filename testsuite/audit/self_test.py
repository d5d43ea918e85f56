"""The audit finds each fault of two made-up back ends, and nothing in their sound twins."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PLANTED = Path(__file__).parent / "planted"
PRINTER = 'const char *\nprint_spin (rtx *operands)\n{\n  return "cmpdi 0,%0,0\\n\\tmtctr 12";\n}\n'
FAULTS = {
    "rs6000": {
        "loses_carry<mode> writes carry",
        "second_alternative_loses_flags writes flags0",
        "spins writes flags0",
        "spins writes count",
        "spins reads r12",
        "print_spin@DIGEST prints instructions",
        "overwrites_early may overwrite %1 early",
        "takes_any_base may take r0 for the base %1",
        "leans_on_upper_half reads more than was set",
    },
    "s390": {
        "searches_for_r0 reads r0",
        "gains_a_clobber splits to a write of flags0",
        "frob is not identified",
        "negates writes flags0",
        "negates@DIGEST is believed",
    },
}


def findings_in(output: str) -> list[str]:
    return re.findall(r"^\S+:\d+: (.*)", output, re.MULTILINE)


class AuditTest(unittest.TestCase):
    def setUp(self) -> None:
        self.tree = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for back_end in FAULTS:
            self.description(back_end).parent.mkdir(parents=True)
            self.description(back_end).write_text((PLANTED / f"{back_end}.md").read_text())
        self.description("rs6000").with_suffix(".cc").write_text(PRINTER)
        self.review([])

    def description(self, back_end: str) -> Path:
        return self.tree / f"gcc/config/{back_end}/{back_end}.md"

    def review(self, findings: list[str], defence: str = "described") -> None:
        verdicts = "".join(
            f'[[verdict]]\ndefence = "{defence}"\nreason = "Planted."\n"{what}" = "{subject}"\n'
            for subject, what in (each.split(" ", 1) for each in findings)
        )
        for back_end in FAULTS:
            (self.tree / f"{back_end}.toml").write_text(verdicts)

    def audit(self, status: int) -> str:
        command = [
            sys.executable,
            "-m",
            "audit",
            f"--source={self.tree}",
            f"--verdicts={self.tree}",
        ]
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def test_finds_the_faults_and_no_more(self) -> None:
        found = {re.sub(r"@\w{6}", "@DIGEST", each) for each in findings_in(self.audit(1))}
        self.assertEqual(found, FAULTS["rs6000"] | FAULTS["s390"])

    def test_a_verdict_lasts_until_its_pattern_changes(self) -> None:
        self.review(findings_in(self.audit(1)))
        self.audit(0)
        description = self.description("s390")
        description.write_text(description.read_text().replace("lcgr", "lpgr"))
        self.assertRegex("\n".join(findings_in(self.audit(1))), r"^negates@\w{6} is believed$")

    def test_bad_input_is_named(self) -> None:
        self.description("rs6000").write_text('\n(define_insn "cut_off" [(pc)')
        self.assertIn("rs6000.md:2: no ']' closes this", self.audit(2))
        self.description("rs6000").unlink()
        self.assertIn("rs6000.md: No such file", self.audit(2))
        self.review(["spins writes count"], defence="luck")
        self.assertIn("verdict 1 needs a reason and a defence", self.audit(2))


if __name__ == "__main__":
    unittest.main()
