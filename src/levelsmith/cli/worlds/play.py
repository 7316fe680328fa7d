"""A generator's `play` command."""

import typer

from levelsmith.cli.common import SeedOption, chosen_seed
from levelsmith.cli.serving import BrowserOption, PortOption, serve
from levelsmith.cli.worlds.commands import generator_and_settings
from levelsmith.cli.worlds.options import PluginOption, SetOption, SettingsOption
from levelsmith.core.progress import stage


def play(
    context: typer.Context,
    seed: SeedOption = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
    port: PortOption = None,
    browser: BrowserOption = True,
) -> None:
    """Play in your browser the level that `generate` would write. Only this machine can connect."""
    generator, settings = generator_and_settings(context, settings_file, overrides, plugins)
    seed = chosen_seed(seed)
    # This refuses all that `generate` would. The studio alone would put up with a broken theme.
    with stage(f"Planning the {generator.noun}"):
        generator.create_world(seed, settings, plugins=plugins or ())

    from levelsmith.studio.app import create_app
    from levelsmith.studio.play.address import game_path

    # No request may name a folder, so a generator that has themes gets its own as the app is made.
    app = create_app(plugins or (), getattr(settings, "theme", None))
    path = game_path(app.state.worlds[generator.name], seed, settings)
    # The status line and the list of inputs are for one job, and must end before serving begins.
    context.find_root().close()
    serve(app, f"The {generator.noun}", path, port=port, browser=browser)
