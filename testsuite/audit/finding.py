"""One thing that needs a verdict. Its place is no part of it, since lines move between releases."""

from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Finding:
    subject: str  # A pattern's or a function's name.
    what: str
    place: str = field(compare=False)
