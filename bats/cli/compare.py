"""`bats compare`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

from typer import Argument, Option

from bats.cli.options import Encoding, Engine, Format, MarkupChoice, ModelChoice, Output, OutputFile, Seed
from bats.cli.output import document_format, say, write_document, write_frame
from bats.support.errors import BatsError

if TYPE_CHECKING:
    import pandas as pd

    from bats.comparing import Comparison
    from bats.running.options import Text

Side = tuple[str, list["Text"]]  # the source or a system, by name
Part = Literal["summary", "features", "significance", "texts"]


@dataclass(frozen=True)
class Sides:
    names: Annotated[
        list[str] | None,
        Argument(help="Files whose lines match, documents, or columns of --table.", metavar="SOURCE SYSTEM..."),
    ] = None
    table: Annotated[str | None, Option(help="SOURCE and SYSTEM are columns of this table.", metavar="FILE")] = None
    text: Annotated[list[str] | None, Option(help="A text itself: first the source, then each rewrite.")] = None
    documents: Annotated[
        bool | None,
        Option("--documents/--lines", help="Each file is one text, or each line. [default: lines, in plain text]"),
    ] = None
    markup: MarkupChoice = None
    encoding: Encoding = None

    def read(self) -> list[Side]:
        from bats.files import read_table
        from bats.files.formats import TABLES
        from bats.running.options import Text

        names, markup = self.names or [], self.markup or "plain"
        if not self.table and (tables := [name for name in names if Path(name).suffix.lower() in TABLES]):
            raise BatsError(f"{tables[0]} is a table. Name its columns: bats compare --table {tables[0]} SOURCE SYSTEM")
        if len(self.text or names) < 2 or (self.text and (names or self.table)):
            raise BatsError(
                "Give a source and at least one simplification: as files (bats compare SOURCE SYSTEM), "
                "as columns (bats compare --table FILE SOURCE SYSTEM), or each with --text."
            )
        if (self.text or self.table) and self.documents is not None:
            raise BatsError("--documents and --lines are for files, not for --table or --text.")
        if self.text:
            return [(f"rewrite {number}", [Text(text, markup)]) for number, text in enumerate(self.text)]
        if self.table:
            table = read_table(self.table, names, encoding=self.encoding)
            return [(name, [Text(text, markup) for text in table.texts(name)]) for name in names]
        return self._read_files(names)

    def _read_files(self, paths: list[str]) -> list[Side]:
        from bats.files import read_texts
        from bats.files.formats import DOCUMENTS
        from bats.running.options import Text

        for path in filter(lambda path: Path(path).is_dir(), paths):
            raise BatsError(f"{path} is a folder. Name the files to compare, the source first.")
        formatted = any(Path(path).suffix.lower() in DOCUMENTS.keys() - {".txt"} for path in paths)
        lines = not (formatted if self.documents is None else self.documents)
        sources = (read_texts([path], markup=self.markup, encoding=self.encoding, lines=lines) for path in paths)
        sides = [[Text(record.text, record.markup) for record in source] for source in sources]
        if lines:
            sides = _aligned(paths, sides, asked=self.documents is False)
        short = [Path(path).name for path in paths]
        return list(zip(short if len(set(short[1:])) == len(set(paths[1:])) else paths, sides, strict=True))


def _aligned(paths: list[str], sides: list[list["Text"]], asked: bool) -> list[list["Text"]]:
    """The files' lines, if they pair up. Blank lines at the end are padding, unless another file has text there."""
    filled = [[number for number, line in enumerate(side, 1) if (line.text or "").strip()] for side in sides]
    end = max(max(numbers, default=0) for numbers in filled)
    sides = [side[:end] for side in sides]
    for path, side in zip(paths, sides, strict=True):
        if len(side) != len(sides[0]):
            raise BatsError(
                f"The files differ in their number of lines: {paths[0]} has {len(sides[0]):,} and {path} has "
                f"{len(side):,}. Line them up, or pass --documents to compare them as whole documents."
            )
    if len(filled[0]) < end and not asked:
        raise BatsError(
            f"{paths[0]} has blank lines, as a document does. "
            "Pass --documents to compare whole files, or --lines to pair their lines."
        )
    return sides


def compare(
    given: Sides,
    engine: Engine,
    model: ModelChoice = "default",
    only: Annotated[Part | None, Option(help="Write just this table.")] = None,
    seed: Seed = 0,
    format: Annotated[
        Literal["table", "csv", "jsonl", "html"] | None,
        Option(help="[default: by extension, or else table]"),
    ] = None,
    output: OutputFile = None,
) -> None:
    """Compare a source with its simplifications."""
    from bats.comparing import compare_texts
    from bats.files import refuse_overwrite

    output = None if str(output) == "-" else output
    form = format or document_format(output)
    if form == "html" and only:
        raise BatsError("--only does not apply to the HTML report, which holds every table.")
    setup = engine.setup()
    inputs = [given.table] if given.table else given.names or []
    refuse_overwrite(output, [*inputs, model, *setup.resources.lexicons.values()])
    (_, source), *systems = given.read()
    comparison = compare_texts(source, systems, setup, model, seed)

    if form in ("table", "html") and not only:
        write_document([comparison.to_html() if form == "html" else f"{comparison}\n"], output)
    else:
        rows = _rows(comparison, only, nested=form in ("jsonl", "ndjson", "json"))
        write_frame(rows, Output("table" if form == "table" else cast(Format, format), output))
    if output or only or form != "table":  # or else they have just been printed
        for caution in comparison.cautions:
            say(caution)


def _rows(comparison: "Comparison", only: Part | None, nested: bool) -> "pd.DataFrame":
    """One table. By default it is the summary, in which JSON also nests the features and the significance."""
    if only in ("significance", "texts"):
        return getattr(comparison, only)
    if only == "features":
        return comparison.features.reset_index(allow_duplicates=True)
    rows, pairs = comparison.summary.reset_index(), comparison.significance
    if nested and not only:
        rows["features"] = [comparison.features[name].to_dict() for name in rows["system"]]
        rows["significance"] = [
            pairs[(pairs["system"] == name) | (pairs["other"] == name)].to_dict("records") for name in rows["system"]
        ]
    return rows.assign(signature=comparison.signature)
