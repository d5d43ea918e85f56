"""Fails once a change to the source has left a mutant with nothing to replace."""
import os
import sys
from pathlib import Path

from mutants.catalogue import read_mutants


def main() -> int:
    status = 0
    for mutant in read_mutants():
        try:
            mutant.planted_in(Path(os.environ["srcdir"]))
        except (OSError, ValueError) as error:
            print(error)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
