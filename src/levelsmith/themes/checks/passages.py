"""Props that would block a corridor or a doorway, or reach out of their tile."""

from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.themes.definition import Definition
from levelsmith.themes.tables import MistakeError


class _Space(NamedTuple):
    """What fits in a place, which is one cell deep."""

    widths: tuple[int, ...]
    height: int
    supports: tuple[str, ...]
    may_be_solid: bool = False


_ACROSS = ("none", "floor", "ceiling")
_FRAME, _DOORWAY = _Space((3,), 5, _ACROSS), _Space((3,), 3, _ACROSS)
_TRACK = _Space((1,), 1, ("floor", "none"))
_PLACES = {
    "walls": _Space((1, 2, 3), 4, ("floor", "wall", "ceiling", "none"), may_be_solid=True),
    "ceiling": _Space((1,), 3, ("ceiling", "none")),
    "scattered": _Space((1,), 3, ("floor", "none")),
}


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    for name, space, where in _uses(definition):
        if (prop := definition.props.get(name)) is None:
            continue
        width, height, depth = prop.size
        if prop.solid and not space.may_be_solid:
            yield MistakeError(f"{name} would block the way; give it solid = false", *where)
        if width not in space.widths or height > space.height or depth > 1:
            wide = " or ".join(map(str, space.widths))
            wanted = f"it must be {wide} wide, up to {space.height} high and 1 deep"
            yield MistakeError(f"{name} has the size {list(prop.size)}; here {wanted}", *where)
        if prop.support not in space.supports:
            wanted = f'here it needs "{space.supports[0]}"'
            yield MistakeError(f'{name} has the support "{prop.support}"; {wanted}', *where)


def _uses(definition: Definition) -> Iterator[tuple[str, _Space, tuple[str | int, ...]]]:
    corridors = definition.corridors
    yield definition.doorways.prop, _DOORWAY, ("doorways", "prop")
    yield corridors.frame_prop, _FRAME, ("corridors", "frame_prop")
    for key in ("track", "track_bend", "track_slope"):
        yield getattr(corridors, key), _TRACK, ("corridors", key)
    for number, rule in enumerate(corridors.furniture):
        for name in rule.props:
            yield name, _PLACES[rule.at], ("corridors", "furniture", number, "props")
