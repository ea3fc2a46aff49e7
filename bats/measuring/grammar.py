"""Asking LanguageTool, on this machine or at an address that the user gives."""

import re
from functools import cache
from itertools import accumulate, groupby
from threading import Lock
from typing import Any

import numpy as np

from bats.measuring.batch import Batch
from bats.support.errors import BatsError, import_extra
from bats.support.storage import cache_folder

_ASKING = Lock()  # the client corrects offsets with state that all threads share


class NotMeasured(BatsError):
    """A measure needs a resource that the user has not turned on."""


def find_errors(batch: Batch) -> np.ndarray:
    """The sentence, start and end of each error, as rows."""
    server = batch.resources.grammar
    if not server:
        raise NotMeasured(
            'grammar checking is off. Turn it on with --grammar local or --grammar URL (grammar="local" in Python)'
        )
    found = []
    for _, group in groupby(range(len(batch.sentences)), batch.paragraph_of_sentence.__getitem__):
        numbers = list(group)
        sentences = [batch.sentences[number] for number in numbers]
        starts = np.array([0, *accumulate(len(sentence) + 1 for sentence in sentences)])
        for offset, length in _check(server, " ".join(sentences)):
            nth = int(starts.searchsorted(offset, side="right")) - 1
            start = min(offset - starts[nth], len(sentences[nth]) - 1)
            found.append((numbers[nth], start, min(start + length, len(sentences[nth]))))
    return np.array(sorted(found), dtype=int).reshape(-1, 3)


def _check(server: str, text: str) -> list[tuple[int, int]]:
    """The offset and length of each error, in characters."""
    client = import_extra("language_tool_python", "grammar")
    try:
        with _ASKING:
            matches = _checker(client, server).check(text)
    except (Exception, SystemExit) as error:  # an old Java or another kind of server raises almost anything
        raise BatsError(_trouble(server, error)) from error
    # Java counts an emoji as two. The client corrects the offset for that, but not the length.
    return [(match.offset, _characters(text, match.offset, match.error_length)) for match in matches]


def _characters(text: str, start: int, utf16_units: int) -> int:
    return len(text[start : start + utf16_units].encode("utf-16-le")[: 2 * utf16_units].decode("utf-16-le", "ignore"))


@cache
def _checker(client: Any, server: str) -> Any:
    if server != "local":
        return client.LanguageTool("en-US", remote_server=_root(server))
    from filelock import FileLock

    with FileLock(cache_folder() / "languagetool.lock"):  # the first start downloads it, which workers must not all do
        return client.LanguageTool("en-US")


def _root(address: str) -> str:
    """The form that the client needs: it adds "v2/", and would drop a path that does not end in a slash."""
    address = re.sub(r"(/v2(/check)?)?/*$", "", address.strip()) + "/"
    return address if "://" in address else f"http://{address}"


def _trouble(server: str, error: BaseException) -> str:
    cause = str(error).partition("\n")[0][:200]
    if server == "local":
        return f"LanguageTool cannot run on this machine ({cause}). Mend that, or name a server with --grammar URL."
    cause = "no connection" if "ConnectionPool" in cause else cause
    return re.sub(  # without any password
        r"(?<=://)[^/\s]*@", "", f"LanguageTool does not answer at {_root(server)} ({cause}). Check the address."
    )
