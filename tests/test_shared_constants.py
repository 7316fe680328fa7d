"""What the browser must spell out for itself agrees with the Python."""

import re
from pathlib import Path

from levelsmith.puzzle.colors import PALETTE

PIECES = Path(__file__).parents[1] / "web/src/shared/pieces.ts"


def test_the_browser_has_the_palette_of_the_pieces():
    [listed] = re.findall(r"const PALETTE = \[(.*?)\]", PIECES.read_text("utf-8"), re.DOTALL)
    assert tuple(re.findall(r'"(.*?)"', listed)) == PALETTE
