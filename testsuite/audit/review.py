"""Reads a back end's list of reviewed findings."""

import tomllib
from pathlib import Path

from audit.reader import AuditError, read_source

# doc/audit.md says what each is.
DEFENCES = ("described", "pinned", "refused", "fenced", "unsupported", "none-needed")


def read_verdicts(path: Path) -> dict[tuple[str, str], str]:
    """The defence against each finding, by its subject and what was found."""
    try:
        entries = tomllib.loads(read_source(path)).get("verdict", [])
    except tomllib.TOMLDecodeError as error:
        raise AuditError(f"{path}: {error}") from None
    defences: dict[tuple[str, str], str] = {}
    for number, entry in enumerate(entries, 1):
        findings = dict(entry)
        defence, reason = findings.pop("defence", None), findings.pop("reason", None)
        if defence not in DEFENCES or not reason:
            choices = ", ".join(DEFENCES)
            raise AuditError(f"{path}: verdict {number} needs a reason and a defence: {choices}")
        for what, subjects in findings.items():
            if not isinstance(subjects, str):
                raise AuditError(f"{path}: verdict {number}: '{what}' must be a string of names")
            defences |= {(subject, what): defence for subject in subjects.split()}
    return defences
