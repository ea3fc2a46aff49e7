"""The command line: a thin layer on the library. Commands import what they need when they run."""

import atexit
import gc
from collections.abc import Callable
from typing import Annotated, Any

import typer

from bats import __version__
from bats.cli import catalogue, compare, download, explain, inspect, rank, score, serve, tables, training
from bats.cli.arguments import arguments
from bats.cli.faults import guarded, own_process
from bats.cli.options import with_groups


def _print_version(asked: bool) -> None:
    if asked:
        print(f"bats {__version__}")
        raise typer.Exit


def _bats(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Say how simple an English text is, and why."""


def _group(*commands: Callable[..., None], **settings: Any) -> typer.Typer:
    group = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
        **settings,
    )
    for command in commands:
        group.command(command.__name__.rstrip("_"))(with_groups(guarded(command)))
    return group


app = _group(
    score.score,
    explain.explain,
    compare.compare,
    tables.readability,
    tables.measures,
    tables.labels,
    tables.vectors,
    training.train,
    training.evaluate,
    inspect.inspect,
    training.recalibrate,
    rank.rank,
    serve.serve,
    download.download,
    callback=_bats,
)
app.add_typer(
    _group(catalogue.list_, catalogue.new, catalogue.check),
    name="catalogue",
    help="List, start or check rules.",
)


def _collect_garbage_seldom() -> None:
    """Most of a command's objects live until it ends. Searching them for garbage takes a fifth of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def main() -> None:
    _collect_garbage_seldom()
    with own_process():
        app(arguments(), prog_name="bats")
