"""The Unity game's own levels. They are not ours to ship, so `UNITY_GAME_DATA` names the file."""

import os
from pathlib import Path

import pytest

GAME_DATA = Path(os.environ.get("UNITY_GAME_DATA", ""))
needs_game_data = pytest.mark.skipif(
    not GAME_DATA.name, reason="set UNITY_GAME_DATA to the Unity game's GameData.txt"
)
