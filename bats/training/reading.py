"""Supervision from files, DataFrames and corpus names. A table's columns tell which kind it holds."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, cast

import numpy as np
import pandas as pd

from bats import corpora
from bats.files import read_table, read_texts
from bats.files.formats import TABLES
from bats.ranking import read_judgments
from bats.ranking.journal import is_journal
from bats.ranking.reading import COLUMNS as JUDGMENT_COLUMNS
from bats.running.options import Options, Setup
from bats.support.errors import BatsError, unknown_name
from bats.support.markup import Markup
from bats.text import plain_text, read_prose
from bats.training import supervision
from bats.training.supervision import Supervision

Data: TypeAlias = Supervision | pd.DataFrame | str | Path | Iterable[str]
Split = Literal["train", "test"]


class Layout(TypedDict, total=False):
    """Where a table keeps what."""

    column: str  # of texts; "text" by default
    target: str | None  # of ratings; "score" by default, if there is one
    higher: Literal["harder", "easier"]  # what a higher rating means; "harder" by default
    levels: Sequence[str] | None  # for ratings that are ordered levels, easiest first
    source: str  # the two columns of pairs; by default "source" and "simplified"
    simplified: str
    group: str | None  # a column whose values each stay in one fold
    encoding: str | None


_USUAL: Layout = {
    "column": "text",
    "target": None,
    "higher": "harder",
    "levels": None,
    "source": "source",
    "simplified": "simplified",
    "group": None,
    "encoding": None,
}


class DataOptions(Options, Layout):
    """The options of every function that takes labelled data."""


def read_all(data: Iterable[Data], options: DataOptions, split: Split) -> tuple[list[Supervision], Setup]:
    """Each source without its wordless rows. `split` is the part to take of a corpus that reserves test data."""
    given = {name: value for name, value in options.items() if name in Layout.__annotations__ and value is not None}
    setup = Setup(cast(Options, {name: value for name, value in options.items() if name not in Layout.__annotations__}))
    layout = cast(Layout, _USUAL | given)
    markup = setup.options.get("markup", "plain")
    return [_with_words(_read(each, layout, split, markup), markup) for each in data], setup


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


def _read(data: Data, layout: Layout, split: Split, markup: Markup) -> Supervision:
    if isinstance(data, Supervision):
        return data
    if isinstance(data, pd.DataFrame):
        return _from_table(_Frame(data), "table", layout)
    if not isinstance(data, str | Path):
        return _from_texts(data)
    if isinstance(data, str) and data.partition(":")[0] in corpora.REGISTRY and not Path(data).is_file():
        return _from_corpus(data, split)
    path = Path(data)
    if is_journal(path) and path.stat().st_size:
        return _from_judgments(path, layout)
    if path.suffix.lower() in TABLES or (path.is_file() and layout["target"]):
        known = [
            layout["column"],
            layout["target"] or "score",
            layout["source"],
            layout["simplified"],
            *JUDGMENT_COLUMNS,
        ]
        table = read_table(path, [], optional=known, encoding=layout["encoding"])
        if layout["column"] not in table and "harder" in table and "easier" not in table:
            return _from_judgments(path, layout)
        return _from_table(table, path.name, layout)
    records = read_texts(
        [path], lines=not path.is_dir() and path.suffix.lower() in ("", ".txt"), encoding=layout["encoding"]
    )
    texts = (plain_text(each.text or "", each.markup) if markup == "plain" else each.text for each in records)
    return supervision.unlabelled(texts, name=path.name)


def _from_texts(data: Any) -> Supervision:
    if not isinstance(data, Iterable):
        raise BatsError(f"The data cannot be a {type(data).__name__}. Options such as model= are given by name.")
    texts = list(data)
    if texts and not any(isinstance(text, str) for text in texts):
        raise BatsError("A list must hold texts. To join texts and ratings, use bats.training.ratings(texts, scores).")
    return supervision.unlabelled(texts)


def _from_table(table: _Table, name: str, layout: Layout) -> Supervision:
    groups = table.texts(layout["group"]) if layout["group"] else None
    target = layout["target"] or "score"
    if layout["column"] in table and target in table:
        cells = table.texts(target)
        try:
            scores = cells if layout["levels"] or supervision.is_cefr(cells) else table.numbers(target)
        except BatsError as error:
            raise BatsError(f"{error} If the ratings are ordered levels, list them with --levels.") from error
        return supervision.ratings(
            table.texts(layout["column"]),
            scores,
            higher=layout["higher"],
            levels=layout["levels"],
            groups=groups,
            name=name,
        )
    if layout["source"] in table and layout["simplified"] in table:
        return supervision.parallel(
            table.texts(layout["source"]), table.texts(layout["simplified"]), groups=groups, name=name
        )
    if "harder" in table and "easier" in table:
        return supervision.judgments(table.texts("harder"), table.texts("easier"), name=name)
    if layout["column"] in table and not layout["target"]:
        return supervision.unlabelled(table.texts(layout["column"]), name=name)
    missing = target if layout["column"] in table else layout["column"]
    raise BatsError(
        f'{name}: there is no column "{missing}" among {", ".join(table.columns)}. Name the columns of rated texts '
        "with --column and --target, or those of pairs with --source and --simplified."
    )


def _from_judgments(path: Path, layout: Layout) -> Supervision:
    made = read_judgments(path, encoding=layout["encoding"])
    return supervision.judgments([each.harder for each in made], [each.easier for each in made], name=path.name)


def _from_corpus(label: str, split: str) -> Supervision:
    """A label is a corpus's name, perhaps with :train, :test, :all or (for ARTS) :judgments after it."""
    name, _, part = label.partition(":")
    if part == "judgments":
        texts, judged = corpora.load(name)["text"].to_numpy(), corpora.judgments(name)
        return supervision.judgments(texts[judged["harder"]], texts[judged["easier"]], name=label)
    whole = corpora.load(name)
    if not part and split == "test" and "split" not in whole:
        part = "all"
    table = whole if part == "all" else corpora.load(name, part or split)
    if not part and len(table) < len(whole):
        label = f"{name}:{split}"
    by_article: Layout = {"group": "title"} if "title" in table and name.startswith("onestopenglish") else {}
    return _from_table(_Frame(table), label, _USUAL | by_article)


def _with_words(source: Supervision, markup: Markup) -> Supervision:
    wordless = {text for text in set(source.texts.ravel()) if not read_prose(text, markup).sentences}
    return source.without(np.array([not wordless.isdisjoint(row) for row in source.texts], bool), "which have no words")
