"""The commands that give each text a row of measures or votes."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bats.cli.options import Engine, Input, ModelChoice, Output, Scheduler, split_names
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
    from bats.running.jobs import ReadabilityJob

    job = ReadabilityJob.of(split_names(only), coefficients or ())
    write_results(job, given, engine.setup(), output)


def measures(
    given: Input,
    output: Output,
    engine: Engine,
    only: Annotated[
        list[str] | None, Option(help="Give these measures only, with commas between.", metavar="NAMES")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Give every measure of each text."""
    from bats.running.jobs import MeasuresJob

    setup = engine.setup()
    job = MeasuresJob(setup.catalogue, setup.catalogue.select(split_names(only)))
    write_results(job, given, setup, output, scheduler=scheduler)


def labels(given: Input, output: Output, engine: Engine, scheduler: Scheduler = None) -> None:
    """Give each rule's vote: -1 abstain, 0 simple, 1 complex."""
    from bats.running.jobs import LabelsJob

    setup = engine.setup()
    write_results(LabelsJob(setup.catalogue), given, setup, output, scheduler=scheduler)


def vectors(given: Input, output: Output, engine: Engine, model: ModelChoice = "default") -> None:
    """Give a model's binary BATS vectors."""
    from bats.running.jobs import VectorsJob

    setup = engine.setup()
    write_results(VectorsJob(setup.model(model)), given, setup, output)
