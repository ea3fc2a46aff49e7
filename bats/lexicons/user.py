"""A user's lexicon: a word on each line, with or without a number after it."""

import csv
import math
from pathlib import Path

from bats.files import read_lines
from bats.support.errors import BatsError


def read_entries(path: Path, column: int) -> dict[str, float]:
    """Words and the numbers in `column`, or in the last one if there are fewer. A word alone has the value 1.

    Lines above the first entry are a header. An entry with a blank number is a word without a rating.
    """
    lines = read_lines(path)
    delimiter = next((mark for mark in "\t;," if any(mark in line for line in lines)), "\t")
    rows = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
    rows = [[cell.strip().strip('"') for cell in row] for row in rows]
    column = min(column, max((nth for row in rows for nth, cell in enumerate(row) if cell), default=0))
    entries: dict[str, float] = {}
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        cell = "1" if column == 0 else row[column] if column < len(row) else "?"
        try:
            value = float(cell.replace(",", ".") or "nan")
        except ValueError:
            if entries:
                raise BatsError(f'{path}, line {number}: "{row[0]}" needs a number after it.') from None
            continue
        if math.isfinite(value):
            entries[row[0].lower()] = value
    if not entries:
        raise BatsError(f"{path}: no entries. Each line needs a word, or a word, a tab and a number.")
    return entries
