"""Excel workbooks."""

import datetime
import errno
import io
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from itertools import count, islice
from typing import IO, Any

from bats.files.cells import Row, WriteBatch, cell_as_string, is_infinite, one_line, plain
from bats.files.decoding import InputFile
from bats.files.sheet import SAMPLE_ROWS, NumberedRows, Sheet, Wanted, extent, find_header, fold, grid_sheet
from bats.support.errors import BatsError

MAX_ROWS, MAX_COLUMNS, MAX_CELL_LENGTH, MAX_EXACT_INTEGER = 1_048_576, 16_384, 32_767, 10**15 - 1

# Excel spells the characters that XML cannot hold as _x001B_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def read_excel(file: InputFile, wanted: Wanted) -> list[Sheet]:
    """The visible sheets that name the wanted columns, or else the only sheet that is not empty."""
    with _workbook(file) as book:
        titles = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        samples = {title: list(islice(_values(book[title]), SAMPLE_ROWS)) for title in titles}
    headers = {title: find_header(rows, wanted) for title, rows in samples.items() if any(map(extent, rows))}
    if not headers:
        raise BatsError(f"{file.name}: is empty. A table needs a header row.")
    tops = {title: samples[title][: at + 1] for title, at in headers.items()}
    chosen = _without_keys({title: top for title, top in tops.items() if wanted.named_by(top[-1])})
    if not chosen and len(headers) > 1:
        names = {title: ", ".join(map(cell_as_string, top[-1])) for title, top in tops.items()}
        found = "; ".join(f'"{title}" has {one_line(text, 300)}' for title, text in names.items())
        needed = " and ".join(f'"{name}"' for name in wanted.names) or "that shows which to read"
        advice = "Pass --column, or save" if wanted.assumed else "Check the names, or save"
        raise BatsError(f"{file.name}: no sheet has a column {needed}. {advice} one sheet alone. {found}.")

    def sheet(title: str) -> Sheet:
        name = f'{file.name}, sheet "{title}"' if len(headers) > 1 else file.name
        top = tops[title]
        read = grid_sheet(name, top, wanted, lambda: _body(file, title, len(top), name), padding=None)
        return replace(read, title=title if len(chosen) > 1 else None)

    return [sheet(title) for title in chosen or headers]


def _without_keys(tops: dict[str, list[Row]]) -> list[str]:
    """A sheet that explains the columns names them too, but in rows like those above, not in a header."""
    names = {title: {fold(cell) for cell in top[-1]} - {""} for title, top in tops.items()}
    sure = [title for title, top in tops.items() if all(extent(row) < max(extent(top[-1]), 2) for row in top[:-1])]
    return [title for title in tops if not sure or any(names[title] == names[other] for other in sure)]


@contextmanager
def _workbook(file: InputFile, *, results: bool = True) -> Iterator[Any]:
    """A workbook that shows either its formulas or their saved results."""
    import openpyxl

    # It warns of styles and extensions that it would not save again.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    with file.open_as("an Excel workbook") as stream:
        book = openpyxl.load_workbook(stream, read_only=True, data_only=results)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state too small a size, which would hide rows
        yield book


def _value(cell: Any) -> Any:
    value = cell.value
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value) if isinstance(value, str) else value


def _values(sheet: Any) -> Iterator[Row]:
    return ([_value(cell) for cell in cells] for cells in sheet.iter_rows())


def _body(file: InputFile, title: str, header_number: int, name: str) -> NumberedRows:
    def numbered(results: bool) -> Iterator[tuple[int, Any]]:
        with _workbook(file, results=results) as book:
            yield from islice(enumerate(book[title].iter_rows(), 1), header_number, None)

    saved = numbered(results=True)  # read only as far as there are formulas
    for number, cells in numbered(results=False):
        if formulas := [index for index, cell in enumerate(cells) if cell.data_type == "f"]:
            cells = next(row for at, row in saved if at == number)
            if any(cells[index].value is None and cells[index].data_type == "n" for index in formulas):
                raise BatsError(f"{name}, row {number}: a formula has no saved result. Open it in Excel and save it.")
        if extent(row := [_value(cell) for cell in cells]):
            yield number, row


@contextmanager
def write_excel(stream: IO[bytes], columns: Row) -> Iterator[WriteBatch]:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("results")
    sheet.freeze_panes = "A2"
    numbers = count(1)

    def typed(text: str, data_type: str) -> Any:
        cell = WriteOnlyCell(sheet)
        cell._value, cell.data_type = text, data_type  # the `value` setter guesses formulas and cuts texts
        return cell

    def convert(value: Any, number: int) -> Any:
        value = plain(value)
        if value is None or (isinstance(value, int) and abs(value) <= MAX_EXACT_INTEGER):
            return value
        if isinstance(value, float | Decimal) and not is_infinite(value):
            return typed(str(value), "n")  # openpyxl would round to 16 digits
        if isinstance(value, datetime.date | datetime.time) and not getattr(value, "tzinfo", None):
            return value
        text = cell_as_string(value)
        if len(text) > MAX_CELL_LENGTH:
            raise _too_big(f"{MAX_CELL_LENGTH:,} characters in a cell, and row {number} has more")
        return typed(_NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text), "s")

    def write(rows: Iterable[Row]) -> None:
        for row, number in zip(rows, numbers, strict=False):
            if number > MAX_ROWS or len(row) > MAX_COLUMNS:
                raise _too_big(f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")
            with _system_errors():
                sheet.append([convert(value, number) for value in row])

    try:
        write([columns])
        yield write
        with _system_errors():
            book.save(packed := io.BytesIO())  # a half-written archive would complain when collected
        stream.write(packed.getbuffer())
    finally:
        with suppress(Exception):  # left open after a failure, it prints a traceback when collected
            sheet.close()


@contextmanager
def _system_errors() -> Iterator[None]:
    """openpyxl keeps its rows in a temporary file through lxml, which reports a full disk as IO_ENOSPC."""
    from lxml.etree import SerialisationError

    try:
        yield
    except SerialisationError as error:
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        raise OSError(code, os.strerror(code)) from error


def _too_big(limit: str) -> BatsError:
    return BatsError(f"Excel holds at most {limit}. Write to a .csv, .jsonl or .parquet file instead.")
