"""Checking files and texts: from faults to findings that have a file, a line and a column."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bats.checking.findings import Fault, Finding
from bats.checking.job import CheckJob
from bats.checking.paths import PathRules
from bats.files import Record, Source
from bats.files.documents import DOCUMENTS
from bats.running.options import Setup
from bats.running.rows import WORDLESS

NAMED = 5
_LINE_END = re.compile(r"\r\n?|\n")
_PARAGRAPH_END = re.compile(r"\n\n")


@dataclass
class CheckRun:
    """Iterate over it for the findings, file by file. The other fields fill up meanwhile.

    Attributes:
        checked: The names of the files that had words.
        wordless: Where there were none to check.
        faulty: How many findings each file has, if it has any.
    """

    job: CheckJob
    setup: Setup
    source: Source
    rules: PathRules
    checked: set[str] = field(default_factory=set)
    wordless: list[str] = field(default_factory=list)
    faulty: Counter[str] = field(default_factory=Counter)

    def __iter__(self) -> Iterator[Finding]:
        codes_off = cache(self.rules.codes_off)
        for finding in self._findings():
            if finding.code in self.job.settings.codes and finding.code not in codes_off(finding.file):
                self.faulty[finding.file] += 1
                yield finding

    def wordless_note(self) -> str:
        more = len(self.wordless) - NAMED
        return f"No words to check in: {'; '.join(self.wordless[:NAMED])}{f'; and {more} more' if more > 0 else ''}."

    def _findings(self) -> Iterator[Finding]:
        for records, results in self.setup.run(self.job, self.source, self.source.total):
            for record, (faults, note) in zip(records, results, strict=True):
                if note in WORDLESS:
                    self.wordless.append(record.place)
                    continue
                self.checked.add(_file(record))
                unscored = [Fault(0, 0, "not-checked", f"This text has no score: {note}.")]
                yield from _placed(record, unscored if note else faults)
        for skipped in self.source.skipped:
            if skipped.has_prose:
                self.checked.add(skipped.path)
                yield Finding(skipped.path, 1, 1, 1, 1, "not-checked", "", f"Left out: {skipped.reason}")


def _file(record: Record) -> str:
    return record.path or record.place.partition(", ")[0]


def _placed(record: Record, faults: list[Fault]) -> Iterator[Finding]:
    text, position = record.text or "", _positions(record)
    for start, end, code, message, suggestions in faults:
        yield Finding(_file(record), *position(start), *position(end), code, text[start:end], message, [*suggestions])


def _positions(record: Record) -> Callable[[int], tuple[int, int]]:
    """What gives the line and column of an offset."""
    if row := record.number:
        return lambda offset: (row, offset + 1)
    form = DOCUMENTS.get(Path(record.path or "").suffix.lower())
    breaks = _PARAGRAPH_END if form and form.paragraphs else _LINE_END
    starts = [0, *(found.end() for found in breaks.finditer(record.text or ""))]

    def position(offset: int) -> tuple[int, int]:
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    return position
