"""The player's swing. What it does is up to the components that answer it."""

from typing import Any

from levelsmith.game.body import ticks
from levelsmith.game.game import Component, Game
from levelsmith.game.player import REACH
from levelsmith.game.rays import Hit, cast

BREAKING_DELAY, CHIPPING_DELAY = ticks(0.27), ticks(0.1)


class Swinging(Component):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._ready = 0

    def step(self) -> None:
        game, controls = self.game, self.game.player.controls
        if controls.hit and game.tick >= self._ready:
            self._ready = game.tick + (CHIPPING_DELAY if controls.chipping else BREAKING_DELAY)
            game.tell("swung")
            hit = self._aim(controls.chipping)
            any(component.struck(hit) for component in game.components)

    def view(self) -> dict[str, Any]:
        hit = self._aim(finely=False)
        name = hit and self.game.ground.material(hit.cell).name
        return {"aim": hit and {"cell": hit.cell, "material": name}}

    def _aim(self, finely: bool) -> Hit | None:
        return cast(self.game.ground, self.game.player.eye, self.game.player.look, REACH, finely)
