"""Parses and measures on disk, under keys that change with whatever they depend on."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from bats.parsing import load_parser, parser_name
from bats.support.storage import cached

T = TypeVar("T")

# The stages whose code decides what a parse or a measure comes to.
_STAGES = ("text", "parsing", "lexicons", "measuring", "formulas")


def stored(kind: str, key: Any, read: Callable[[Path], T], write: Callable[[Path], None]) -> T:
    digest = hashlib.sha256(ascii((_code_digest(), key)).encode()).hexdigest()[:32]
    return cached(f"{kind}/{digest}.npz", read, write)


@cache
def pipeline_digest(pipeline: str | None) -> str:
    """A user's pipeline may be retrained without a change of name, so its weights are the key."""
    if pipeline is None:
        return parser_name()
    return hashlib.sha256(load_parser(pipeline).nlp.to_bytes(exclude=["vocab"])).hexdigest()


@cache
def _code_digest() -> str:
    package = Path(__file__).parents[1]
    code = (path.read_bytes() for stage in _STAGES for path in sorted((package / stage).rglob("*.py")))
    return hashlib.sha256(b"".join(code)).hexdigest() + version("spacy") + version("PassivePy")
