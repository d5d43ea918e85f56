"""Cuts a failing case down, finds the one edit at fault, and saves both."""
import bisect
import re
import shlex
from dataclasses import replace
from pathlib import Path

from campaign.case import Case
from campaign.trial import Judge, Outcome, Verdict, libraries

REDUCTION_TRIALS = 40
GENERATED_PART = re.compile(r"^/\* Generated functions|^static .* func_\d+\(.*\)$", re.M)
# Whole statements that declare nothing. Without some of them a generated program still compiles.
STATEMENT = re.compile(
    r"\s+(?![\s}]|return|for|any_|vector_"
    r"|(?:const|volatile|struct|union|void|float|double|CLEANED|u?int\d+_t|[iu]\d+)\b).*;$"
)


def narrow(judge: Judge, case: Case, verdict: Verdict, outcome: Outcome) -> Case:
    """Tries first the functions that the compiler's error, or a wrong line of output, names."""
    clues = outcome.output if verdict == Verdict.BUILD_FAILS else " ".join(outcome.faults)
    for part in case.parts(re.findall(r"[^\W_]+", clues)):
        found, its_outcome = judge.verdict(part)
        if found == verdict:
            return narrow(judge, part, verdict, its_outcome)
    return case


def drop_statements(judge: Judge, case: Case, verdict: Verdict) -> Case:
    start = GENERATED_PART.search(case.source)
    if case.checks_itself or not start:
        return case
    head, lines = case.source[: start.start()], case.source[start.start() :].split("\n")
    optional = [number for number, line in enumerate(lines) if STATEMENT.match(line)]
    groups = [optional] if optional else []
    for _ in range(REDUCTION_TRIALS):
        if not groups:
            break
        group = groups.pop(0)
        fewer = [";" if number in group else line for number, line in enumerate(lines)]
        smaller = replace(case, source=head + "\n".join(fewer))
        if judge.verdict(smaller)[0] == verdict:
            case, lines = smaller, fewer
        elif len(group) > 1:
            groups += [group[: len(group) // 2], group[len(group) // 2 :]]
    return case


def first_bad_edit(judge: Judge, case: Case) -> tuple[int, str]:
    """The least limit= that fails, and what its last edit is. A refused edit has no remark."""
    edits = judge.verdict(case)[1].edits
    limit = bisect.bisect_left(
        range(len(edits) + 1), True, key=lambda n: judge.verdict(case, f"limit={n}")[0].failed
    )
    if limit == 0:
        return limit, "none: it fails without any edit"
    if limit > len(edits) or judge.verdict(case, f"limit={limit}")[0] == Verdict.BUILD_FAILS:
        return limit, "the one that the compiler stopped at"
    return limit, "{} in '{}'".format(*edits[limit - 1])


def investigate(judge: Judge, case: Case, verdict: Verdict, outcome: Outcome, folder: Path) -> str:
    """Gives a line for the summary."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"original-{case.file_name}").write_text(case.source, encoding="latin-1")
    case = drop_statements(judge, narrow(judge, case, verdict, outcome), verdict)
    (folder / case.file_name).write_text(case.source, encoding="latin-1")
    limit, edit = first_bad_edit(judge, case)
    limited = judge.plugin_flags(f"limit={limit}")
    command = [
        judge.compiler.driver,
        "-w",
        *case.flags,
        case.file_name,
        *case.companions,
        *libraries(case),
        *limited,
    ]
    own = judge.verdict(case, f"limit={limit}")[1]
    (folder / "report.txt").write_text(
        f"{verdict.value}; edit {limit} is at fault: {edit}\n"
        f"build: {shlex.join(command)}\n"
        f"run: {shlex.join([*judge.compiler.emulator, './a.out'])}\n"
        f"\nwithout the plugin:\n{judge.stock(case).output}"
        f"\nwith it (status {own.status}):\n{own.output}"
        + "".join(f"{fault}\n" for fault in own.faults)
    )
    return f"edit {limit}, {edit}; see {folder}"
