"""`bats catalogue list`, `new` and `check`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from bats.cli.options import CatalogueFolder, Column, Encoding, Engine, Output
from bats.cli.output import say, write_frame
from bats.cli.training import Scale


def list_(
    output: Output,
    what: Annotated[Literal["rules", "features", "measures"], Argument(help="What to list.")] = "rules",
    catalogue: CatalogueFolder = None,
) -> None:
    """List the rules, features or measures."""
    from bats.catalogue import load

    write_frame(load(catalogue).table(what), output)


def new(folder: Annotated[Path, Argument(help="A new or empty folder.", metavar="DIR")]) -> None:
    """Start a catalogue that extends the built-in one."""
    from bats.catalogue import create

    create(folder)
    say(f"Created {folder}. Edit its files, then run: bats catalogue check {folder}")


def check(
    output: Output,
    engine: Engine,
    folder: Annotated[Path | None, Argument(help="[default: the built-in catalogue]", metavar="DIR")] = None,
    texts: Annotated[
        str | None, Option(help="A file of texts, or a corpus, to try the rules on.", metavar="DATA")
    ] = None,
    column: Column = None,
    target: Annotated[str | None, Option(help="The column of ratings. [default: score]", metavar="NAME")] = None,
    higher: Annotated[Literal["harder", "easier"], Option(help="What a higher rating means.")] = "harder",
    scale: Scale = None,
    encoding: Encoding = None,
) -> None:
    """Check a catalogue's own rules, and try them on texts."""
    from bats.files import claim_output
    from bats.training import check_catalogue

    claim_output(output.path, output.format)
    options = engine.options() | {"catalogue": folder or engine.catalogue}
    report = check_catalogue(
        texts, column=column or "text", target=target, higher=higher, scale=scale, encoding=encoding, **options
    )
    flagged = report[report["problem"] != ""]
    if texts or len(flagged):
        write_frame(report if texts else flagged, output)
    say(f"The catalogue loads. {len(report)} rules checked; {len(flagged)} need a look.")
