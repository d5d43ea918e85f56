"""`make mutants` runs this in the build folder. An argument chooses mutants by file or fault."""
import re
import sys
import tempfile
from pathlib import Path

from mutants.catalogue import Mutant, read_mutants
from mutants.nets import Net, nets_for
from mutants.scratch import Scratch


def hunt(scratch: Scratch, mutant: Mutant, successful: set[Net]) -> str | None:
    with scratch.planted(mutant):
        for net in nets_for(mutant):
            catcher = net.catch(scratch)
            if catcher:
                successful.add(net)
                return catcher
    return None


def main() -> int:
    choice = sys.argv[1] if len(sys.argv) > 1 else ""
    mutants = [each for each in read_mutants() if re.search(choice, f"{each.file} {each.fault}")]
    successful: set[Net] = set()
    caught = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder))
        for mutant in mutants:
            mutant.planted_in(scratch.source)
        print("| File | Fault | Caught by |\n| --- | --- | --- |")
        for mutant in mutants:
            catcher = hunt(scratch, mutant, successful)
            caught += catcher is not None
            file = mutant.file.removeprefix("plugin/")
            print(f"| `{file}` | {mutant.fault} | {catcher or 'NOTHING'} |", flush=True)
        for net in successful:
            if net.catch(scratch):
                raise SystemExit(f"mutants: {net} fails with no fault planted")
    print(f"{caught} of {len(mutants)} faults caught")
    return 0 if mutants and caught == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
