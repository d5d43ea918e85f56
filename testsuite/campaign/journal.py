"""What a campaign has found so far with one build of the plugin, so that it can resume."""
import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Entry:
    name: str
    verdict: str
    units: int
    firings: dict[str, int]
    note: str
    # Those of the units that are wrong without the plugin too.
    set_aside: int


class Journal:
    """One line of JSON for each finished case. Shards may append to the same file."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self.path = path

    def entries(self) -> dict[str, Entry]:
        found = {}
        for line in self.path.read_text().splitlines():
            try:
                entry = Entry(**json.loads(line))
            except json.JSONDecodeError:
                continue  # An interrupted run cut this line off, so its case runs again.
            found[entry.name] = entry
        return found

    def append(self, entry: Entry) -> None:
        with self.path.open("a") as file:
            file.write(json.dumps(asdict(entry)) + "\n")
