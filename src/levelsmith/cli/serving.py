"""Running the studio from a command, and opening the browser on it."""

import contextlib
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from levelsmith.cli.status_line import end_status_line

if TYPE_CHECKING:
    from fastapi import FastAPI

PortOption = Annotated[
    int | None, typer.Option(help="By default 8642, or any free port if that is taken.")
]
BrowserOption = Annotated[bool, typer.Option(help="Open the page in your browser.")]


def serve(
    app: "FastAPI",
    subject: str,
    path: str = "",
    *,
    port: int | None,
    browser: bool,
    meanwhile: Callable[[], None] | None = None,
) -> None:
    """Say where `subject` is, and serve until Ctrl-C. `meanwhile` runs in the background."""
    import webbrowser

    from levelsmith.studio.server import address_of, listen, server_for

    end_status_line()
    server = server_for(app)
    with listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        address = address_of(listener) + path
        typer.echo(f"{subject} is at {address} (Ctrl-C stops it)")
        if browser:
            # Some browsers keep their caller waiting until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        if meanwhile:
            threading.Thread(target=meanwhile, daemon=True).start()
        server.run(sockets=[listener])
