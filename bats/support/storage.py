"""The cache folder, and files that appear whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import platformdirs

T = TypeVar("T")


def cache_folder() -> Path:
    """Where downloads and derived files live: `BATS_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("BATS_CACHE") or platformdirs.user_cache_dir("bats"))


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a draft beside `path` to write to. It replaces `path` only if the block ends well."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{target.stem}.{uuid.uuid4().hex[:8]}.part{target.suffix}")
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def cached(name: str, read: Callable[[Path], T], write: Callable[[Path], None]) -> T:
    """Read the cache entry `name`, first writing it if it is missing or damaged.

    `read` must raise on a damaged entry. Runs that race each write a whole entry, so none sees half of one.
    """
    path = cache_folder() / name
    try:
        return read(path)
    except Exception:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as draft:
            write(draft)
        return read(path)
