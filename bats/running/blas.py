"""Holding BLAS to one thread while a batch runs, and then giving the user's setting back."""

from functools import cached_property
from threading import Lock
from typing import Any

from threadpoolctl import ThreadpoolController


class _SharedLimit:
    """The setting belongs to the whole process, so the first thread in sets it and the last one out restores it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._holders = 0
        self._limit: Any = None

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._holders:
                self._limit = self._libraries.limit(limits=1)
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._limit.restore_original_limits()


one_blas_thread = _SharedLimit()
