"""Asking LanguageTool, on this machine or at an address that the user gives."""

from functools import cache
from itertools import accumulate, groupby
from typing import Any

import numpy as np

from bats.measuring.batch import Batch
from bats.support.errors import BatsError, import_extra


class NotMeasured(BatsError):
    """A measure needs a resource that the user has not turned on."""


def find_errors(batch: Batch) -> np.ndarray:
    """The sentence, start and end of each error, as rows."""
    server = batch.resources.grammar
    if not server:
        raise NotMeasured(
            'grammar checking is off. Turn it on with --grammar local or --grammar URL (grammar="local" in Python)'
        )
    errors = import_extra("language_tool_python.exceptions", "grammar")
    found = []
    try:
        for _, group in groupby(range(len(batch.sentences)), batch.paragraph_of_sentence.__getitem__):
            numbers = list(group)
            sentences = [batch.sentences[number] for number in numbers]
            starts = np.array([0, *accumulate(len(sentence) + 1 for sentence in sentences)])
            for match in _checker(server).check(" ".join(sentences)):
                nth = int(starts.searchsorted(match.offset, side="right")) - 1
                start = min(match.offset - starts[nth], len(sentences[nth]) - 1)
                found.append((numbers[nth], start, min(start + match.error_length, len(sentences[nth]))))
    except (errors.LanguageToolError, OSError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        raise BatsError(f"LanguageTool ({server}) cannot be used: {cause}") from error
    return np.array(sorted(found), dtype=int).reshape(-1, 3)


@cache
def _checker(server: str) -> Any:
    tool = import_extra("language_tool_python", "grammar")
    return tool.LanguageTool("en-US", remote_server=None if server == "local" else server)
