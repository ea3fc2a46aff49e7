"""A whole table in memory: texts with ratings, labels or judgments."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bats.files.cells import NO_NUMBER, cell_as_string, one_line
from bats.files.decoding import InputFile
from bats.files.formats import read_sheets
from bats.files.sheet import Sheet, Wanted, cell_text
from bats.support.errors import BatsError

if TYPE_CHECKING:
    import numpy as np


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}\s'’]\d{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?")


_DECIMAL_MARKS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


class Table:
    """Columns are named in any letter case. `places` says where each row is: `ratings.csv, row 12`."""

    def __init__(self, sheet: Sheet) -> None:
        numbered = list(sheet.rows())
        self._sheet = sheet
        self._rows = [row for _, row in numbered]
        self.columns = sheet.columns
        self.places = [sheet.place(number) for number, _ in numbered]

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, column: str) -> bool:
        return self._sheet.find(column) is not None

    def texts(self, column: str) -> list[str | None]:
        """The cells as text, with None for empty ones."""
        return list(map(cell_text, self._cells(column), self.places))

    def numbers(self, column: str) -> "np.ndarray":
        """The cells as floats, with NaN for missing ones. The column's other values settle what 1,234 means."""
        import numpy as np

        cells = self._cells(column)
        readings = list(map(_readings, cells))
        marks = {mark for reading in readings if len(reading) == 1 for mark in reading if mark}
        numbers: list[float] = []
        for cell, reading, place in zip(cells, readings, self.places, strict=True):
            # 1.234 is a decimal unless the column has decimal commas. 1,234 follows the other values.
            if len(reading) > 1 and "." in cell and "," not in marks:
                reading = {".": reading["."]}
            elif len(reading) > 1 and "," in cell and len(marks) == 1:
                reading = {mark: reading[mark] for mark in marks}
            if len(reading) != 1:
                either = " or ".join(f"{number:.10g}" for number in sorted(reading.values()))
                problem = f"could be {either}. Write it as one of these" if reading else "is not a number"
                raise BatsError(f'{place}: "{one_line(cell_as_string(cell))}" in column "{column}" {problem}.')
            numbers += reading.values()
        return np.array(numbers, dtype=float)

    def _cells(self, column: str) -> list[Any]:
        index = self._sheet.index(column)
        return [row[index] for row in self._rows]


def _readings(cell: Any) -> dict[str, float]:
    """What a cell can mean, by its decimal mark. The mark is "" if the cell shows none."""
    text = cell_as_string(cell).strip().replace("−", "-")
    if text.lower() in NO_NUMBER:
        return {"": math.nan}
    readings = {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
        for mark, pattern in _DECIMAL_MARKS.items()
        if pattern.fullmatch(text)
    }
    if not readings or not all(map(math.isfinite, readings.values())):
        return {}
    if not isinstance(cell, str) or readings.get(".") == readings.get(","):
        return {"": readings["."]} if "." in readings else {}
    return readings


def read_table(
    path: str | Path, columns: Sequence[str], *, optional: Sequence[str] = (), encoding: str | None = None
) -> Table:
    """Read the table whose header names all of `columns`. Ask `name in table` for the `optional` ones."""
    file = InputFile(path, encoding)
    sheet, *others = read_sheets(file, Wanted(columns, optional))
    if others:
        titles = ", ".join(f'"{each.title}"' for each in (sheet, *others))
        raise BatsError(f"{file.name}: the sheets {titles} all fit. Save the one you mean as its own file.")
    for column in columns:
        sheet.index(column)
    return Table(sheet)
