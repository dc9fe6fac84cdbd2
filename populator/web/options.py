"""What the person who starts the workbench decides. Nothing here can be changed from a browser."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    token: str | None = None
    """What a browser must present. Without one, only addresses of this machine are answered."""
    gold: Path | None = None
    models: tuple[Path, ...] = ()
    search: str | None = None
    counts: str | None = None
    allow_private: bool = False
    query_seconds: float = 10
