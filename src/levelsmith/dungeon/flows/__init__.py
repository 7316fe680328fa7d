"""Flows: the designer's graph of rooms, keys and locks, whether typed or drawn."""

from collections.abc import Mapping
from typing import Any

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike
from levelsmith.core.settings.files import read_settings
from levelsmith.dungeon.flows.definition import Flow, FlowRoom, Holding, Link
from levelsmith.dungeon.flows.drawing import draw_flow
from levelsmith.dungeon.flows.floors import with_floors
from levelsmith.dungeon.flows.overruling import report_overruled
from levelsmith.dungeon.flows.progress import progress
from levelsmith.dungeon.flows.proof import prove
from levelsmith.dungeon.flows.puzzles import with_puzzles
from levelsmith.dungeon.flows.reading import read_flow
from levelsmith.dungeon.settings import Settings

__all__ = ["Flow", "FlowRoom", "Holding", "Link", "flow_for", "load_flow", "progress", "typed_flow"]

_LARGEST_FILE = 2**23


def load_flow(path: PathLike) -> Flow:
    """The flow of a TOML or JSON file. One that is not sound raises an `InputError`."""
    values = read_settings(path, _LARGEST_FILE)
    try:
        return _proved(values)
    except InputError as error:
        raise InputError(f"in {path}, {error}") from None


def flow_for(settings: Settings, key: int, flow: Flow | Mapping[str, Any] | None = None) -> Flow:
    """A sound flow in which every room has its floor and every puzzle its code.

    It is the one given, or else that of the file in the settings, or else a drawn one.
    """
    return with_puzzles(typed_flow(settings, flow) or draw_flow(settings, key), key)


def typed_flow(settings: Settings, flow: Flow | Mapping[str, Any] | None = None) -> Flow | None:
    """The flow given, or else that of the file in the settings, proved and with its floors."""
    if flow is not None:
        sound = _proved(flow.as_json() if isinstance(flow, Flow) else flow)
    elif settings.flow is not None:
        sound = load_flow(settings.flow)
    else:
        return None
    complete = with_floors(sound, settings.floors)
    report_overruled(settings, complete)
    return complete


def _proved(values: object) -> Flow:
    flow = read_flow(values)
    prove(flow)
    return flow
