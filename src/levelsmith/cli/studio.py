"""The `levelsmith studio` command."""

from typing import Annotated

import typer

from levelsmith.cli.serving import BrowserOption, PortOption, serve
from levelsmith.cli.worlds.options import PluginOption
from levelsmith.core.progress import stage


def studio(
    port: PortOption = None,
    browser: BrowserOption = True,
    plugins: PluginOption = None,
    theme: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER", help="The dungeons' theme. They are redrawn whenever it is saved."
        ),
    ] = None,
) -> None:
    """Edit, inspect and play levels in the browser. Only this machine can connect."""
    with stage("Starting the studio"):
        from levelsmith.studio.app import create_app
        from levelsmith.studio.worlds.dungeon.warming import warm_kernels

        app = create_app(plugins or (), theme)
    serve(app, "The studio", port=port, browser=browser, meanwhile=warm_kernels)
