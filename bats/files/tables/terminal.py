"""Tables for people to read."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from bats.files.cells import Row, WriteBatch, cell_as_string, one_line, plain, utf8

PAGE_ROWS = 200  # rows are laid out so many at a time, and columns only ever widen
MAX_TURNED_ROWS = 4  # so few rows are turned on their side if they are too wide
NARROWEST_TEXT, WIDEST_TEXT = 16, 60
GAP, NO_LIMIT = 2, 1_000_000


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


class _Layout:
    """Fits columns into the `room`: texts are cut, numbers never, and last of all the middle columns are left out."""

    def __init__(self, header: list[_Cell], rows: list[list[_Cell]], room: int) -> None:
        self.header, self.room = header, room
        self.full = [0] * len(header)
        self.least = [len(cell.text) for cell in header]
        self.numeric = [any(cell.is_number for cell in column) for column in zip(header, *rows, strict=True)]
        self.shown = list(range(len(header)))
        self._widen([header, *rows])
        used = sum(self.least) + GAP * (len(header) - 1)
        # The first column says which row this is, and the results come last.
        while used > room and len(self.shown) > 1:
            used -= self.least[self.shown.pop(1)] + GAP
        self.hidden = len(header) - len(self.shown)

    def render(self, rows: list[list[_Cell]], *, with_header: bool) -> bytes:
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        self._widen(rows)
        table = Table(box=None, show_header=False, padding=(0, GAP, 0, 0), pad_edge=False)
        columns = []
        for index, width in zip(self.shown, self._widths(), strict=True):
            table.add_column(width=width, no_wrap=True, justify="right" if self.numeric[index] else "left")
            heading = [self.header[index].text, "─" * width] if with_header else []
            columns.append(Text("\n".join([*heading, *(row[index].text for row in rows)])))
        table.add_row(*columns)  # Rich lays out one tall row much faster than many short ones
        lines = Console(width=NO_LIMIT).render_lines(table, pad=False)
        return utf8("".join("".join(segment.text for segment in line).rstrip() + "\n" for line in lines))

    def _widen(self, rows: list[list[_Cell]]) -> None:
        from rich.cells import cell_len

        for index in self.shown:
            for text, is_number in (row[index] for row in rows):
                width = cell_len(text)
                self.full[index] = max(self.full[index], width)
                self.least[index] = max(self.least[index], width if is_number else min(width, NARROWEST_TEXT))

    def _widths(self) -> list[int]:
        for cut in range(2 * WIDEST_TEXT, 0, -1):  # a Chinese character is two cells wide
            widths = [max(self.least[index], min(self.full[index], cut)) for index in self.shown]
            if sum(widths) + GAP * (len(widths) - 1) <= self.room:
                break
        return widths


@contextmanager
def write_table(stream: IO[bytes], columns: Row) -> Iterator[WriteBatch]:
    """Yield a function that adds rows to an aligned table. On a terminal, the table fits its width."""
    room = shutil.get_terminal_size().columns if stream.isatty() else NO_LIMIT
    header = list(map(_cell, columns))
    page: list[list[_Cell]] = []
    layout: _Layout | None = None

    def show_page() -> _Layout:
        shown = layout or _Layout(header, page, room)
        if not layout and shown.hidden and 0 < len(page) <= MAX_TURNED_ROWS:
            turned = [list(column) for column in zip(header, *page, strict=True)]
            shown = _Layout([_Cell("")] * (len(page) + 1), turned, room)
            stream.write(shown.render(turned, with_header=False))
        elif page or not layout:
            stream.write(shown.render(page, with_header=not layout))
        page.clear()
        return shown

    def write(rows: Iterable[Row]) -> None:
        nonlocal layout
        for row in rows:
            page.append(list(map(_cell, row)))
            if len(page) == PAGE_ROWS:
                layout = show_page()

    yield write
    if hidden := show_page().hidden:
        stream.write(utf8(f"Columns not shown: {hidden:,}. For all, use --format csv or -o FILE.\n"))
