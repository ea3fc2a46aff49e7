"""`bats explain`: the reasons behind each score, for a person, a program or a prompt."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from bats.cli.options import Engine, Input, ModelChoice, OutputFile
from bats.cli.output import document_format, write_document

if TYPE_CHECKING:
    from bats.explaining import ExplanationData

Format = Annotated[
    Literal["table", "jsonl", "html", "prompt", "csv"] | None,
    Option("--format", help="[default: by extension, or else table]"),
]


def explain(
    given: Input, engine: Engine, model: ModelChoice = "default", format: Format = None, path: OutputFile = None
) -> None:
    """Give each score's reasons, and the words behind them."""
    from bats.files import refuse_overwrite, unique_names, write_rows
    from bats.running.jobs import ExplainJob
    from bats.views.explanation import rows

    source, setup = given.read(), engine.setup()
    path = None if str(path) == "-" else path
    refuse_overwrite(path, [*source.paths, *setup.resources.lexicons.values(), model])
    loaded = setup.model(model)
    batches = setup.run(ExplainJob(loaded), source, source.total)
    results = (zip(records, explanations, strict=True) for records, explanations in batches)
    form = format or document_format(path)

    if form in ("table", "html", "prompt"):
        alone = bool(given.text) and source.total == 1
        titled = (("" if alone else record.place, each) for batch in results for record, each in batch)
        write_document(_document(titled, form, on_screen=not path and sys.stdout.isatty()), path)
        return
    layout = rows.Nested() if form in ("jsonl", "ndjson", "json") else rows.Flat.of(loaded)
    with write_rows(path, format, unique_names(source.columns, layout.columns)) as writer:
        for batch in results:
            writer.write([(*record.values, *layout.row(each)) for record, each in batch])


def _document(titled: Iterable[tuple[str, "ExplanationData"]], form: str, on_screen: bool) -> Iterator[str]:
    from bats.views.explanation.prompt import as_prompt
    from bats.views.explanation.report import report
    from bats.views.explanation.terminal import as_terminal

    if form == "html":
        return report(titled)
    show = as_prompt if form == "prompt" else partial(as_terminal, on_screen=on_screen)
    return ("\n" * bool(number) + show(each, title) + "\n" for number, (title, each) in enumerate(titled))
