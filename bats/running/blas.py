"""Holding BLAS to one thread while a batch runs, and then giving the user's setting back."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_LIMITING = Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting belongs to the whole process, so a second thread would mistake the first's limit for the user's."""
    if not _LIMITING.acquire(blocking=False):
        yield
        return
    try:
        with _libraries().limit(limits=1):
            yield
    finally:
        _LIMITING.release()


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
