"""Reading users' files as they save them, and writing results."""

from bats.files.cells import printable, unique_names
from bats.files.decoding import read_lines, read_text
from bats.files.output import RowWriter, refuse_overwrite, write_rows
from bats.files.source import Record, Source, read_texts
from bats.files.table import Table, read_table

__all__ = [
    "Record",
    "RowWriter",
    "Source",
    "Table",
    "printable",
    "read_lines",
    "read_table",
    "read_text",
    "read_texts",
    "refuse_overwrite",
    "unique_names",
    "write_rows",
]
