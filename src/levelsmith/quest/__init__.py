"""What a level promises, and the proof that its voxels keep the promise. It knows no generator."""

from levelsmith.quest.body import Body
from levelsmith.quest.builds import check_build
from levelsmith.quest.definition import Quest, load_quest, quest_of
from levelsmith.quest.graph import PlaceGraph, place_graph
from levelsmith.quest.proof import check
from levelsmith.quest.proof.plays import Step
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Failure, Verdict
from levelsmith.quest.routes import route, winning_play
from levelsmith.quest.world import LevelWorld
from levelsmith.voxel.promises import Gate, Pickup

__all__ = [
    "Body",
    "Failure",
    "Gate",
    "LevelWorld",
    "Pickup",
    "PlaceGraph",
    "Quest",
    "Step",
    "Survey",
    "Verdict",
    "check",
    "check_build",
    "load_quest",
    "place_graph",
    "quest_of",
    "route",
    "winning_play",
]  # fmt: skip
