"""Runs a command under a limit on CPU time, which does not depend on the machine's load.

A command that meets the limit ends by SIGKILL.
"""
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Only a program that sleeps for ever meets the limit on elapsed time.
ELAPSED_SECONDS = 900


@dataclass(frozen=True)
class Finished:
    status: int
    output: str
    errors: str


def run_limited(command: list[str], folder: Path, cpu_seconds: int) -> Finished:
    try:
        done = subprocess.run(
            ["prlimit", "--core=0", f"--cpu={cpu_seconds}", *command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=ELAPSED_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Finished(-signal.SIGKILL, "", "")
    return Finished(done.returncode, done.stdout, done.stderr)
