"""Where a player gets stuck in a build that has no goal: all that has no way back to the start."""

from collections.abc import Iterator

import numpy as np

from levelsmith.quest.builds.site import Site
from levelsmith.quest.proof.plays import Step
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Failure
from levelsmith.voxel.walking.floors import patch_numbers
from levelsmith.voxel.walking.moves import cells_at


def pits_of(survey: Survey, site: Site) -> Iterator[Failure]:
    """A failure for each patch of floor that one drops into for good, the largest first.

    The ground round the build is not its maker's, so to be stranded there is no failure.
    """
    moves = survey.moves
    is_lost = ~survey.cells_in([survey.map.start])
    patches = np.full(len(is_lost), -1, np.int32)
    patches[is_lost] = patch_numbers(cells_at(moves.box, moves.indices[is_lost]))
    starts, drops = moves.crossings(is_lost.astype(np.int32), is_lost.astype(np.int32))
    ends = moves.ends[drops]
    counts = site.are_within(cells_at(moves.box, moves.indices[ends]))
    starts, ends = starts[counts], ends[counts]
    # Cells are numbered from the start outwards, so the first drop into a patch is the nearest.
    entered, firsts = np.unique(patches[ends], return_index=True)
    sizes = np.bincount(patches[is_lost])[entered]
    for row in np.argsort(-sizes, kind="stable"):
        edge, landing = moves.cells([starts[firsts[row]], ends[firsts[row]]])
        place = "a single cell" if sizes[row] == 1 else f"a floor of {sizes[row]:,} cells"
        play = (Step("drop", edge, landing=landing),)
        yield Failure("trap", place, landing, "there is no way back to the start", play)
