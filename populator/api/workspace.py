"""A new workspace: example tasks, editable patterns, notebooks and a place for the cache."""

from pathlib import Path

from populator.files import drafting, user_path
from populator.resources import shipped
from populator.tables import FilePath

_COPIED = ("seeds", "patterns", "notebooks")
_NOT_COPIED = ("runs", "cache", "__pycache__")


def init(folder: FilePath) -> list[Path]:
    """Make a workspace and return the files written. A file that is already there is left as it is."""
    folder, written = user_path(folder), []
    for name in (*_COPIED, "cache"):
        Path(folder, name).mkdir(parents=True, exist_ok=True)
    for name in _COPIED:
        for source in sorted(shipped(name).rglob("*")):
            relative = source.relative_to(shipped(name))
            target = Path(folder, name, relative)
            is_by_product = any(part.startswith(".") or part in _NOT_COPIED for part in relative.parts)
            if source.is_file() and not is_by_product and not target.exists():
                with drafting(target) as draft:  # half a file would be left as it is the next time
                    draft.write_bytes(source.read_bytes())
                written.append(target)
    return written
