"""Audits GCC's back ends for RTL that says too little, and fails on a finding without a verdict."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from audit.family import FAMILIES, Family
from audit.finding import Finding
from audit.functions import read_functions
from audit.patterns import Description
from audit.plain import audit_plain
from audit.reader import AuditError
from audit.splits import audit_splits
from audit.templates import audit_templates
from audit.review import read_verdicts
from harness.sources import unpacked_gcc


def audit(source: Path, family: Family, isaopt: Path, verdicts: Path) -> list[Finding]:
    """Prints a summary, and gives the findings that have no verdict."""
    folder = source / "gcc/config" / family.back_end
    defences = read_verdicts(verdicts / f"{family.back_end}.toml")
    description = Description(folder / f"{family.back_end}.md")
    if not description.patterns:
        raise AuditError(f"{folder}: the machine description has no patterns")
    functions = read_functions(folder)
    findings = {
        *audit_templates(description, functions, family, isaopt),
        *audit_splits(description, functions, family),
        *audit_plain(description, functions),
    }
    counts = Counter(defences.get((each.subject, each.what), "unreviewed") for each in findings)
    print(
        f"{family.back_end}: {len(description.patterns)} patterns, {len(findings)} findings:",
        ", ".join(f"{count} {defence}" for defence, count in sorted(counts.items())),
    )
    return sorted(each for each in findings if (each.subject, each.what) not in defences)


def main() -> int:
    parser = argparse.ArgumentParser(prog="audit", description=__doc__)
    parser.add_argument("--source", type=Path, help="GCC's tree; by default, Debian's GCC 12")
    parser.add_argument("--isaopt", type=Path, default=Path("isaopt"), help="the isaopt command")
    parser.add_argument("--verdicts", type=Path, default=Path(__file__).parent / "verdicts")
    arguments = parser.parse_args()
    back_ends = [f"gcc/config/{family.back_end}" for family in FAMILIES]
    source = arguments.source or unpacked_gcc("gcc-back-ends", back_ends)
    try:
        unreviewed = [
            finding
            for family in FAMILIES
            for finding in audit(source, family, arguments.isaopt.absolute(), arguments.verdicts)
        ]
    except (AuditError, OSError) as error:
        print(f"audit: {error}", file=sys.stderr)
        return 2
    for finding in unreviewed:
        print(f"{finding.place}: {finding.subject} {finding.what}")
    return 1 if unreviewed else 0


if __name__ == "__main__":
    sys.exit(main())
