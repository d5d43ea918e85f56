"""What the programs read. Each is the same on every run."""
import json
import math
import random
import struct
from collections.abc import Iterator
from typing import Any

from harness.sources import debian_source


def nothing() -> bytes:
    return b""


def c_text() -> bytes:
    """About 600 kB."""
    root = debian_source("lz4")
    files = [path for folder in ("lib", "programs") for path in sorted(root.glob(f"{folder}/*.c"))]
    return b"".join(path.read_bytes() for path in files)


def json_text() -> bytes:
    def records() -> Iterator[dict[str, Any]]:
        for number, line in enumerate(c_text().decode().splitlines()[:2500]):
            yield {"line": number, "text": line, "words": line.split(), "blank": not line.strip()}

    return json.dumps(list(records())).encode()


def yaml_text() -> bytes:
    lines = c_text().decode().splitlines()[:1200]
    items = (f"- line: {n}\n  text: {json.dumps(line)}\n" for n, line in enumerate(lines))
    return "".join(items).encode()


def xml_text() -> bytes:
    return (debian_source("tinyxml2") / "resources/dream.xml").read_bytes()


def picture() -> bytes:
    """A PPM of shaded waves with some grain."""
    grain, side = random.Random(1), 256
    values = (
        int(120 + 100 * math.sin(x / (9 + 7 * channel)) * math.cos(y / 23) + 12 * grain.random())
        for y in range(side)
        for x in range(side)
        for channel in range(3)
    )
    return f"P6 {side} {side} 255\n".encode() + bytes(values)


def sound() -> bytes:
    """Six seconds of a wavering tone over noise, as 8 kHz 16-bit samples in Sun's format."""
    noise, rate = random.Random(1), 8000
    samples = [
        int(6000 * math.sin(n / 5 + 40 * math.sin(n / 900)) * math.sin(n / 1300))
        + noise.randrange(-500, 500)
        for n in range(6 * rate)
    ]
    return struct.pack(f">4s5I{len(samples)}h", b".snd", 24, 2 * len(samples), 3, rate, 1, *samples)
