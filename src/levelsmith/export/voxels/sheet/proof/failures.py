"""Failures in a picture: a numbered badge where each lies, and a list of their sentences."""

import collections
import itertools
import math
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.lettering import (
    BRIGHT,
    CARD,
    FAINT,
    INK,
    letter,
    wrapped,
)
from levelsmith.export.voxels.sheet.maps import Map, Point
from levelsmith.export.voxels.sheet.symbols import DISC, STROKE, Symbol, stamp
from levelsmith.quest import Failure, Gate, Quest
from levelsmith.voxel.box import Cell

_BADGE = Symbol("Failure", DISC, "#d92b3a", rim="#ffffff")
_DOT = Symbol("More of the same", DISC, _BADGE.color, 0.45, _BADGE.rim)
_MOST_BADGES, _MOST_NAMED = 4, 3
_BADGE_PIXELS = 22
# A badge stands this far from its cell, so that it hides no gate or pickup, or else farther.
_BADGE_DISTANCES = (40, 64, 88)
_BADGE_BEARINGS = (45, 135, -45, -135, 0, 90, 180, -90)
_PADDING, _INDENT, _LINE, _TEXT_SIZE, _MOST_LINES = 14, 56, 26, 19, 3


class Entry(NamedTuple):
    """Failures that have one cause, and so share a number. One shut gate can bar hundreds."""

    number: int
    failures: Sequence[Failure]
    walk_color: str | None
    """That of the line which shows their play, if one is drawn."""


def by_cause(failures: Iterable[Failure]) -> list[list[Failure]]:
    """Those with the same problem and the same play together, in the order of the first of each."""
    groups = collections.defaultdict(list)
    for failure in failures:
        groups[failure.problem, failure.play].append(failure)
    return list(groups.values())


def gates_named_in(entries: Sequence[Entry], quest: Quest) -> list[Gate]:
    """The gates that the list speaks of, which a reader will look for on the maps."""
    words = set()
    for first in (entry.failures[0] for entry in entries):
        words |= {first.place, *first.problem.replace(",", " ").split()}
        words |= {step.id for step in first.play}
    return [gate for gate in quest.gates if gate.id in words]


def draw_failures(
    drawn: Map, entries: Sequence[Entry], on_map: Container[Cell], taken: Sequence[Cell]
) -> None:
    """Badges point at the first few failures of each entry on this map, and the rest get a dot.

    A badge keeps off the other badges and the `taken` cells.
    """
    badges = []
    for entry in entries:
        cells = list(dict.fromkeys(each.cell for each in entry.failures if each.cell in on_map))
        badged = cells if len(cells) <= _MOST_BADGES else cells[:1]
        badges += [(entry.number, drawn.point(cell)) for cell in badged]
        for cell in cells[len(badged) :]:
            drawn.stamp(_DOT, cell)
    draw = ImageDraw.Draw(drawn.image)
    occupied = [*map(drawn.point, taken), *(target for _, target in badges)]
    places = []
    for _, target in badges:
        places.append(_free_place(target, occupied, drawn.image.size))
        occupied.append(places[-1])
        # The pointer stops short of a symbol that already marks the cell.
        gap = drawn.symbol_pixels * 0.6 if target in occupied[: len(taken)] else 0
        share = gap / max(math.dist(target, places[-1]), 1)
        tip = [near + (far - near) * share for near, far in zip(target, places[-1], strict=True)]
        draw.line([*tip, *places[-1]], INK, 4)
        draw.line([*tip, *places[-1]], _BADGE.rim, 2)
        draw.circle(tip, 3, _BADGE.color, _BADGE.rim)
    for (number, _), place in zip(badges, places, strict=True):
        _draw_badge(drawn.image, number, place)
        drawn.stamped.append((place, _BADGE_PIXELS + 6))


def list_of(entries: Sequence[Entry], left_out: int, width: int) -> Image.Image:
    """A card with each failure's sentence, and under it the play that shows it."""
    room = width - _INDENT - _PADDING
    texts = [_lines(entry.failures, room) for entry in entries]
    height = sum(len(lines) * _LINE + _PADDING for lines in texts) + _LINE * bool(left_out)
    card = Image.new("RGB", (width, height + _PADDING), CARD)
    draw, y = ImageDraw.Draw(card), _PADDING + _LINE / 2
    for entry, lines in zip(entries, texts, strict=True):
        _draw_badge(card, entry.number, (_INDENT / 2, y))
        if entry.walk_color:
            first_of_play = [color for _, color in lines].index(FAINT)
            stroke = Symbol("", STROKE, entry.walk_color, rim=None)
            stamp(card, stroke, _INDENT / 2, y + first_of_play * _LINE, 32)
        for text, color in lines:
            letter(draw, (_INDENT, y), text, _TEXT_SIZE, color, room=room)
            y += _LINE
        y += _PADDING
    if left_out:
        letter(draw, (_INDENT, y - _PADDING / 2), f"And {left_out:,} more.", _TEXT_SIZE, room=room)
    return card


def _lines(failures: Sequence[Failure], room: int) -> list[tuple[str, str]]:
    """Each with its colour."""
    first, *others = failures
    # A place of one word is a gate's id, which keeps its case.
    place = first.place[0].upper() + first.place[1:] if " " in first.place else first.place
    sentence = f"{place}, cell {first.cell}: {first.problem}."
    if others:
        names = list(dict.fromkeys(each.place for each in others))
        named = ", ".join(names[:_MOST_NAMED]) + (" and others" if names[_MOST_NAMED:] else "")
        sentence += f" The same holds for {len(others):,} more: {named}."
    lines = [(line, BRIGHT) for line in wrapped(sentence, _TEXT_SIZE, room, _MOST_LINES)]
    if first.play:
        play = f"Play: {', '.join(map(str, first.play))}."
        lines += [(line, FAINT) for line in wrapped(play, _TEXT_SIZE, room, _MOST_LINES)]
    return lines


def _draw_badge(image: Image.Image, number: int, place: Point) -> None:
    stamp(image, _BADGE, *place, _BADGE_PIXELS)
    letter(ImageDraw.Draw(image), place, str(number), 15, "#ffffff", room=30, anchor="mm")


def _free_place(target: Point, taken: Sequence[Point], size: tuple[int, int]) -> Point:
    """The first place near the target that is clear, or else the clearest."""
    margin = _BADGE_PIXELS * 0.7

    def near(distance: int, bearing: int) -> Point:
        x = target[0] + distance * math.sin(math.radians(bearing))
        y = target[1] - distance * math.cos(math.radians(bearing))
        return min(max(x, margin), size[0] - margin), min(max(y, margin), size[1] - margin)

    def clearance(place: Point) -> float:
        return min(_BADGE_PIXELS + 6, *(math.dist(place, other) for other in taken))

    places = itertools.starmap(near, itertools.product(_BADGE_DISTANCES, _BADGE_BEARINGS))
    return max(places, key=clearance)
