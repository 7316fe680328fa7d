"""The paint kernel, against a slow reference that asks of every cell whether a shape holds it."""

import functools
import itertools
import random
from fractions import Fraction

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.core.randomness import decision_key, happens, mix, odds
from levelsmith.voxel import CARVE, FACINGS, Box, Prop, fill, replace
from tests.voxel.helpers import sketched_world

SPACE = Box((-11, -6, -19), (9, 7, 3))
SHAPES = [
    "box",
    "boxes",
    "repeat",
    "stacks",
    "outline",
    "frustum",
    "ramp",
    "ellipsoid",
    "columns",
    "some_columns",
    "stamp",
]
RULES = [
    CARVE,
    fill("stone"),
    fill("brick", chance=0.4),
    replace("sand", "brick"),
    replace(("built", "air"), "water", chance=0.7),
]


def cells_of(box):
    return itertools.product(*(range(lo, hi) for lo, hi in zip(*box, strict=True)))


def random_shape(dice):
    """A call for the painter, and the set of cells that it should cover."""
    lo = tuple(dice.randint(a - 3, b) for a, b in zip(*SPACE, strict=True))
    box = Box(lo, tuple(start + dice.randint(1, 13) for start in lo))
    x0, y0, z0 = lo
    cells = list(cells_of(box))
    arrays = np.random.default_rng(dice.getrandbits(32))
    match dice.choice(SHAPES):
        case "box":
            return lambda p, rule: p.box(box, rule), cells
        case "boxes":
            return lambda p, rule: p.boxes([box.lo], [box.hi], rule), cells
        case "repeat":
            moved = [(x + 5, y - 2, z + 1) for x, y, z in cells]
            return lambda p, rule: p.repeat(box, [(5, -2, 1)], rule), moved
        case "stacks":
            bottoms = [(x, y, z) for x, y, z in cells if y == y0]
            heights = arrays.integers(-1, 5, len(bottoms))
            inside = [
                (x, y + up, z)
                for (x, y, z), height in zip(bottoms, heights, strict=True)
                for up in range(height)
            ]
            return lambda p, rule: p.stacks(bottoms, heights, rule), inside
        case "outline":
            inside = [cell for cell in cells if not box.grown(-1, 0, -1).holds(cell)]
            return lambda p, rule: p.outline(box, rule), inside
        case "some_columns":
            where = arrays.random(box.shape[1:]) < 0.5
            inside = [(x, y, z) for x, y, z in cells if where[z - z0, x - x0]]
            return lambda p, rule: p.columns(x0, z0, y0, box.hi[1], rule, where), inside
        case "frustum":
            apex = ax, ay, az = (
                x0 + dice.randint(0, 8),
                y0 + dice.randint(3, 14),
                z0 + dice.randint(0, 8),
            )
            cap, depths = dice.randint(1, 9), dice.choice([None, range(1), range(2, 4)])
            depth = {
                (x, y, z): min(ay - y, cap) - max(abs(x - ax), abs(z - az)) for x, y, z in cells
            }
            inside = [cell for cell in cells if depth[cell] in (depths or range(99))]
            return lambda p, rule: p.frustum(box, apex, cap, rule, depths), inside
        case "ramp":
            turn, steps, half = dice.randrange(4), dice.randint(1, 7), dice.randint(0, 2)
            span, (dx, dz) = range(dice.randint(-2, 1), dice.randint(2, 4)), FACINGS[turn]
            inside = [
                (x0 + step * dx + aside * dz, y0 + step + up, z0 + step * dz + aside * dx)
                for step, aside, up in itertools.product(range(steps), range(-half, half + 1), span)
            ]
            return lambda p, rule: p.ramp(lo, turn, steps, half, span, rule), inside
        case "ellipsoid":

            def reach(cell):
                axes = zip(cell, *box, strict=True)
                return sum(Fraction(2 * at + 1 - a - b, b - a) ** 2 for at, a, b in axes)

            return lambda p, rule: p.ellipsoid(box, rule), [c for c in cells if reach(c) <= 1]
        case "columns":
            bottom, top = arrays.integers(y0, box.hi[1] + 1, (2, *box.shape[1:]))
            inside = [
                (x, y, z) for x, y, z in cells if bottom[z - z0, x - x0] <= y < top[z - z0, x - x0]
            ]
            return lambda p, rule: p.columns(x0, z0, bottom, top, rule), inside
        case "stamp":
            values = arrays.integers(0, 3, box.shape)
            inside = [(x, y, z) for x, y, z in cells if values[y - y0, z - z0, x - x0] == 2]
            return lambda p, rule: p.stamp(lo, values, {2: rule}), inside


