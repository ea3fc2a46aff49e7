"""`bats download`."""

from typing import Annotated

from typer import Argument

from bats.cli.output import say


def download(
    corpora: Annotated[list[str] | None, Argument(help="Corpora to fetch too, or all.", metavar="CORPUS")] = None,
) -> None:
    """Fetch the parser, and any corpora, for use offline."""
    from bats.api.offline import download

    say(f"Ready. To work offline elsewhere, copy {download(*corpora or ())} there and set BATS_CACHE to it.")
