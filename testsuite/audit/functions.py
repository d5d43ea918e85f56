"""Finds the functions and strings of a back end's C code, by GNU layout and not by parsing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from audit.reader import digest_of, read_source

STRING = r'"(?:\\.|[^"\\\n])*"'
COMMENT = re.compile(rf"({STRING}|'(?:\\.|[^'\\])')|/\*.*?\*/|//[^\n]*", re.DOTALL)
FUNCTION = re.compile(r"^([^\n]*)\n(\w+) \([^;{}]*\)\s*\n(\{\n.*?\n\})", re.DOTALL | re.MULTILINE)
PRINTS = re.compile(r"\b(output_asm_insn|asm_fprintf|fprintf|fputs) \(")


@dataclass(frozen=True)
class Function:
    name: str
    place: str
    body: str
    prints: bool  # It prints text, or returns some.

    @property
    def digest(self) -> str:
        return digest_of(self.body)


def without_comments(code: str) -> str:
    return COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), code)


def strings(code: str) -> Iterator[str]:
    for run in re.findall(rf"(?:{STRING}\s*)+", without_comments(code).replace("'\"'", "")):
        joined = "".join(each[1:-1] for each in re.findall(STRING, run))
        yield joined.replace("\\n", "\n").replace("\\t", "\t")


def read_functions(folder: Path) -> dict[str, Function]:
    """Leaves out the programs that generate code when GCC is built."""
    functions = {}
    for path in sorted(folder.iterdir()):
        if path.suffix not in (".c", ".cc") or "-gen-" in path.name:
            continue
        text = without_comments(read_source(path))
        for found in FUNCTION.finditer(text):
            kind, name, body = found.groups()
            line = text.count("\n", 0, found.start(2)) + 1
            prints = kind.endswith("char *") or bool(PRINTS.search(body))
            functions[name] = Function(name, f"{path}:{line}", body, prints)
    return functions


def functions_called(code: str, functions: dict[str, Function]) -> list[Function]:
    """Those of `functions` that `code` calls, directly or through one another."""
    found: dict[str, Function] = {}
    pending = [without_comments(code)]
    while pending:
        for name in re.findall(r"\b(\w+) ?\(", pending.pop()):
            if name in functions and name not in found:
                found[name] = functions[name]
                pending.append(functions[name].body)
    return list(found.values())