def paint_slowly(names, cells, rule):
    salt = decision_key(1, f".{rule.new}")
    for x, y, z in set(cells) & names.keys():
        old = names[x, y, z]
        selected = (
            not rule.old or old in rule.old or ("built" in rule.old and old in ("stone", "brick"))
        )
        if selected and happens(mixed(salt, y, z, x), odds(rule.chance)):
            names[x, y, z] = rule.new


def mixed(key, *parts):
    return functools.reduce(mix, parts, key)


@pytest.mark.parametrize("seed", range(40))
def test_random_operations_match_the_reference(seed):
    dice = random.Random(seed)
    steps = [(*random_shape(dice), dice.choice(RULES)) for _ in range(14)]
    liner = replace("sand", "lava")

    def draw(painter):
        for call, _, rule in steps:
            call(painter, rule)
        painter.line_carves(liner)

    world = sketched_world(draw, ground=2)
    bare = sketched_world(lambda painter: None, ground=2).region(*SPACE)
    names = {cell: bare.material(cell).name for cell in cells_of(SPACE)}
    for _, cells, rule in steps:
        paint_slowly(names, cells, rule)
    carved = [cell for _, cells, rule in steps if rule == CARVE for cell in cells]
    paint_slowly(
        names, [near for c in carved for near in cells_of(Box.spanning(c, c).grown(1, 1, 1))], liner
    )

    region = world.region(*SPACE)
    assert {cell: region.material(cell).name for cell in names} == names
    part = Box((-3, -2, -17), (4, 5, -9))
    assert (world.region(*part).voxels == region.voxels[part.slices(SPACE.lo)]).all()


def lopsided_prop(support="floor", height=16):
    cells = np.zeros((height, 16, 32), np.uint8)
    cells[0, 15, 0], cells[-1, 0, 31] = 1, 2
    return Prop("lopsided", cells, ("#ff0000", "#00ff00"), support=support)


@pytest.mark.parametrize(("turn", "second"), [(0, (1, 0)), (1, (0, -1)), (2, (-1, 0)), (3, (0, 1))])
def test_a_prop_turns_as_a_whole(turn, second):
    prop = lopsided_prop()
    for draw in (
        lambda p: p.prop(prop, (0, 0, 0), turn),
        lambda p: p.props(prop, [(0, 0, 0)], turn),
    ):
        models, cells, model, turns = (
            sketched_world(draw).region((-3, -3, -3), (3, 3, 3)).microvoxels
        )
        placed = {
            tuple(cell): models[number] for cell, number in zip(cells.tolist(), model, strict=True)
        }
        assert placed.keys() == {(0, 0, 0), (second[0], 0, second[1])}
        assert turns.tolist() == [turn, turn]
        # The red microvoxel is at the front, on the side away from the second piece.
        _, z, x = np.argwhere(placed[0, 0, 0].turned(turn) == 1)[0]
        front = FACINGS[turn]
        assert (np.sign(x - 7.5), np.sign(z - 7.5)) == (front[0] - second[0], front[1] - second[1])


def test_props_and_torches_are_tested_against_the_finished_masonry():
    def draw(painter):
        painter.prop(lopsided_prop(), (0, 0, 0), marker="brazier")
        painter.prop(lopsided_prop(), (0, 0, 4), marker="brazier")
        painter.hang("torch", [(15, 1, 0), (15, 1, 4)], 3)
        painter.box(Box((0, -1, 4), (2, 0, 5)), CARVE)
        painter.box(Box((16, 0, 0), (17, 3, 1)), "stone")

    chunk = sketched_world(draw).chunk(0, 0, 0)
    assert [marker.as_json() for marker in chunk.markers] == [
        {"kind": "brazier", "position": [0, 0, 0]},
        {"kind": "torch", "position": [15, 1, 0], "facing": (-1, 0)},
    ]
    assert [chunk.material((0, 0, z)).name for z in (0, 4)] == ["decor", "air"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda p: p.box(SPACE, "brik"), "did you mean brick"),
        (lambda p: p.prop(lopsided_prop(height=48), (0, 0, 0)), "too far from its floor"),
        (lambda p: lopsided_prop(height=20), "multiple of 16"),
    ],
)
def test_mistakes_are_named(draw, message):
    with pytest.raises(InputError, match=message):
        sketched_world(draw).chunk(0, 0, 0)


def test_pasted_arrays_are_copied_whole_into_any_part_of_them():
    arrays = np.random.default_rng(5).integers(0, 3, (2, 3, 21, 5), np.uint8)
    boxes = [Box((x, -2, -19), (x + 5, 1, 2)) for x in (-11, 2)]

    def draw(painter):
        for box, voxels in zip(boxes, arrays, strict=True):
            painter.paste(box.lo, voxels)

    world = sketched_world(draw)
    for box, voxels in zip(boxes, arrays, strict=True):
        assert (world.region(*box).voxels == voxels).all()
        assert (world.region(*box.grown(-1, -1, -3)).voxels == voxels[1:-1, 3:-3, 1:-1]).all()
