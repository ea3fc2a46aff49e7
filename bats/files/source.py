"""The texts in files, folders and standard input, as one stream of records."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from bats.files.cells import Row, distinct, unique_names
from bats.files.decoding import InputFile
from bats.files.documents.word import read_paragraphs
from bats.files.formats import DOCUMENTS, OTHER_DOCUMENTS, TABLES, read_sheets, refuse_unread
from bats.files.sheet import Sheet, Wanted, cell_text, fold
from bats.support.errors import BatsError
from bats.support.markup import Markup


class Record(NamedTuple):
    """A text (None for an empty cell), the values of its row, and where it is: `reviews.csv, row 12`."""

    text: str | None
    markup: Markup
    values: tuple[Any, ...]
    place: str


@dataclass(frozen=True)
class Source:
    """Iterate for the records, whose values line up with `columns`. Each pass reads the files afresh."""

    columns: list[str]
    paths: list[Path]
    total: int | None
    _records: Callable[[], Iterator[Record]]

    def __iter__(self) -> Iterator[Record]:
        return self._records()

    @classmethod
    def of(cls, texts: Sequence[str], markup: Markup | None = None) -> "Source":
        records = [Record(text, markup or "plain", (text,), f"text {n}") for n, text in enumerate(texts, 1)]
        return cls(["text"], [], len(records), records.__iter__)


@dataclass(frozen=True)
class _Part:
    """A document or a sheet. Its `origin` (file, sheet or line) comes before its own columns."""

    origin: list[str]
    columns: list[str]
    total: int
    markup: Markup
    rows: Callable[[], Iterator[tuple[str | None, Row, str]]]


def read_texts(
    sources: Sequence[str | Path],
    *,
    column: str | None = None,
    markup: Markup | None = None,
    encoding: str | None = None,
    lines: bool = False,
) -> Source:
    """Open files, folders and "-". Text files are checked to their end now, so a broken row costs no work."""
    files = [InputFile(path, encoding) for source in sources for path in _expand(source)]
    # With nothing else that `column` could refer to, a plain file is a table, such as Excel's "Unicode Text".
    plain_is_table = column is not None and not any(file.suffix in TABLES for file in files)
    wanted = Wanted(["text"], assumed=True) if column is None else Wanted([column])
    parts = []
    for file in files:
        refuse_unread(file)
        is_plain = file.suffix == ".txt" or file.suffix not in DOCUMENTS
        if file.suffix in TABLES or (column is not None and is_plain and (plain_is_table or not file.path)):
            origin = {"file": file.name} if len(files) > 1 else {}
            parts += [_table(sheet, origin, column, markup) for sheet in read_sheets(file, wanted)]
        else:
            parts.append(_document(file, markup, lines))
    columns, positions = _merge_columns(parts)

    def records() -> Iterator[Record]:
        for part, targets in zip(parts, positions, strict=True):
            for text, row, place in part.rows():
                values = [None] * len(columns)
                for target, value in zip(targets, row, strict=True):
                    values[target] = value
                yield Record(text, part.markup, tuple(values), place)

    paths = [file.path for file in files if file.path]
    return Source(columns, paths, sum(part.total for part in parts), records)


def _expand(source: str | Path) -> list[str | Path]:
    if str(source) == "-" or not os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a long name)
        return [source]

    def fail(error: OSError) -> NoReturn:
        raise BatsError(f"{error.filename}: cannot be read: {error.strerror}.")

    known, files = [*DOCUMENTS, *TABLES], []
    for folder, subfolders, names in os.walk(source, onerror=fail):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        files += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
    found = sorted(path for path in files if path.suffix.lower() in known)
    if not found:
        raise BatsError(f"{source}: this folder has no file that ends in {', '.join(known)}.")
    if unread := [path for path in files if path.suffix.lower() in OTHER_DOCUMENTS]:
        warnings.warn(
            f"Documents left out, as bats cannot read them: {len(unread)}, such as {min(unread)}.", stacklevel=2
        )
    return [*found]


def _document(file: InputFile, markup: Markup | None, by_line: bool) -> _Part:
    is_word = file.suffix == ".docx"
    markup = markup or DOCUMENTS.get(file.suffix) or ("html" if _declares_html(file) else "plain")

    def whole() -> Iterator[tuple[str, Row, str]]:
        text = "\n\n".join(read_paragraphs(file)) if is_word else "".join(file.lines())
        yield text, [file.name], file.name

    def each_line() -> Iterator[tuple[str, Row, str]]:
        for number, line in enumerate(read_paragraphs(file) if is_word else file.bare_lines(), 1):
            yield line, [file.name, number, line], f"{file.name}, line {number}"

    if by_line:
        return _Part(["file", "line"], ["text"], sum(1 for _ in each_line()), markup, each_line)
    return _Part(["file"], [], sum(1 for _ in whole()), markup, whole)


def _declares_html(file: InputFile) -> bool:
    """A page piped from curl has no extension to go by."""
    opening = next(filter(None, map(str.strip, file.lines())), "")
    return opening[:20].lower().startswith(("<!doctype html", "<html"))


def _table(sheet: Sheet, origin: dict[str, str], column: str | None, markup: Markup | None) -> _Part:
    index = sheet.text_index(column)
    if sheet.title:
        origin = {**origin, "sheet": sheet.title}

    def rows() -> Iterator[tuple[str | None, Row, str]]:
        for number, row in sheet.rows():
            place = sheet.place(number)
            yield cell_text(row[index], place), [*origin.values(), *row], place

    return _Part(list(origin), sheet.columns, sheet.total, markup or "plain", rows)


def _merge_columns(parts: list[_Part]) -> tuple[list[str], list[list[int]]]:
    """The columns of all parts, matched by name, and where each part's values go among them."""
    origins = [name for name in ("file", "sheet", "line") if any(name in part.origin for part in parts)]
    names: list[str] = []
    position_of: dict[str, int] = {}
    positions = []
    for part in parts:
        keys = distinct(map(fold, part.columns))
        for key, name in zip(keys, part.columns, strict=True):
            if key not in position_of:
                position_of[key] = len(origins) + len(names)
                names.append(name)
        positions.append([*map(origins.index, part.origin), *(position_of[key] for key in keys)])
    return origins + unique_names(distinct(names), origins)[: len(names)], positions
