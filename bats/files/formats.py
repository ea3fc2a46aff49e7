"""Which extension means which format."""

from collections.abc import Callable
from pathlib import Path

from bats.files.decoding import InputFile
from bats.files.delimited import read_delimited
from bats.files.excel import read_excel
from bats.files.json_rows import first_character, read_json
from bats.files.parquet import read_parquet
from bats.files.sheet import Sheet, Wanted
from bats.support.errors import BatsError
from bats.support.markup import Markup

DOCUMENTS: dict[str, Markup] = {
    ".txt": "plain",
    ".docx": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
}
TABLES: dict[str, Callable[[InputFile, Wanted], list[Sheet]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".xlsx": read_excel,
    ".xlsm": read_excel,
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".parquet": read_parquet,
}
_BINARY_DOCUMENTS = (".pdf", ".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx")
OTHER_DOCUMENTS = (*_BINARY_DOCUMENTS, ".rst", ".adoc", ".tex")  # prose that a folder's result would lack
UNREAD = {
    **dict.fromkeys(_BINARY_DOCUMENTS, "Save it as .docx or .txt"),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "Save it as .xlsx or .csv"),
    **dict.fromkeys([".zip", ".gz", ".bz2", ".xz", ".zst", ".tar", ".7z"], "Unpack it first"),
}


def is_table(path: str | Path) -> bool:
    """Whether the file's extension is that of a table."""
    return Path(path).suffix.lower() in TABLES


def refuse_unread(file: InputFile) -> None:
    if advice := UNREAD.get(file.suffix):
        raise BatsError(f"{file.name}: bats does not read {file.suffix} files. {advice}.")


def read_sheets(file: InputFile, wanted: Wanted) -> list[Sheet]:
    """The tables in a file. Without a table's extension, it is JSON if it starts like JSON, and else CSV."""
    refuse_unread(file)
    reader = TABLES.get(file.suffix) or (read_json if first_character(file) in ("{", "[") else read_delimited)
    return reader(file, wanted)
