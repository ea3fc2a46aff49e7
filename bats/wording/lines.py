"""Reading the data files: lines under `[section]` headings, with `#` for comments."""

from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).with_name("tables")


def read_lines(name: str) -> Iterator[tuple[str, str]]:
    """Each line of a file in `tables/`, after the name of its section."""
    section = ""
    for line in (FOLDER / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            yield section, line
