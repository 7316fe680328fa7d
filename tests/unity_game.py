"""The Unity game's own levels. They are not ours to ship, so they lie outside the checkout."""

import os
from pathlib import Path

import pytest

_USUAL = Path(__file__).parents[2] / "shared/data/blocks-puzzle-game/GameData.txt"

GAME_DATA = Path(os.environ.get("UNITY_GAME_DATA", _USUAL))
needs_game_data = pytest.mark.skipif(
    not GAME_DATA.exists(), reason="set UNITY_GAME_DATA to the Unity game's GameData.txt"
)
