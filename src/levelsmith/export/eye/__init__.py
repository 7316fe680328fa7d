"""Pictures of any region from a player's eye, lit as in the game, with no graphics card."""

from levelsmith.export.eye.renderer import render

__all__ = ["render"]
