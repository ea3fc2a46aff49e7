"""What every table format is read into, and how its header and columns are found."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bats.files.cells import Row, cell_as_string, distinct, is_blank, one_line
from bats.support.errors import BatsError

SAMPLE_ROWS = 200  # the header and the likely text column are sought in this many rows
MAX_TITLES_OF_ONE_COLUMN = 3
NumberedRows = Iterator[tuple[int, Row]]

_TWO_WORDS = re.compile(r"[^\W\d_]\W*\s\W*[^\W\d_]")
_NUMBER_OR_SENTENCE = re.compile(r"[-+\d.,]+$|(?:\S+\s+){4}|.*\s.*[.!?]\W?$")


def fold(name: Any) -> str:
    """A column's name without regard to letter case and stray spaces."""
    return " ".join(cell_as_string(name).split()).casefold()


def matches(name: str, columns: Row) -> list[int]:
    return [index for index, column in enumerate(columns) if fold(column) == fold(name)]


@dataclass(frozen=True)
class Wanted:
    """The columns that the header should name. If they are `assumed`, the user did not ask for them."""

    names: Sequence[str]
    optional: Sequence[str] = ()
    assumed: bool = False

    def named_by(self, row: Row) -> bool:
        if self.names:
            return all(matches(name, row) for name in self.names)
        return any(matches(name, row) for name in self.optional)


@dataclass
class Sheet:
    """One table. `rows` starts a fresh pass, giving each row's number and one value for each column."""

    name: str
    header: list[str]
    total: int
    rows: Callable[[], NumberedRows]
    unit: str = "row"
    title: str | None = None  # tells apart the sheets of one workbook
    header_is_guessed: bool = False

    @property
    def columns(self) -> list[str]:
        return distinct(self.header)

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def find(self, name: str) -> int | None:
        found = matches(name, self.header) or matches(name, self.columns)
        found = [index for index in found if self.header[index] == name] or found
        if len(found) > 1:
            raise self.error(f'{len(found)} columns are called "{name}". Rename all but one.')
        return found[0] if found else None

    def index(self, name: str) -> int:
        if (index := self.find(name)) is None:
            raise self.error(f'no column is called "{name}".')
        return index

    def text_index(self, column: str | None) -> int:
        """The column asked for, else the one called `text`, else the only one that holds prose."""
        if column is not None:
            return self.index(column)
        if (index := self.find("text")) is not None:
            return index
        if self.header_is_guessed and not reads_as_names(self.header):
            raise self.error("the first row does not look like a header. Add one, or pass --column.")
        if len(self.header) == 1:
            return 0
        prose = {
            index
            for _, row in islice(self.rows(), SAMPLE_ROWS)
            for index, value in enumerate(row)
            if isinstance(value, str) and _TWO_WORDS.search(value[:1000])
        }
        if len(prose) != 1:
            raise self.error("say with --column which column holds the texts.")
        return prose.pop()

    def error(self, problem: str) -> BatsError:
        names = ", ".join(f'"{one_line(name)}"' for name in self.columns[:50])
        more = f" and {len(self.header) - 50} more" if len(self.header) > 50 else ""
        return BatsError(f"{self.name}: {problem} The columns are: {names or 'none'}{more}.")


def cell_text(value: Any, place: str) -> str | None:
    """The text in a cell, or None if it is empty. A number or a date is spelled out."""
    if isinstance(value, dict | list):
        raise BatsError(f"{place}: expected a text, but found {one_line(cell_as_string(value))}")
    return (value if isinstance(value, str) else cell_as_string(value)) or None


def extent(row: Row) -> int:
    """The length of a row without the empty cells at its end."""
    return next((size for size in range(len(row), 0, -1) if not is_blank(row[size - 1])), 0)


def is_spaced(row: Row) -> bool:
    """Whether a space follows each delimiter, as in prose or a table typed by hand."""
    return len(row) > 1 and all(cell_as_string(cell).startswith(" ") for cell in row[1:])


def reads_as_names(row: Row) -> bool:
    return not any(_NUMBER_OR_SENTENCE.match(one_line(cell_as_string(cell), 200)) for cell in row)


def find_header(rows: Sequence[Row], wanted: Wanted) -> int:
    """The index of the header among a table's first rows, of which some must be filled."""
    filled = [index for index, row in enumerate(rows) if extent(row)]
    for index in filled:
        # "text" can be a value too, as in a column of media types.
        trusted = index == filled[0] or not wanted.assumed or reads_as_names(rows[index])
        if trusted and wanted.named_by(rows[index]):
            return index
    # No row names the columns, so only rows that are narrower than the table can be titles.
    widths = Counter(extent(rows[index]) for index in filled[1:] or filled)
    usual = max(widths, key=lambda width: (widths[width], width))
    first = next(index for index in filled if extent(rows[index]) >= usual)
    return first if reads_as_names(rows[first]) or wanted.named_by(rows[first]) else filled[0]


def _is_doubtful(above: Sequence[Row], header: Row) -> bool:
    """Whether the real header may be higher up, so that trusting this one would drop rows."""
    titles, width = [row for row in above if extent(row)], extent(header)
    if width == 1:  # "text" in a list of words
        return len(titles) > MAX_TITLES_OF_ONE_COLUMN
    if is_spaced(header):  # a text with commas in a single column
        return bool(titles)
    return any(extent(row) >= width and reads_as_names(row) and not is_spaced(row) for row in titles)


def grid_sheet(name: str, top: Sequence[Row], wanted: Wanted, body: Callable[[], NumberedRows], padding: Any) -> Sheet:
    """Check and count the rows under `top`, which ends in the header. Columns with no name or value go."""
    *above, header = top
    if wanted.assumed and _is_doubtful(above, header):
        raise BatsError(
            f"{name}: cannot tell whether row {len(top)} is the header or a row further up is. "
            "Name the text column with --column."
        )
    names = {index: cell_as_string(cell).strip() for index, cell in enumerate(header) if not is_blank(cell)}
    total = 0
    for _, row in body():
        total += 1
        for index, value in enumerate(row):
            if index not in names and not is_blank(value):
                names[index] = f"column_{index + 1}"
    kept = sorted(names)

    def rows() -> NumberedRows:
        for number, row in body():
            yield number, [row[index] if index < len(row) else padding for index in kept]

    return Sheet(name, [names[index] for index in kept], total, rows, header_is_guessed=True)
