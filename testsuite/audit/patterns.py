"""Expands a machine description's iterators, attributes and substs into plain patterns."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from audit.reader import AuditError, Item, Rtx, children, digest_of, parts, read_file, spelling

# For each kind of definition, which of its items is the condition, the template, the new insns
# and the C code that prepares them.
LAYOUTS: dict[str, dict[str, int]] = {
    "define_insn": {"match": 1, "condition": 2, "template": 3},
    "define_insn_and_split": {"match": 1, "condition": 2, "template": 3, "result": 5, "code": 6},
    "define_insn_and_rewrite": {"match": 1, "condition": 2, "template": 3, "code": 5},
    "define_expand": {"result": 1, "condition": 2, "code": 3},
    "define_split": {"match": 0, "condition": 1, "result": 2, "code": 3},
    "define_peephole": {"match": 0, "condition": 1, "template": 2},
    "define_peephole2": {"match": 0, "condition": 1, "result": 2, "code": 3},
}
ATTRIBUTE = re.compile(r"<(?:(\w+):)?(\w+)>")


@dataclass(frozen=True)
class Pattern:
    kind: str
    name: str  # As written, iterators and all, so that one verdict serves each expansion.
    instance: str  # As expanded.
    place: str
    digest: str  # Of all that was written but the scheduling attributes.
    match: tuple[Item, ...]
    condition: str
    template: str
    result: tuple[Item, ...]
    code: str


def rewritten(item: Item, text: Callable[[str], str], word: Callable[[str], str]) -> Item:
    if isinstance(item, str):
        return word(text(item))
    items = tuple(rewritten(each, text, word) for each in children(item))
    if isinstance(item, Rtx):
        return Rtx(word(text(item.code)), word(text(item.mode)), items)
    return items


def substituted(subst: Rtx, elements: tuple[Item, ...]) -> tuple[Item, ...]:
    """What a define_subst makes of a pattern. Its operands stand for whole expressions."""
    bound: dict[str, Item] = {}

    def bind(shape: Item, item: Item) -> None:
        if isinstance(shape, Rtx) and shape.code == "match_operand":
            bound[shape.text(0)] = item
        else:
            for pair in zip(children(shape), children(item)):
                bind(*pair)

    def fill(item: Item) -> Item:
        if isinstance(item, Rtx) and item.code == "match_dup":
            return bound.get(item.text(0), item)
        if isinstance(item, Rtx):
            return Rtx(item.code, item.mode, tuple(map(fill, item.items)))
        return item if isinstance(item, str) else tuple(map(fill, item))

    bind(subst.vector(1), elements)
    return tuple(map(fill, subst.vector(3)))


class Description:
    def __init__(self, path: Path) -> None:
        self.iterators: dict[str, list[str]] = {}
        self.attributes: dict[str, dict[str, str]] = defaultdict(dict)
        self.subst_of: dict[str, str] = {}
        self.substs: dict[str, Rtx] = {}
        self.constants: dict[str, str] = {}
        self.patterns: list[Pattern] = []
        for place, form in read_file(path):
            if form.code in LAYOUTS:
                self.patterns += self.expanded(place, form)
            else:
                self.declare(form)

    def declare(self, form: Rtx) -> None:
        name = form.text(0)
        if form.code.endswith("_iterator"):
            values = [getattr(each, "code", each) for each in form.vector(1)]
            self.iterators[name] = [
                each for value in map(str, values) for each in self.iterators.get(value, [value])
            ]
        elif form.code in ("define_mode_attr", "define_code_attr", "define_int_attr"):
            for each in form.vector(1):
                key, value = (each.code, each.text(0)) if isinstance(each, Rtx) else (each, "")
                self.attributes[name][str(key)] = value
        elif form.code == "define_subst_attr":
            self.subst_of[name] = form.text(1)
            self.attributes[name] = {"without": form.text(2), "with": form.text(3)}
        elif form.code == "define_subst":
            self.substs[name] = form
        elif form.code == "define_constants":
            self.constants |= {
                each.code: each.text(0) for each in form.vector(0) if isinstance(each, Rtx)
            }

    def choices(self, form: Rtx) -> Iterator[dict[str, str]]:
        words = {
            word
            for part in parts(form)
            for word in (part.code, part.mode, *part.items)
            if isinstance(word, str)
        }
        options: dict[str, list[str]] = {}
        for word in sorted(words):
            for iterator, attribute in [(word, ""), *ATTRIBUTE.findall(word)]:
                if iterator in self.iterators:
                    options[iterator] = self.iterators[iterator]
                if attribute in self.subst_of:
                    options[self.subst_of[attribute]] = ["without", "with"]
        for values in itertools.product(*options.values()):
            yield dict(zip(options, values))

    def attribute(self, use: re.Match[str], choice: dict[str, str]) -> str:
        name = use[2]
        iterator = use[1] or self.subst_of.get(name)
        for key, value in choice.items():
            if iterator and key != iterator:
                continue
            is_mode = value.isupper() and "_" not in value
            if name.lower() == ("mode" if is_mode else "code") and key not in self.substs:
                return value.upper() if name.isupper() else value.lower()
            if value in self.attributes.get(name, ()):
                return self.attributes[name][value]
        return use[0]

    def instance(self, form: Rtx, choice: dict[str, str]) -> tuple[Item, ...]:
        def text(string: str) -> str:
            if "<" not in string:
                return string
            once = ATTRIBUTE.sub(lambda use: self.attribute(use, choice), string)
            return ATTRIBUTE.sub(lambda use: self.attribute(use, choice), once)

        items = [rewritten(item, text, lambda word: choice.get(word, word)) for item in form.items]
        for name, subst in self.substs.items():
            if choice.get(name) == "with" and isinstance(items[1], tuple):
                items[1] = substituted(subst, items[1])
        return tuple(items)

    def expanded(self, place: str, whole: Rtx) -> Iterator[Pattern]:
        layout = LAYOUTS[whole.code]
        form = Rtx(whole.code, "", whole.items[: max(layout.values()) + 1])
        first = min(layout.values())
        if len(form.items) <= first or not isinstance(form.items[first], tuple):
            raise AuditError(f"{place}: {form.code} has no pattern")
        digest = digest_of(spelling(form.items[first:]))
        name = form.text(0).lstrip("*@") or f"{form.code.removeprefix('define_')}-{digest}"
        for choice in self.choices(form):
            one = Rtx(form.code, "", self.instance(form, choice))
            absent = len(one.items)
            yield Pattern(
                kind=form.code,
                name=name,
                instance=one.text(0).lstrip("*@"),
                place=place,
                digest=digest,
                match=one.vector(layout.get("match", absent)),
                condition=one.text(layout["condition"]),
                template=one.text(layout.get("template", absent)),
                result=one.vector(layout.get("result", absent)),
                code=one.text(layout.get("code", absent)),
            )
