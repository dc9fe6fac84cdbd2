"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from populator.errors import InputError


def user_path(path: str | os.PathLike[str]) -> Path:
    """Expand "~", as a shell would have. Unlike `Path.expanduser`, this allows "~$seeds.xlsx"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def check_replaceable(path: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    """Refuse to write over anything but an empty file or an earlier one of the same kind."""
    if path.is_file() and path.stat().st_size and not is_of_kind(path):
        raise InputError(f"exists and is not a {kind}. Give --out another name.", path)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a path to write to. What `path` held stays there until the new content is complete."""
    if path.exists() and not path.is_file():  # a pipe or a device
        yield path
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}")
    try:
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Open a draft of `path` as UTF-8 text."""
    with drafting(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream
