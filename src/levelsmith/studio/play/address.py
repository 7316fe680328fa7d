"""The address at which the studio plays a level that was asked for on the command line."""

from urllib.parse import urlencode

from levelsmith.core.settings import SettingsModel
from levelsmith.studio.worlds.store import Worlds


def game_path(worlds: Worlds, seed: str, settings: SettingsModel) -> str:
    """The page and query of the level's game. Refuses a level that is too large to play."""
    host = worlds.host
    spec = host.spec_of(seed, settings, worlds.workshop.heightmaps)
    host.refuse_if_too_large_to_hold(worlds.get(spec))
    query = urlencode(spec.model_dump(exclude_none=True), doseq=True, safe="=")
    # Without settings or a flow, the game would choose a short level of its own.
    return f"{host.game}?{query}{'' if spec.set or spec.flow else '&full'}"
