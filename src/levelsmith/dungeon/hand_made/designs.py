"""The design of a room whose kind is hand-made."""

from levelsmith.dungeon.hand_made import plots
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes.hand_made.build import Build
from levelsmith.themes.kinds import Ceiling, RoomKind, Shape


def design_for(
    kind: RoomKind,
    build: Build,
    links: int,
    shape: Shape,
    ceiling: Ceiling,
    size: tuple[int, int] | None = None,
) -> Design:
    """The shape, the ceiling and the least size are those of a hall, if the build stands in one."""
    if build.stands == "hall":
        plot = plots.in_hall(build, shape, ceiling)
        width, depth = map(max, sorted(plot.size), sorted(size or plot.size))
        return Design(kind, shape, ceiling, None, (width, depth), plot)
    way_round = plots.with_way_round(build)
    plot = plots.with_lanes(build) if plots.takes(build, links) else way_round
    return Design(kind, "rectangle", "flat", None, plot.size, plot, way_round)
