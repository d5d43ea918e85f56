"""The faults that the files of faults/ list."""
import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Mutant:
    """Replaces the one occurrence of `old` in `file` by `new`."""

    fault: str
    file: str
    old: str
    new: str
    # A unit test, a script of testsuite or a file of isaopt.dg, to try before the others.
    test: str = ""
    # "power" or "z", where only one family's code is affected.
    family: str = ""

    def planted_in(self, source_folder: Path) -> str:
        """The file's text with the fault in it."""
        # The scratch build does not know what includes a header.
        if self.file.endswith(".h"):
            raise ValueError(f"{self.file}: a fault cannot be planted in a header")
        text = (source_folder / self.file).read_text()
        if text.count(self.old) != 1:
            raise ValueError(
                f"{self.file}: the old text of the mutant '{self.fault}' occurs "
                f"{text.count(self.old)} times, not once; update testsuite/mutants/faults"
            )
        return text.replace(self.old, self.new)


def read_mutants() -> list[Mutant]:
    lists = sorted(Path(__file__).with_name("faults").glob("*.toml"))
    return [
        Mutant(**entry) for each in lists for entry in tomllib.loads(each.read_text())["mutant"]
    ]
