"""Sunlit pictures of any region, in parallel projection, with no graphics card."""

from levelsmith.export.isometric.camera import Direction
from levelsmith.export.isometric.renderer import render

__all__ = ["Direction", "render"]
