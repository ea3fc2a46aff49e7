"""The commands that give each text a row of measures or votes."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bats.cli.options import Engine, Input, ModelChoice, Output, split_names
from bats.cli.output import write_results


def readability(
    given: Input,
    output: Output,
    engine: Engine,
    only: Annotated[
        list[str] | None, Option(help="Give these formulas only, such as fkgl,smog,counts.", metavar="NAMES")
    ] = None,
    coefficients: Annotated[
        list[Path] | None,
        Option(help="Add a formula from `bats recalibrate`. May be repeated.", metavar="FILE"),
    ] = None,
) -> None:
    """Give counts, NERF, the traditional formulas and reading time."""
    from bats.api.jobs import Readability

    source = given.read()
    job = Readability.of(split_names(only), coefficients or ())
    write_results(job, source, engine.setup(), output, inputs=coefficients or ())


def measures(
    given: Input,
    output: Output,
    engine: Engine,
    only: Annotated[
        list[str] | None, Option(help="Give these measures only, with commas between.", metavar="NAMES")
    ] = None,
) -> None:
    """Give every measure of each text."""
    from bats.api.jobs import Measures

    source, setup = given.read(), engine.setup()
    write_results(Measures(setup.catalogue, setup.catalogue.select(split_names(only))), source, setup, output)


def labels(given: Input, output: Output, engine: Engine) -> None:
    """Give each rule's vote: -1 abstain, 0 simple, 1 complex."""
    from bats.api.jobs import Labels

    source, setup = given.read(), engine.setup()
    write_results(Labels(setup.catalogue), source, setup, output)


def vectors(given: Input, output: Output, engine: Engine, model: ModelChoice = "default") -> None:
    """Give a model's binary BATS vectors."""
    from bats.api.jobs import Vectors

    source, setup = given.read(), engine.setup()
    write_results(Vectors(setup.model(model)), source, setup, output, inputs=[model])
