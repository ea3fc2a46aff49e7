"""CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from types import SimpleNamespace
from typing import IO, Any

from bats.files.cells import Row, WriteBatch, cell_as_string, utf8
from bats.files.decoding import InputFile
from bats.files.sheet import (
    SAMPLE_ROWS,
    NumberedRows,
    Sheet,
    Wanted,
    extent,
    find_header,
    grid_sheet,
    is_spaced,
    matches,
)
from bats.support.errors import BatsError

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"  # the unit separator: with one column, a comma is part of the text
MAX_CELL_LENGTH = 2**31 - 1

_STATED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]*', re.IGNORECASE)  # Excel's optional first line
_FORMULA = re.compile(r"\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"\s*[+-][$£€]?[\d.,\s]*(?:(?<=\d)[eE][+-]?\d+)?[%$£€]?")


@dataclass(frozen=True)
class _Layout:
    """One way to read a file, with the header and first rows that it gives."""

    delimiter: str
    top: list[Row]  # the rows down to the header
    sample: list[Row]
    quoted: bool = True

    @property
    def header(self) -> Row:
        return self.top[-1]

    @property
    def header_number(self) -> int:
        return len(self.top)

    def lines_below_header(self, file: InputFile) -> Iterator[str]:
        lines = file.lines()
        list(islice(csv.reader(lines, delimiter=self.delimiter), self.header_number))
        return lines

    def parse(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(
            lines,
            delimiter=self.delimiter if len(self.header) > 1 else NO_DELIMITER,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=is_spaced(self.header),
            strict=True,
        )


def read_delimited(file: InputFile, wanted: Wanted) -> list[Sheet]:
    csv.field_size_limit(MAX_CELL_LENGTH)
    layout = _find_layout(file, wanted)
    if layout.delimiter == "\t" and _quotes_are_text(file, layout):
        layout = replace(layout, quoted=False)
    return [grid_sheet(file.name, layout.top, wanted, lambda: _body(file, layout, wanted), padding="")]


def _find_layout(file: InputFile, wanted: Wanted) -> _Layout:
    lines = list(islice(file.lines(), SAMPLE_ROWS))
    stated = _STATED_DELIMITER.fullmatch(lines[0]) if lines else None
    if stated:
        lines[0] = "\n"
    layouts = []
    for delimiter in stated[1] if stated else DELIMITERS:
        rows: list[Row] = list(csv.reader(lines, delimiter=delimiter))
        if not any(map(extent, rows)):
            raise BatsError(f"{file.name}: is empty. A table needs a header row.")
        at = find_header(rows, wanted)
        sample = [row for row in rows[at + 1 :] if extent(row)]
        layouts.append(_Layout(delimiter, rows[: at + 1], sample))

    def merit(layout: _Layout) -> tuple[float, ...]:
        width = len(layout.header)
        if wanted.named_by(layout.header):
            return 2, -layout.header_number, width
        fitting = sum(len(row) == width for row in layout.sample)
        return width > 1, fitting / max(len(layout.sample), 1), width

    return max(layouts, key=merit)


def _quotes_are_text(file: InputFile, layout: _Layout) -> bool:
    """Many TSV files use no quoting: each line is a whole row, though its quotes may not pair up."""
    tabs, stray_quotes = len(layout.header) - 1, False
    for line in layout.lines_below_header(file):
        if line.strip() and line.count("\t") != tabs:
            return False
        if '"' in line and not stray_quotes:
            try:
                next(layout.parse([line]))
            except csv.Error:
                stray_quotes = True
    return stray_quotes and tabs > 0


def _body(file: InputFile, layout: _Layout, wanted: Wanted) -> NumberedRows:
    """The rows under the header. One that does not fit it is an error, since its cells may have shifted."""
    width = len(layout.header)
    # Some programs end every row but the header with a delimiter.
    longest = max(width, min(map(len, layout.sample), default=0)) if width > 1 else 1
    needed = [index + 1 for name in wanted.names for index in matches(name, layout.header)]
    shortest = max(needed, default=extent(layout.header))
    number, previous = layout.header_number, width
    try:
        for number, row in enumerate(layout.parse(layout.lines_below_header(file)), layout.header_number + 1):
            size, filled = len(row), extent(row)
            if not filled and not (width == 1 and row == [""]):  # a lone "" is an empty text
                continue
            is_rest_of_row = max(previous, size) < width and previous + size == width + 1
            if filled > width or not shortest <= size <= longest or is_rest_of_row:
                raise BatsError(
                    f"{file.name}, row {number}: has {size} field{'s' * (size != 1)}, but the header has "
                    f"{width}. Put quotes around a text that holds {layout.delimiter!r} or a line break."
                )
            previous = size
            yield number, row
    except csv.Error as error:
        raise BatsError(
            f"{file.name}, row {number + 1}: a quote is not closed where its cell ends. "
            'Put the whole text in quotes, and double the quotes inside it ("").'
        ) from error


def _cell(value: Any) -> str:
    """An apostrophe in front keeps a spreadsheet from running a text as a formula."""
    text = value if type(value) is str else cell_as_string(value)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


@contextmanager
def write_delimited(stream: IO[bytes], columns: Row, delimiter: str = ",") -> Iterator[WriteBatch]:
    # Told that rows end in CRLF, the writer quotes a text that holds either character. Ours end in LF.
    lines = SimpleNamespace(write=lambda line: stream.write(utf8(line[:-2] + "\n")))
    writer = csv.writer(lines, delimiter=delimiter, lineterminator="\r\n")

    def write(rows: Iterable[Row]) -> None:
        writer.writerows([value if type(value) is int else _cell(value) for value in row] for row in rows)

    write([columns])
    yield write
