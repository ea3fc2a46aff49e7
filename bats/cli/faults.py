"""How a command ends when something goes wrong: with one line, and no traceback."""

import os
import signal
import sys
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

from typer import Exit

from bats.cli.output import say
from bats.support.errors import BatsError

MISTAKE = 2  # status 1 is kept for a text that fails --fail-above
CLOSED_PIPE = 141  # what a shell reports of any program whose reader has gone


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**values: Any) -> None:
        from bats.support.storage import inputs_protected

        try:
            with inputs_protected(), warnings.catch_warnings():
                warnings.showwarning = lambda message, *_: _say_in_one_line(message)
                command(**values)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
            raise Exit(CLOSED_PIPE) from None
        except (BatsError, OSError) as error:
            from_system = isinstance(error, OSError) and error.strerror and error.filename
            _say_in_one_line(f"{error.filename}: {error.strerror}." if from_system else error)  # type: ignore[union-attr]
            raise Exit(MISTAKE) from None

    return run


def unwind_on_termination() -> None:
    """Treat a request to terminate like Ctrl-C, so that no draft file or worker is left behind."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _say_in_one_line(message: object) -> None:
    say(f"bats: {' '.join(str(message).split())}")
