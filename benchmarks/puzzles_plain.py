"""The four steps in plain Python, with the same guarantees: the baseline for `generate_many`.

It is written for speed as far as plain Python goes: a flat board, frontiers kept between turns, a
flood from both ends, and the standard library's generator in place of keyed draws.
"""

import random
from collections import deque

FREE, OUTSIDE = -1, -2


def generate_many(grid, blocks, triangles, seed, count):
    """Levels with different pieces, each a list of pieces, each a dict of cell to quarters."""
    rng = random.Random(seed)
    stride = grid + 2
    cells = [y * stride + x for y in range(1, grid + 1) for x in range(1, grid + 1)]
    steps = (-stride, 1, stride, -1)
    empty = [OUTSIDE] * stride**2
    for cell in cells:
        empty[cell] = FREE
    levels, seen = [], set()
    while len(levels) < count:
        owner = empty.copy()
        pieces = grow(rng, cells, steps, owner, blocks)
        if triangles and not cut(rng, cells, steps, owner, pieces, round(len(cells) / 9)):
            continue
        shapes = tuple(sorted(map(shape, pieces)))
        if shapes not in seen:
            seen.add(shapes)
            levels.append(pieces)
    return levels


def shape(piece):
    anchor = min(piece)
    return tuple(sorted([(cell - anchor, quarters) for cell, quarters in piece.items()]))


def shuffled(rng, cells):
    deck = cells.copy()
    while deck:
        index = int(rng.random() * len(deck))
        deck[index], deck[-1] = deck[-1], deck[index]
        yield deck.pop()


def grow(rng, cells, steps, owner, blocks):
    pieces, frontiers = [], []

    def extend(number, wanted):
        frontier, piece = frontiers[number], pieces[number]
        while wanted and frontier:
            index = int(rng.random() * len(frontier))
            frontier[index], frontier[-1] = frontier[-1], frontier[index]
            cell = frontier.pop()
            if owner[cell] == FREE:
                owner[cell], piece[cell] = number, 15
                frontier += [cell + step for step in steps if owner[cell + step] == FREE]
                wanted -= 1

    pairs = len(cells) >= 3 * blocks
    for cell in shuffled(rng, cells):
        if owner[cell] == FREE and (not pairs or FREE in [owner[cell + step] for step in steps]):
            pieces.append({})
            frontiers.append([cell])
            extend(len(pieces) - 1, 2 if pairs else 1)
            if len(pieces) == blocks:
                break
    share = len(cells) // blocks
    growing = range(blocks)
    while growing := [number for number in growing if frontiers[number]]:
        for number in growing:
            extend(number, int(rng.random() * (share + 1)))
    return pieces


def cut(rng, cells, steps, owner, pieces, wanted):
    sizes = [4 * len(piece) for piece in pieces]
    quarter_owners = {}

    def facing(cell, side):
        beside = cell + steps[side]
        return quarter_owners[beside][side ^ 2] if beside in quarter_owners else owner[beside]

    for cell in shuffled(rng, cells):
        number = owner[cell]
        around = [facing(cell, side) for side in range(4)]
        choices = [s for s in range(4) if around[s ^ 2] == number and 0 <= around[s] != number]
        if not choices:
            continue
        ahead = choices[int(rng.random() * len(choices))]
        piece, receiver, behind = pieces[number], around[ahead], cell + steps[ahead ^ 2]
        splits = any(
            around[side] == number and not joined(piece, steps, cell, behind, cell + steps[side])
            for side in (ahead ^ 1, ahead ^ 3)
        )
        given = 1 << ahead if splits else 15 ^ 1 << (ahead ^ 2)
        if sizes[number] - given.bit_count() < 4:
            continue
        sizes[number] -= given.bit_count()
        sizes[receiver] += given.bit_count()
        piece[cell], pieces[receiver][cell] = 15 ^ given, given
        quarter_owners[cell] = [receiver if given >> side & 1 else number for side in range(4)]
        if len(quarter_owners) == wanted:
            break
    return len(quarter_owners)


def joined(piece, steps, avoided, one, other):
    flood_of = {one: 0, other: 1}
    waiting = [1, 1]
    queue = deque(flood_of)
    while waiting[0] and waiting[1]:
        cell = queue.popleft()
        flood = flood_of[cell]
        waiting[flood] -= 1
        for side, step in enumerate(steps):
            beside = cell + step
            if beside != avoided and piece[cell] >> side & piece.get(beside, 0) >> (side ^ 2) & 1:
                if beside not in flood_of:
                    flood_of[beside] = flood
                    waiting[flood] += 1
                    queue.append(beside)
                elif flood_of[beside] != flood:
                    return True
    return False
