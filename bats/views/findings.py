"""Findings for a terminal, a program, GitHub's annotations or a SARIF viewer."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bats import __version__
from bats.checking import CODES, Finding
from bats.files import printable

SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

_GITHUB_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_DATA | str.maketrans({":": "%3A", ",": "%2C"})


class Findings(list[Finding]):
    """What `bats.check` gives: a list of `Finding`, which prints as the command does.

    `pandas.DataFrame(findings)` makes a table of it.

    Attributes:
        signature: The model, all that it was built from, and the known words.
    """

    def __init__(self, findings: Iterable[Finding] = (), signature: str = "") -> None:
        super().__init__(findings)
        self.signature = signature

    def __str__(self) -> str:
        return "\n".join(map(as_text, self))


def as_text(finding: Finding) -> str:
    """One line, `file:line:column: code message`, which editors can follow to the place."""
    line = f"{finding.file}:{finding.line}:{finding.column}: {finding.code} {finding.advice}"
    return " ".join(printable(line).splitlines())


def as_json(finding: Finding) -> str:
    """One line of JSON."""
    return json.dumps(finding.to_dict())


def as_annotation(finding: Finding) -> str:
    """A workflow command of GitHub Actions. Its columns are allowed only within one line, and include the last."""
    properties = {"title": f"bats ({finding.code})", "file": _portable(finding.file), "line": finding.line}
    properties["endLine"] = finding.end_line
    if finding.line == finding.end_line:
        properties |= {"col": finding.column, "endColumn": max(finding.end_column - 1, finding.column)}
    listed = ",".join(f"{name}={str(value).translate(_GITHUB_PROPERTY)}" for name, value in properties.items())
    return printable(f"::error {listed}::{finding.advice.translate(_GITHUB_DATA)}")


def as_sarif(findings: Iterable[Finding], signature: str) -> str:
    """A whole log in SARIF 2.1.0."""
    rules = [{"id": code, "shortDescription": {"text": meaning}} for code, meaning in CODES.items()]
    run = {
        "tool": {"driver": {"name": "bats", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(finding) for finding in findings],
        "properties": {"signature": signature},
    }
    return json.dumps({"$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def report(findings: Iterable[Finding], format: str, signature: str) -> Iterator[str]:
    """The findings in a format, piece by piece as they come."""
    if format == "sarif":
        return iter([as_sarif(findings, signature) + "\n"])
    show = {"text": as_text, "jsonl": as_json, "github": as_annotation}[format]
    return (show(finding) + "\n" for finding in findings)


def _sarif_result(finding: Finding) -> dict[str, Any]:
    region: dict[str, Any] = {"startLine": finding.line}
    if finding.text:
        region |= {"startColumn": finding.column, "endLine": finding.end_line, "endColumn": finding.end_column}
        region["snippet"] = {"text": finding.text}
    path = Path(_portable(finding.file))
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    return {
        "ruleId": finding.code,
        "ruleIndex": list(CODES).index(finding.code),
        "level": "warning",
        # In a message, square brackets would make a link and braces a placeholder.
        "message": {"text": finding.advice.translate(str.maketrans({"[": r"\[", "]": r"\]", "{": "{{", "}": "}}"}))},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "properties": {"suggestions": finding.suggestions},
    }


def _portable(file: str) -> str:
    """With forward slashes, and from the current folder if it is inside it, as services match files by."""
    path = Path(file)
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()
