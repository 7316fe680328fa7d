"""A maze tomb in a pyramid half sunk in dunes, made chunk by chunk and proved playable."""

from levelsmith.pyramid.monument import Monument
from levelsmith.pyramid.plan import Plan
from levelsmith.pyramid.proof import Failure, Verdict, check, check_seeds
from levelsmith.pyramid.settings import GENERATOR_VERSION, Settings, load_settings
from levelsmith.pyramid.world import PyramidWorld, create_world

__all__ = [
    "GENERATOR_VERSION", "Failure", "Monument", "Plan", "PyramidWorld", "Settings", "Verdict",
    "check", "check_seeds", "create_world", "load_settings",
]  # fmt: skip
