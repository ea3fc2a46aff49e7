"""Tables for people to read."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from bats.files.cells import Row, WriteBatch, cell_as_string, one_line, plain, utf8

LAYOUT_ROWS = 200  # these set the column widths, and later rows follow as they come
MAX_TURNED_ROWS = 4  # so few rows are turned on their side if they are too wide
NARROWEST_TEXT, WIDEST_TEXT = 16, 60
GAP = "  "


class _Cell(NamedTuple):
    text: str
    is_number: bool = False


def _cell(value: Any) -> _Cell:
    value = plain(value)
    if isinstance(value, float):
        return _Cell(f"{value:z.3f}" if abs(value) < 1e12 else f"{value:.3g}", True)
    if isinstance(value, int):
        return _Cell(str(value), True)
    return _Cell(one_line(cell_as_string(value), WIDEST_TEXT))


class _Grid:
    """Widths for some rows under a header. If they cannot fit, columns in the middle are left out."""

    def __init__(self, header: list[_Cell], rows: list[list[_Cell]], room: int) -> None:
        from rich.cells import cell_len

        columns = list(zip(header, *rows, strict=True))
        self.right = [any(cell.is_number for cell in column) for column in columns]
        full = [max(cell_len(cell.text) for cell in column) for column in columns]
        uncut = [
            max(cell_len(cell.text) for cell in column if cell.is_number or cell is column[0]) for column in columns
        ]
        least = [min(width, max(NARROWEST_TEXT, kept)) for width, kept in zip(full, uncut, strict=True)]
        shown: list[int] = []
        room += len(GAP)
        # The first column says which row this is, and the results come last.
        for index in [0, *range(len(columns) - 1, 0, -1)]:
            if shown and least[index] + len(GAP) > room:
                break
            shown.append(index)
            room -= least[index] + len(GAP)
        self.widths = {index: least[index] for index in sorted(shown)}
        while room > 0 and (cut := [index for index in shown if self.widths[index] < full[index]]):
            self.widths[min(cut, key=self.widths.__getitem__)] += 1
            room -= 1
        self.hidden = len(columns) - len(shown)

    def line(self, row: list[_Cell]) -> str:
        from rich.cells import cell_len, set_cell_size

        parts = []
        for index, width in self.widths.items():
            text, is_number = row[index]
            if cell_len(text) > width and not is_number:
                text = set_cell_size(text, max(width - 1, 0)) + "…"
            padding = " " * (width - cell_len(text))
            parts.append(padding + text if self.right[index] else text + padding)
        return GAP.join(parts).rstrip() + "\n"

    def rule(self) -> str:
        return GAP.join("─" * width for width in self.widths.values()) + "\n"


@contextmanager
def write_table(stream: IO[bytes], columns: Row) -> Iterator[WriteBatch]:
    room = shutil.get_terminal_size().columns if stream.isatty() else sys.maxsize
    header = [_cell(name) for name in columns]
    waiting: list[list[_Cell]] = []
    grid: _Grid | None = None

    def start() -> _Grid:
        rows, grid = [header, *waiting], _Grid(header, waiting, room)
        if grid.hidden and 0 < len(waiting) <= MAX_TURNED_ROWS:
            turned = [list(column) for column in zip(*rows, strict=True)]
            grid = _Grid([_Cell("")] * len(rows), turned, room)
            stream.writelines(utf8(grid.line(row)) for row in turned)
        else:
            stream.write(utf8(grid.line(header) + grid.rule()))
            stream.writelines(utf8(grid.line(row)) for row in waiting)
        return grid

    def write(rows: Iterable[Row]) -> None:
        nonlocal grid
        for row in rows:
            cells = [_cell(value) for value in row]
            if grid:
                stream.write(utf8(grid.line(cells)))
            else:
                waiting.append(cells)
                grid = start() if len(waiting) == LAYOUT_ROWS else None

    yield write
    if hidden := (grid or start()).hidden:
        stream.write(utf8(f"Columns not shown: {hidden:,}. For all, use --format csv or -o FILE.\n"))
