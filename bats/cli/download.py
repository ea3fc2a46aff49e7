"""`bats download`."""

from typing import Annotated

from typer import Argument

from bats.cli.output import say


def download(
    names: Annotated[
        list[str] | None,
        Argument(help="A corpus, all for every corpus, or deep for that model's encoder.", metavar="NAME"),
    ] = None,
) -> None:
    """Fetch the parser, and any corpora or encoder, for use offline."""
    from bats.api.offline import download

    say(f"Ready. To work offline elsewhere, copy {download(*names or ())} there and set BATS_CACHE to it.")
    if names and "deep" in names:
        from huggingface_hub.constants import HF_HUB_CACHE

        say(f"For the encoder, also copy {HF_HUB_CACHE}, set HF_HUB_CACHE to it, and set HF_HUB_OFFLINE=1.")
