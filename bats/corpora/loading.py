"""A corpus by name, as a table."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

import pandas as pd

from bats.corpora import arts, clear, onestopenglish, rewrites, substitutions
from bats.corpora.files import read_all
from bats.corpora.registry import available
from bats.support.errors import BatsError, unknown_name

READERS: dict[str, Callable[[], pd.DataFrame]] = {
    **{name: partial(arts.texts, name) for name in arts.SIZES},
    "asset": rewrites.asset,
    "automets": rewrites.automets,
    "benchls": partial(substitutions.ranked, "benchls/BenchLS.zip", "BenchLS.txt"),
    "clear": clear.excerpts,
    "ew-sew-turk": substitutions.ew_sew_turk,
    "metaeval": rewrites.metaeval,
    "nnseval": partial(substitutions.ranked, "nnseval/NNSeval.zip", "NNSeval.txt"),
    "onestopenglish": onestopenglish.paragraphs,
    "onestopenglish-articles": onestopenglish.articles,
    "onestopenglish-sentences": onestopenglish.sentences,
    "semeval-2007": substitutions.semeval_2007,
    "simpa": rewrites.simpa,
    "simpeval": rewrites.simpeval,
    "turkcorpus": rewrites.turkcorpus,
}
TEST_ONLY = ("arts94", "arts300")
SPLITS = ("train", "test")


def load(name: str, split: str | None = None) -> pd.DataFrame:
    """A rated corpus (`text`, `score`; higher is harder) or a parallel one (`source`, `simplified`).

    Parallel corpora give the pairs that BATS keeps. `split="train"` leaves out the rows reserved for
    testing, and `split="test"` gives only those.
    """
    table = _read(name, split)
    return table[table.pop("kept")].reset_index(drop=True) if "kept" in table else table


def all_pairs(name: str, split: str | None = None) -> pd.DataFrame:
    """Every pair of a parallel corpus. The column `kept` marks those that `load` gives."""
    if available(name).kind != "parallel":
        raise BatsError(f'"{name}" is not a parallel corpus, so it has no pairs.')
    return _read(name, split)


def treebank() -> dict[str, str]:
    """MASC's Penn Treebank files, by name."""
    files = read_all("masc-treebank/*")
    return {PurePosixPath(path).name: content.decode("utf-8") for path, content in files.items()}


def _read(name: str, split: str | None) -> pd.DataFrame:
    corpus = available(name)
    if name not in READERS:
        raise BatsError(f'"{name}" is not a table of texts. Use `treebank` or `published_votes` to read it.')
    if split not in (None, *SPLITS):
        raise BatsError(unknown_name("split", str(split), SPLITS))
    table = READERS[name]()
    if split is None:
        return table
    if "split" in table:
        return table[table["split"] == split].reset_index(drop=True)
    whole = "test" if name in TEST_ONLY else "train"
    if split != whole:
        raise BatsError(f'{corpus.title} has no "{split}" split: all of it is "{whole}" data.')
    return table
