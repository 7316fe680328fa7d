"""A player with a perfect map and ordinary hands: it acts only through `Controls`."""

import math

import numpy as np

from levelsmith.game.game import Game
from levelsmith.game.kit import Creatures, Goal, OfferingDoor
from levelsmith.game.player import Controls
from levelsmith.game.rays import angles_to, sees
from levelsmith.voxel.box import FACINGS, Cell
from levelsmith.voxel.scanning import cells_of
from levelsmith.voxel.walking.moves import UNREACHED
from levelsmith.voxel.walking.walk import Walk

_FIGHTS_WITHIN = 2.6
_DEEPEST_DROP = 20


class Bot:
    """Mines the nearest gold until it can pay, pays the door, and walks into the vault."""

    def __init__(self, game: Game) -> None:
        self.game = game
        region = game.world.whole()
        outside_the_vault = Walk(region, game.entrance)
        moves = Walk(region, game.entrance, opened=["vault_door"]).moves()
        self._backwards = moves.backwards()
        self._cells = moves.cells(range(len(moves.indices)))
        self._numbers = {cell: number for number, cell in enumerate(self._cells)}
        self._places = {place.kind: place.position for place in game.world.places}
        self._gold_beside: dict[Cell, list[Cell]] = {}
        for x, y, z in cells_of(region, lambda material: material.name == "gold").tolist():
            for stand in ((x + dx, y - up, z + dz) for dx, dz in FACINGS for up in (0, 1)):
                # Not on a hoard, which it would mine from under its own feet.
                under = stand[0], stand[1] - 1, stand[2]
                if outside_the_vault.reaches(stand) and region.material(under).name != "gold":
                    self._gold_beside.setdefault(stand, []).append((x, y, z))
        self._goals: list[Cell] = []
        self._onward = np.zeros(0, np.int32)
        self._heading_for = game.entrance

    def play(self, most_ticks: int) -> list[Controls]:
        """Step the game until it is won, and return what was pressed."""
        pressed: list[Controls] = []
        while not self.game.component(Goal).won and len(pressed) < most_ticks:
            pressed.append(self.controls())
            self.game.step(pressed[-1])
        return pressed

    def controls(self) -> Controls:
        game, player = self.game, self.game.player
        for creature in game.component(Creatures).living.values():
            middle = creature.body.point(0.5)
            if math.dist(middle, player.eye) < _FIGHTS_WITHIN and sees(
                game.ground, player.eye, middle
            ):
                return self._swing_at(middle)
        door = game.component(OfferingDoor)
        if not door.shut:
            return self._walk([self._places[game.component(Goal).name]])
        if player.inventory.get("gold", 0) < door.price:
            return self._mine()
        x, y, z = front = self._places["vault_door"]
        if player.body.cell == front:
            return self._swing_at((x + 0.5, y + 1.5, z - 0.5))
        return self._walk([front])

    def _mine(self) -> Controls:
        here = self.game.player.body.cell
        for x, y, z in self._gold_beside.get(here, []):
            if self.game.ground.material((x, y, z)).name == "gold":
                return self._swing_at((x + 0.5, y + 0.5, z + 0.5))
        self._gold_beside.pop(here, None)
        return self._walk(list(self._gold_beside))

    def _swing_at(self, target: tuple[float, float, float]) -> Controls:
        yaw, pitch = angles_to(self.game.player.eye, target)
        return Controls(yaw=yaw, pitch=pitch, hit=True)

    def _walk(self, goals: list[Cell]) -> Controls:
        if goals != self._goals:
            sources = [self._numbers[goal] for goal in goals]
            self._goals, self._onward = goals, self._backwards.tree(sources).previous
        body = self.game.player.body
        x, y, z = body.cell
        column = ((x, below, z) for below in (y, y + 1, *range(y - 1, y - _DEEPEST_DROP, -1)))
        standing = next((cell for cell in column if cell in self._numbers), None)
        if standing:
            onward = self._onward[self._numbers[standing]]
            # Over a drop, or on a cover that has yet to give way, it keeps to the middle.
            waits = onward == UNREACHED or standing[1] < y - 1
            self._heading_for = standing if waits else self._cells[onward]
        to_x, to_y, to_z = self._heading_for
        # Its map may lead over a hoard whose lower step it has mined away.
        if to_y > y + 1 and self.game.ground.material((to_x, to_y - 1, to_z)).name == "gold":
            return self._swing_at((to_x + 0.5, to_y - 0.5, to_z + 0.5))
        middle = to_x + 0.5, body.feet[1], to_z + 0.5
        yaw, _ = angles_to(body.feet, middle)
        swims = self.game.ground.material(body.cell).kind == "water"
        forward = min(4 * math.dist(body.feet, middle), 1)
        return Controls(forward=forward, yaw=yaw, sprint=True, jump=swims and to_y >= y)
