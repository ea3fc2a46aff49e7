"""`bats score`, with its filters and its gate."""

from typing import Annotated, Any

from typer import Exit, Option

from bats.cli.options import Engine, Input, ModelChoice, Output, Scheduler
from bats.cli.output import say, write_results


def _limit(help: str) -> Any:
    return Option(min=0, max=1, help=help, metavar="X")


def score(
    given: Input,
    output: Output,
    engine: Engine,
    model: ModelChoice = "default",
    interval: Annotated[bool, Option("--interval", help="Add a 90% interval and the level in words.")] = False,
    under: Annotated[float | None, _limit("Keep only rows with a complexity under X.")] = None,
    over: Annotated[float | None, _limit("Keep only rows with a complexity over X.")] = None,
    simplest: Annotated[int | None, Option(min=1, help="Keep only the N simplest, in order.", metavar="N")] = None,
    fail_above: Annotated[float | None, _limit("Exit with status 1 if any text is above X.")] = None,
    scheduler: Scheduler = None,
) -> None:
    """Score texts from 0 (simple) to 1 (complex)."""
    from bats.running.jobs import ScoreJob
    from bats.running.rows import Selection

    setup, selection = engine.setup(), Selection(under, over, simplest, fail_above)
    tally = write_results(ScoreJob(setup.model(model), interval), given, setup, output, selection, [model], scheduler)
    if tally.failed:
        say("\n".join(tally.first_failures))
        say(f"{tally.failed} of {tally.seen} texts are above {fail_above:g}.")
        raise Exit(1)
