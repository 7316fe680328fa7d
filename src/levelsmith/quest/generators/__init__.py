"""What is written once for every generator of voxel levels: batches, measures and seed search."""

from levelsmith.quest.generators.batches import Blueprint, check_seeds
from levelsmith.quest.generators.description import Generator
from levelsmith.quest.generators.measures import ROUTE_LENGTH, Measure, Needs, Subject, measure
from levelsmith.quest.generators.searching import Match, match_type, search

__all__ = [
    "ROUTE_LENGTH",
    "Blueprint",
    "Generator",
    "Match",
    "Measure",
    "Needs",
    "Subject",
    "check_seeds",
    "match_type",
    "measure",
    "search",
]  # fmt: skip
