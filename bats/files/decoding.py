"""An input file, which can be read more than once, as bytes or as text."""

import io
import math
import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from bats.support.errors import BatsError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference
BLOCK_BYTES = 1 << 20


class InputFile:
    """A path, or "-" for standard input."""

    def __init__(self, path: str | Path, encoding: str | None = None) -> None:
        self.path = None if str(path) == "-" else Path(path)
        self.name = str(self.path or "standard input")
        self.suffix = self.path.suffix.lower() if self.path else ""
        self._stated_encoding = encoding

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            if self.path and self.path.is_file():
                with self.path.open("rb") as stream:
                    yield stream
            else:
                with os.fdopen(self._copy.fileno(), "rb", closefd=False) as stream:
                    stream.seek(0)
                    yield stream
        except OSError as error:
            raise BatsError(f"{self.name}: cannot be read: {error.strerror or error}.") from error

    @contextmanager
    def open_as(self, kind: str) -> Iterator[IO[bytes]]:
        """Open for a library that reads `kind`. On a damaged file, these raise almost anything."""
        with self.open() as stream:
            try:
                yield stream
            except (BatsError, ImportError, MemoryError):
                raise
            except Exception as error:
                raise BatsError(
                    f"{self.name}: cannot be read as {kind}. It is damaged, locked by a password, "
                    "or in another format: save it again."
                ) from error

    def lines(self) -> Iterator[str]:
        """The lines with their ends as saved. Only LF, CRLF and CR end a line."""
        with self.open() as stream, self._decode(stream) as text:
            for number, line in enumerate(text, 1):
                if "\0" in line and (line.count("\0") > 1 or len(line) < 4):  # real exports have a stray one
                    raise BatsError(
                        f"{self.name}, line {number}: this is binary data, not text. "
                        "If it is UTF-16 without a byte-order mark, pass --encoding utf-16-le."
                    )
                if not line.isascii() and self._is_misread(line):
                    raise BatsError(
                        f"{self.name}, line {number}: the encoding is unknown or mixed. "
                        "Save the file as UTF-8, or name its encoding with --encoding."
                    )
                yield line.removeprefix("\ufeff")  # joined files have a byte-order mark at each seam

    def bare_lines(self) -> Iterator[str]:
        return (line.rstrip("\r\n") for line in self.lines())

    @cached_property
    def _copy(self) -> IO[bytes]:
        """A pipe can be read only once, so it is kept in a nameless file."""
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, copy.close)
        if self.path:
            with self.path.open("rb") as stream:
                shutil.copyfileobj(stream, copy)
        else:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        copy.flush()
        return copy

    @contextmanager
    def _decode(self, stream: IO[bytes]) -> Iterator[IO[str]]:
        self._encoding = self._stated_encoding or _encoding(_sample(stream))
        stream.seek(0)
        try:
            # Bytes that do not decode become surrogates, so that the message can name their line.
            with io.TextIOWrapper(stream, self._encoding, errors="surrogateescape", newline="") as text:
                yield text
        except LookupError as error:
            raise BatsError(f'No encoding is called "{self._encoding}". Try utf-8 or cp1252.') from error
        except UnicodeError as error:
            raise BatsError(f"{self.name}: is not valid {self._encoding}. Check --encoding.") from error

    def _is_misread(self, line: str) -> bool:
        try:
            line.encode()
        except UnicodeEncodeError:
            return True
        # Nearly any bytes pass as Windows-1252, so it is not believed of a line that holds UTF-8.
        assumed = self._encoding == "cp1252" and not self._stated_encoding
        return assumed and not line.encode("cp1252").decode(errors="ignore").isascii()


def _sample(stream: IO[bytes]) -> bytearray:
    """The first block that is not plain ASCII, however late it comes, ending on a whole character."""
    while (block := bytearray(stream.read(BLOCK_BYTES))) and block.isascii():
        pass
    while not block[-2:].isascii() and (more := stream.read(2)):
        block += more
    return block


def _encoding(sample: bytearray) -> str:
    from charset_normalizer import from_bytes

    # No threshold: the default one rejects short texts that are rich in symbols, such as "£5 – £10".
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    return min((match.encoding for match in matches), key=ENCODINGS.index, default=ENCODINGS[0])


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as saved and without a byte-order mark."""
    return "".join(InputFile(path, encoding).lines())


def read_lines(path: str | Path, encoding: str | None = None) -> list[str]:
    """Every line of a file, blank ones too, without its line end."""
    return list(InputFile(path, encoding).bare_lines())
