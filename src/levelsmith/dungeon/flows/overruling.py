"""The warning for settings that a typed flow leaves without effect."""

import logging

from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.settings import FOR_DRAWN_FLOWS, Settings


def report_overruled(settings: Settings, flow: Flow) -> None:
    """Tell the user of each setting that was given and that a typed flow does not follow."""
    counts = {"rooms": len(flow.rooms), "floors": flow.floors, "locks": flow.locks}
    harmless = {name: Settings.model_fields[name].default for name in FOR_DRAWN_FLOWS} | counts
    given = [name for name in harmless if name in settings.model_fields_set]
    if overruled := [name for name in given if getattr(settings, name) != harmless[name]]:
        logging.getLogger("levelsmith").warning(
            "The flow overrules these settings: %s.",
            ", ".join(f"{n} (it has {counts[n]})" if n in counts else n for n in overruled),
        )
