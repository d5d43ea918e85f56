"""Reads the s-expressions of a GCC machine description, following its includes."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


class AuditError(Exception):
    """The input cannot be audited. The message names the place and the cause."""


@dataclass(frozen=True)
class Rtx:
    """`(code:mode items...)`. An item is a word or string, a vector, or another Rtx."""

    code: str
    mode: str
    items: tuple["Item", ...]

    def text(self, index: int) -> str:
        item = self.items[index] if index < len(self.items) else ""
        return item if isinstance(item, str) else ""

    def vector(self, index: int) -> tuple["Item", ...]:
        item = self.items[index] if index < len(self.items) else ()
        return item if isinstance(item, tuple) else ()


Item = str | Rtx | tuple["Item", ...]

TOKEN = re.compile(
    r"""(?P<blank>(?:\s|;[^\n]*|/\*.*?\*/)+) | "(?P<string>(?:\\.|[^"\\])*)"
      | (?P<mark>[][(){]) | (?P<word>[^][\s(){};"]+)""",
    re.DOTALL | re.VERBOSE,
)
BRACE = re.compile("[{}]")
ESCAPES = {"\n": "", '"': '"', "\\": "\\", ";": "\\n\\t"}


def end_of_braces(text: str, start: int) -> int | None:
    """The place after the brace that closes the one at `start`. GCC counts them blindly too."""
    depth = 0
    for token in BRACE.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return None


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda pair: ESCAPES.get(pair[1], pair[0]), text, flags=re.DOTALL)


def children(item: Item) -> tuple[Item, ...]:
    if isinstance(item, Rtx):
        return item.items
    return item if isinstance(item, tuple) else ()


def parts(item: Item) -> Iterator[Rtx]:
    """Every Rtx within `item`, outermost first."""
    if isinstance(item, Rtx):
        yield item
    for each in children(item):
        yield from parts(each)


def spelling(item: Item) -> str:
    if isinstance(item, str):
        return " ".join(item.split()) or '""'
    if isinstance(item, tuple):
        return f"[{' '.join(map(spelling, item))}]"
    return (
        f"({' '.join([item.code + ':' * bool(item.mode) + item.mode, *map(spelling, item.items)])})"
    )


def digest_of(text: str) -> str:
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()[:6]


def read_source(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError as error:
        raise AuditError(f"{path}: {error.strerror}") from None


class Parser:
    def __init__(self, path: Path) -> None:
        self.path, self.text, self.at = path, read_source(path), 0

    def place(self, at: int) -> str:
        line = self.text.count("\n", 0, at) + 1
        return f"{self.path}:{line}"

    def items(self, closer: str) -> Iterator[tuple[int, Item]]:
        opened = self.at
        while token := TOKEN.match(self.text, self.at):
            self.at = token.end()
            if token["mark"] == closer:
                return
            if not token["blank"]:
                yield token.start(), self.item(token)
        if self.at < len(self.text):
            raise AuditError(f"{self.place(self.at)}: stray {self.text[self.at]}")
        if closer:
            raise AuditError(f"{self.place(opened)}: no '{closer}' closes this")

    def item(self, token: re.Match[str]) -> Item:
        if token["string"] is not None:
            return unescaped(token["string"])
        if token["word"]:
            return token["word"]
        if token["mark"] == "[":
            return tuple(item for _, item in self.items("]"))
        if token["mark"] == "(":
            head, *rest = [item for _, item in self.items(")")] or [""]
            if isinstance(head, str):
                code, mode = (re.split(r":(?![^<]*>)", head, maxsplit=1) + [""])[:2]
                return Rtx(code, mode, tuple(rest))
            return (head, *rest)
        end = end_of_braces(self.text, token.start()) if token["mark"] == "{" else None
        if end is None:
            raise AuditError(f"{self.place(token.start())}: unmatched '{token[0]}'")
        self.at = end
        return unescaped(self.text[token.start() : end])


def read_file(path: Path, within: tuple[Path, ...] = ()) -> Iterator[tuple[str, Rtx]]:
    """The top-level forms, each with its FILE:LINE."""
    parser = Parser(path)
    for start, form in parser.items(""):
        if not isinstance(form, Rtx):
            raise AuditError(f"{parser.place(start)}: this is not a definition")
        if form.code != "include":
            yield parser.place(start), form
        elif path in within:
            raise AuditError(f"{parser.place(start)}: the file includes itself")
        else:
            yield from read_file(path.parent / form.text(0), (*within, path))
