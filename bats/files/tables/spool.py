"""A list that waits on disk."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

BYTES_IN_MEMORY = 1 << 20


class Spool:
    """Holds batches of rows in a nameless file, so that memory stays flat. Iterate to get them back."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        self._starts: list[int] = []
        weakref.finalize(self, _discard, self._file)

    def append(self, batch: Any) -> None:
        self._starts.append(self._file.seek(0, os.SEEK_END))
        pickle.dump(batch, self._file)

    def __iter__(self) -> Iterator[Any]:
        for start in self._starts:
            self._file.seek(start)
            yield pickle.load(self._file)


def _discard(file: Any) -> None:
    with suppress(OSError):  # on a full disk, closing fails too
        file.close()
