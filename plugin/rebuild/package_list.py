"""What to rebuild: a package as the command line names it, or a list of them in a file."""
import re
from dataclasses import dataclass, replace
from pathlib import Path

SETTINGS = ("profiles", "depends", "environment", "build", "test")
MAX_LIST_BYTES = 1 << 20


@dataclass(frozen=True)
class Package:
    name: str
    tree: Path | None = None
    lto: bool = False
    profiles: str = ""
    depends: str = ""
    # These three are lines of shell.
    environment: str = ""
    build: str = ""
    test: str = ""

    @property
    def label(self) -> str:
        return self.name + "+lto" * self.lto


def package_named(text: str, base: Path = Path()) -> Package:
    lto = text.lower().endswith("+lto")
    name = text[:-4] if lto else text
    if "/" not in name and re.fullmatch(r"[a-z0-9][a-z0-9+.-]+", name.lower()):
        return Package(name.lower(), None, lto)
    if "/" in name and (base / name / "debian/rules").exists():
        tree = (base / name).resolve()
        return Package(tree.name, tree, lto)
    raise ValueError(f"'{text}' is no source package's name, nor its unpacked tree")


def with_setting(package: Package, key: str, value: str) -> Package:
    if key not in SETTINGS:
        raise ValueError(f"'{key}' is no setting; use one of {', '.join(SETTINGS)}")
    if not value:
        raise ValueError(f"'{key}' has no value")
    return replace(package, **{key: f"{getattr(package, key)}\n{value}".lstrip()})


def read_list(path: Path) -> list[Package]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(MAX_LIST_BYTES + 1)
    if len(text) > MAX_LIST_BYTES:
        raise ValueError(f"{path}: a list may hold at most 1 MiB")
    packages: list[Package] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        try:
            if setting := re.fullmatch(r"(\w+)\s*:\s*(.*)", line):
                if not packages:
                    raise ValueError("a setting must follow its package's name")
                packages[-1] = with_setting(packages[-1], setting[1].lower(), setting[2])
            else:
                packages.append(package_named(re.sub(r"\s+#.*", "", line), path.parent))
        except ValueError as error:
            raise ValueError(f"{path}:{number}: {error}") from None
    if not packages:
        raise ValueError(f"{path}: the list names no package")
    return packages
