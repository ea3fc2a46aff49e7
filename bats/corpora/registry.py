"""What is known about each corpus, and the audiences and domains of BATS, section 4.1."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bats.support.errors import BatsError, unknown_name


@dataclass(frozen=True)
class Corpus:
    name: str
    title: str
    kind: Literal["rated", "parallel", "treebank", "votes"]
    folder: str
    licence: str
    citation: str
    homepage: str
    domain: str
    audiences: Sequence[str] = ()
    caveat: str = ""
    available: bool = True
    published_texts: int | None = None  # Table 2 of BATS, which counts two texts a pair


@dataclass(frozen=True)
class Group:
    """The corpora that the paper merges for one audience or domain."""

    kind: Literal["audience", "domain"]
    members: tuple[str, ...]

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.members if name in REGISTRY and REGISTRY[name].available)

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(name for name in self.members if name not in self.present)


REGISTRY = {
    name: Corpus(**{"name": name, "folder": name, **entry})
    for name, entry in tomllib.loads(Path(__file__).with_name("registry.toml").read_text("utf-8")).items()
}

GROUPS = {
    "children": Group("audience", ("britannica", "turkcorpus")),
    "language learners": Group("audience", ("nnseval", "onestopenglish", "simpa", "turkcorpus")),
    "news": Group("domain", ("hutssf", "onestopenglish")),
    # The paper names Wiki-Manual here, and nowhere among its corpora.
    "encyclopedia": Group(
        "domain",
        (
            "britannica",
            "ew-sew-turk",
            "metaeval",
            "nnseval",
            "questeval",
            "simpeval",
            "turkcorpus",
            "wiki-manual",
        ),
    ),
}


def available(name: str) -> Corpus:
    """The entry of a corpus whose files can be had."""
    if name not in REGISTRY:
        raise BatsError(unknown_name("corpus", name, REGISTRY))
    corpus = REGISTRY[name]
    if not corpus.available:
        raise BatsError(
            f"{corpus.title} has no checked copy to download. If you have it (see {corpus.homepage}), "
            'a file of pairs with the columns "source" and "simplified" can stand in.'
        )
    return corpus
