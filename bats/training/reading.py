"""Supervision from files, DataFrames and corpus names. A table's columns tell which kind it holds."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

import pandas as pd

from bats import corpora
from bats.files import read_table, read_texts
from bats.files.formats import TABLES
from bats.ranking import read_judgments
from bats.ranking.journal import is_journal
from bats.support.errors import BatsError, unknown_name
from bats.training import supervision
from bats.training.supervision import Supervision

Data = Supervision | pd.DataFrame | str | Path | Iterable[str]


@dataclass(frozen=True)
class Layout:
    """Where a table keeps what. `target` None takes a column called "score" if there is one."""

    column: str = "text"
    target: str | None = None
    higher: Literal["harder", "easier"] = "harder"
    levels: Sequence[str] | None = None
    source: str = "source"
    simplified: str = "simplified"
    group: str | None = None
    encoding: str | None = None


class _Table(Protocol):
    columns: list[str]

    def __contains__(self, column: str) -> bool: ...
    def texts(self, column: str) -> Any: ...
    def numbers(self, column: str) -> Any: ...


class _Frame:
    """A DataFrame that answers as a file's table does."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.columns = [str(name) for name in frame.columns]
        self._cells = {str(name).strip().casefold(): cells for name, cells in frame.items()}

    def __contains__(self, column: str) -> bool:
        return column.casefold() in self._cells

    def texts(self, column: str) -> Any:
        if column not in self:
            raise BatsError(unknown_name("column", column, self.columns))
        return self._cells[column.casefold()].tolist()

    numbers = texts


def read(data: Data, layout: Layout, split: Literal["train", "test"]) -> Supervision:
    """`split` is the part to take of a named corpus that reserves test data."""
    if isinstance(data, Supervision):
        return data
    if isinstance(data, pd.DataFrame):
        return _from_table(_Frame(data), "table", layout)
    if not isinstance(data, str | Path):
        return supervision.unlabelled(data)
    if isinstance(data, str) and data.partition(":")[0] in corpora.REGISTRY and not os.path.isfile(data):  # noqa: PTH113
        return _from_corpus(data, split)
    path = Path(data)
    if is_journal(path) and path.stat().st_size:
        return _from_judgments(path, layout)
    if path.suffix.lower() in TABLES or (path.is_file() and layout.target):
        known = [
            layout.column,
            layout.target or "score",
            layout.source,
            layout.simplified,
            "first",
            "second",
            "harder",
        ]
        table = read_table(path, [], optional=known, encoding=layout.encoding)
        if layout.column not in table and "harder" in table and "easier" not in table:
            return _from_judgments(path, layout)
        return _from_table(table, path.name, layout)
    records = read_texts(
        [path], lines=not path.is_dir() and path.suffix.lower() in ("", ".txt"), encoding=layout.encoding
    )
    return supervision.unlabelled((record.text for record in records), name=path.name)


def _from_table(table: _Table, name: str, layout: Layout) -> Supervision:
    groups = table.texts(layout.group) if layout.group else None
    target = layout.target or "score"
    if layout.column in table and target in table:
        cells = table.texts(target)
        scores = cells if layout.levels or supervision.is_cefr(cells) else table.numbers(target)
        return supervision.ratings(
            table.texts(layout.column),
            scores,
            higher=layout.higher,
            levels=layout.levels,
            groups=groups,
            name=name,
        )
    if layout.source in table and layout.simplified in table:
        return supervision.parallel(
            table.texts(layout.source), table.texts(layout.simplified), groups=groups, name=name
        )
    if "harder" in table and "easier" in table:
        return supervision.judgments(table.texts("harder"), table.texts("easier"), name=name)
    if layout.column in table and not layout.target:
        return supervision.unlabelled(table.texts(layout.column), name=name)
    missing = target if layout.column in table else layout.column
    raise BatsError(
        f'{name}: there is no column "{missing}" among {", ".join(table.columns)}. Name the columns of rated texts '
        "with --column and --target, or those of pairs with --source and --simplified."
    )


def _from_judgments(path: Path, layout: Layout) -> Supervision:
    made = read_judgments(path, encoding=layout.encoding)
    return supervision.judgments([each.harder for each in made], [each.easier for each in made], name=path.name)


def _from_corpus(label: str, split: str) -> Supervision:
    """A label is a corpus's name, perhaps with :train, :test, :all or (for ARTS) :judgments after it."""
    name, _, part = label.partition(":")
    if part == "judgments":
        texts, judged = corpora.load(name)["text"].to_numpy(), corpora.judgments(name)
        easier = judged["first"].where(judged["first"] != judged["harder"], judged["second"])
        return supervision.judgments(texts[judged["harder"]], texts[easier], name=label)
    if not part and split == "test" and "split" not in corpora.load(name):
        part = "all"
    table = corpora.load(name, None if part == "all" else part or split)
    layout = Layout(group="title" if "title" in table and name.startswith("onestopenglish") else None)
    return _from_table(_Frame(table), label, layout)
