"""Stored records of version 1, as a release wrote them, for tests that need no compiler."""
import json
from typing import Any

MARKUP = '</pre><script>document.title = "run"</script><img src=x> &amp; $ %s é'


def edit(rewrite: str, line: int, before: list[str], after: list[str], **more: str) -> Any:
    place = {"number": 1, "file": "../src/a.c", "line": line, "source": f"text of line {line}"}
    return {"rewrite": rewrite, **place, "before": before, "after": after, **more}


def function(name: str, file: str, edits: list[Any], refusals: list[Any]) -> Any:
    return {"name": name, "id": "0", "file": file, "line": 1, "edits": edits, "refusals": refusals}


def unit(source: str, *functions: Any) -> str:
    head = {"format": "isaopt-report", "version": 1, "isaopt": "0.1.0", "compiler": "12.2.0"}
    place = {"isa": "power", "directory": "/project/build", "source": source}
    return json.dumps({**head, **place, "functions": functions}, indent=1) + "\n"


IDLE = edit("extend.idle-mask", 7, ["r7=zxn(r7#0)", "r8=r7  (copy)"], [])
FUSED = edit("rotate.fuse", 9, ["srdi 3,3,8", "clrldi 3,3,56", "mr 4,3"], ["rldicl 4,3,56,56"])
REFUSED = edit("rotate.fuse", 11, ["mr 3,4"], [], reason="r3 differs")
MARKED_UP = edit("extend.idle-mask", 2, [MARKUP], [], source=MARKUP)

FIRST = unit(
    "../src/a.c",
    function("busy", "../src/a.c", [IDLE, IDLE, FUSED], [REFUSED]),
    function("untouched", "../src/a.c", [], []),
)
SECOND = unit(
    "/project/src/b.c",
    function("busy", "/project/src/./a.c", [IDLE], []),
    function(MARKUP, "/project/src/<b>.c", [MARKED_UP], []),
)
