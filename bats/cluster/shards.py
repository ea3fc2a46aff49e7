"""The input: a folder of shards, and the one set of columns that they come to."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from bats.files import Record, Source, read_texts
from bats.files.decoding import InputFile
from bats.files.formats import read_sheets
from bats.files.sheet import Wanted, fold
from bats.support.errors import BatsError
from bats.support.markup import Markup

FORMATS = {".parquet": "parquet", ".jsonl": "jsonl", ".ndjson": "jsonl"}


@dataclass(frozen=True)
class Reading:
    """How the user asked for the shards to be read."""

    column: str | None = None
    markup: Markup | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Shard:
    path: Path
    digest: str
    rows: int
    columns: dict[str, Any]  # with their Arrow types, which are None in JSON Lines
    text_column: str | None  # None if there are no rows to tell by

    @classmethod
    def survey(cls, path: Path, reading: Reading) -> "Shard":
        """Look through a shard. This takes a small fraction of the time that measuring it does."""
        file = InputFile(path, reading.encoding)
        with file.open() as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
        (sheet,) = read_sheets(file, Wanted([]))
        columns = dict.fromkeys(sheet.columns)
        if file.suffix == ".parquet":
            import pyarrow.parquet as pq

            columns = dict(zip(columns, pq.read_schema(path).types, strict=True))
        text_column = sheet.columns[sheet.text_index(reading.column)] if sheet.total else None
        return cls(path, digest, sheet.total, columns, text_column)

    def read(self, reading: Reading, columns: list[str]) -> Source:
        """The shard's rows under `columns`, with None where it lacks one."""

        def records() -> Iterator[Record]:
            if not self.rows:
                return
            own = read_texts([self.path], column=self.text_column, markup=reading.markup, encoding=reading.encoding)
            for record in own:
                values = dict(zip(self.columns, record.values, strict=True))
                yield record._replace(values=tuple(map(values.get, columns)))

        return Source(columns, [self.path], self.rows, records)


def find_shards(folder: Path) -> tuple[list[Path], list[Path]]:
    """The shards at any depth, and the other files. Names such as _SUCCESS and .crc are bookkeeping."""
    if not folder.is_dir():
        raise BatsError(f"{folder} is not a folder. With --scheduler, give a folder of Parquet or JSON Lines shards.")

    def fail(error: OSError) -> NoReturn:
        raise error

    files = []
    for parent, subfolders, names in os.walk(folder, onerror=fail, followlinks=True):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "_"))]
        files += [Path(parent, name) for name in names if not name.startswith((".", "_"))]
    shards = sorted(path for path in files if path.suffix.lower() in FORMATS)
    if not shards:
        raise BatsError(f"{folder}: this folder has no shard that ends in {', '.join(FORMATS)}.")
    if len({FORMATS[path.suffix.lower()] for path in shards}) > 1:
        raise BatsError(f"{folder} holds both Parquet and JSON Lines shards. Give each kind a folder of its own.")
    return shards, sorted({*files} - {*shards})


def text_column(shards: list[Shard]) -> str:
    """The column that holds the texts, which must be the same in every shard."""
    found = {fold(shard.text_column): shard.path for shard in shards if shard.rows}
    if len(found) > 1:
        places = " and ".join(f'"{name}" in {path}' for name, path in list(found.items())[:2])
        raise BatsError(f"The texts seem to be in {places}. Name their column with --column.")
    return next(iter(found), "")


def common_columns(shards: list[Shard], typed: bool) -> dict[str, Any]:
    """Every shard's columns; if `typed`, each with the Arrow type that holds its values in all of them."""
    columns: dict[str, Any] = {}
    for shard in shards:
        for name, kind in shard.columns.items():
            columns[name] = _wider(columns.get(name, kind), kind, name, shard.path) if typed else None
    return columns


def _wider(known: Any, kind: Any, name: str, path: Path) -> Any:
    import pyarrow as pa

    if known == kind:
        return known
    try:
        schemas = [
            pa.schema({name: each.value_type if pa.types.is_dictionary(each) else each}) for each in (known, kind)
        ]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except pa.ArrowException as error:
        raise BatsError(
            f'{path}: column "{name}" holds {kind}, but {known} in earlier shards. Give it one type in all of them.'
        ) from error
