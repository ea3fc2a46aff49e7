"""`bats serve`: the editor."""

from contextlib import suppress
from threading import Thread
from typing import Annotated

from typer import Option

from bats.cli.options import ModelChoice, Tools
from bats.cli.output import say
from bats.cli.settings import Project


def serve(
    tools: Tools,
    project: Project,
    model: ModelChoice = "default",
    port: Annotated[int, Option(min=0, max=65535, help="The port; 0 takes any free one.", metavar="N")] = 8228,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Open an editor that explains your text as you write."""
    import webbrowser

    from bats.web import Server, create_app

    server = Server(port)
    app = create_app(model, **(tools.options() | project.options()))
    with suppress(KeyboardInterrupt):
        say(f"The editor is at {server.url} (Ctrl-C stops it).")
        if not no_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.run(app)
