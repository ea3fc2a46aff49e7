"""JSON Lines, and JSON arrays of objects."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from bats.files.cells import Row, WriteBatch, cell_as_string, is_infinite, one_line, plain, utf8
from bats.files.decoding import InputFile
from bats.files.sheet import NumberedRows, Sheet, Wanted
from bats.support.errors import BatsError

MAX_NESTING = 100


def first_character(file: InputFile) -> str:
    return next((line.lstrip()[0] for line in file.lines() if line.strip()), "")


def read_json(file: InputFile, wanted: Wanted) -> list[Sheet]:
    """Either extension is used for either layout, so the content decides."""
    array = _parse("".join(file.lines()), file.name, 1) if first_character(file) == "[" else None
    unit = "line" if array is None else "row"

    def objects() -> Iterator[tuple[int, dict[str, Any]]]:
        lines = (line for line in enumerate(file.bare_lines(), 1) if line[1].strip())
        parsed = ((number, _parse(line, file.name, number)) for number, line in lines)
        for number, item in parsed if array is None else enumerate(array, 1):
            if not isinstance(item, dict | str):
                raise BatsError(
                    f'{file.name}, {unit} {number}: expected an object such as {{"text": "..."}}, '
                    f"but found {one_line(json.dumps(item))}"
                )
            yield number, item if isinstance(item, dict) else {"text": item}

    keys: dict[str, None] = {}
    total = 0
    for _, item in objects():
        keys.update(dict.fromkeys(item))
        total += 1

    def rows() -> NumberedRows:
        return ((number, [item.get(key) for key in keys]) for number, item in objects())

    return [Sheet(file.name, list(keys if total else wanted.names), total, rows, unit)]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    item = dict(pairs)
    if len(item) < len(pairs):
        raise ValueError("an object has the same key twice")
    return item


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _parse(source: str, name: str, line: int) -> Any:
    try:
        value = _DECODER.decode(source)
        if source.count("[") + source.count("{") <= MAX_NESTING or _depth(value) <= MAX_NESTING:
            return value
    except json.JSONDecodeError as error:
        raise BatsError(
            f"{name}, line {line + error.lineno - 1}: not valid JSON ({error.msg}: column {error.colno}). "
            "The file must hold one object a line, or one array of objects."
        ) from error
    except ValueError as error:
        raise BatsError(f"{name}, line {line}: {error}.") from error
    except RecursionError:
        pass
    raise BatsError(f"{name}, line {line}: the JSON is nested more than {MAX_NESTING} levels deep.")


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _finite(value: Any) -> Any:
    """JSON has no infinity, so it is spelled out."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return str(value) if is_infinite(value) else value


def _encode(columns: Row, row: Row) -> bytes:
    values = [value if type(value) is int else _finite(plain(value)) for value in row]
    return utf8(json.dumps(dict(zip(columns, values, strict=True)), ensure_ascii=False, default=cell_as_string))


@contextmanager
def write_json_lines(stream: IO[bytes], columns: Row) -> Iterator[WriteBatch]:
    yield lambda rows: stream.writelines(_encode(columns, row) + b"\n" for row in rows)


@contextmanager
def write_json_array(stream: IO[bytes], columns: Row) -> Iterator[WriteBatch]:
    separator = b"\n"

    def write(rows: Iterable[Row]) -> None:
        nonlocal separator
        for row in rows:
            stream.write(separator + _encode(columns, row))
            separator = b",\n"

    stream.write(b"[")
    yield write
    stream.write(b"\n]\n")
