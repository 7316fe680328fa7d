"""The few marks that a flow's picture is made of, which both SVG and Pillow can draw."""

from typing import NamedTuple

Point = tuple[float, float]


class Line(NamedTuple):
    """It has round ends and corners."""

    points: list[Point]
    color: str
    width: float


class Polygon(NamedTuple):
    points: list[Point]
    color: str


class Plate(NamedTuple):
    """A rectangle with round corners."""

    middle: Point
    size: Point
    radius: float
    color: str


class Text(NamedTuple):
    words: str
    middle: Point
    size: int
    color: str
    width: float
    """The space that was kept for it."""


Mark = Line | Polygon | Plate | Text


class Figure(NamedTuple):
    """Marks within a rectangle whose top left corner is at 0, 0. Later ones cover earlier ones."""

    width: float
    height: float
    marks: list[Mark]


class Picture(NamedTuple):
    width: int
    height: int
    figures: list[tuple[Point, Figure]]
    """Each with the place of its top left corner."""
