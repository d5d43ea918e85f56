"""Fails once a change to the source has left a mutant with nothing to replace, or no test."""
import os
import sys
from pathlib import Path

from mutants.catalogue import Mutant, read_mutants


def check_test(mutant: Mutant, suite: Path) -> None:
    places = (mutant.test, f"isaopt.dg/{mutant.test}", f"unit/{mutant.test}.c")
    if mutant.test and not any(any(suite.glob(place)) for place in places):
        raise ValueError(f"the mutant '{mutant.fault}' names no test: {mutant.test}")


def main() -> int:
    status, source = 0, Path(os.environ["srcdir"])
    for mutant in read_mutants():
        try:
            mutant.planted_in(source)
            check_test(mutant, source / "testsuite")
        except (OSError, ValueError) as error:
            print(error)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
