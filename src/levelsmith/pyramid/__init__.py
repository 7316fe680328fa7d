"""A maze tomb in a pyramid half sunk in dunes, made chunk by chunk and proved playable."""

from levelsmith.pyramid.configuration import load_settings
from levelsmith.pyramid.floors.layout import Floor, Room
from levelsmith.pyramid.generator import GENERATOR, Match, check_seeds, measure, search
from levelsmith.pyramid.monument import Monument
from levelsmith.pyramid.phases import PHASES, feature, floor_feature
from levelsmith.pyramid.plan import Plan
from levelsmith.pyramid.plugins import room
from levelsmith.pyramid.proof import check, require_playable
from levelsmith.pyramid.settings import GENERATOR_VERSION, Settings
from levelsmith.pyramid.site import Site
from levelsmith.pyramid.world import PyramidWorld, create_world
from levelsmith.quest import Failure, PlaceGraph, Verdict, place_graph

__all__ = [
    "GENERATOR",
    "GENERATOR_VERSION",
    "PHASES",
    "Failure",
    "Floor",
    "Match",
    "Monument",
    "PlaceGraph",
    "Plan",
    "PyramidWorld",
    "Room",
    "Settings",
    "Site",
    "Verdict",
    "check",
    "check_seeds",
    "create_world",
    "feature",
    "floor_feature",
    "load_settings",
    "measure",
    "place_graph",
    "require_playable",
    "room",
    "search",
]  # fmt: skip
