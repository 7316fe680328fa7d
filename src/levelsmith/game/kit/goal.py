"""The offering door, and the win that lies behind it."""

import itertools
from typing import Any

from levelsmith.game.game import Component, Game
from levelsmith.game.ground import Edit
from levelsmith.game.rays import Hit


class OfferingDoor(Component):
    """A hit anywhere in the door's planned box offers the player's gold."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        settings = game.world.settings
        self.price = settings.gold.door_price
        self.shut = settings.river.enabled

    def struck(self, hit: Hit | None) -> bool:
        game, door = self.game, self.game.world.plan.door
        if not (self.shut and hit and door.holds(hit.cell)):
            return False
        missing = self.price - game.player.inventory.get("gold", 0)
        if missing > 0:
            game.tell("door_refused", missing=missing, price=self.price)
            return True
        self.shut = False
        if self.price:
            game.player.give("gold", -self.price)
        for x, y, z in itertools.product(*map(range, *door)):
            game.edit((x, y, z), Edit(0))
        game.tell("door_opened", price=self.price)
        return True

    def view(self) -> dict[str, Any]:
        return {"price": self.price if self.shut else None}


class Goal(Component):
    """Walking into the vault wins, or into the burial chamber if there is no river."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        plan, has_vault = game.world.plan, game.world.settings.river.enabled
        self.name = "vault" if has_vault else "burial_chamber"
        self.box = plan.vault if has_vault else plan.burial_chamber
        self.won = False
        self._was_inside = self._just_teleported = False

    def teleported(self) -> None:
        self._was_inside, self._just_teleported = self._is_inside(), True

    def step(self) -> None:
        inside = self._is_inside()
        if inside and not self.won:
            if not self._was_inside:
                self.won = True
                self.game.tell("won", tick=self.game.tick)
            elif self._just_teleported:
                self.game.tell("trespassed")
        self._was_inside, self._just_teleported = inside, False

    def view(self) -> dict[str, Any]:
        return {"goal": self.name, "won": self.won}

    def _is_inside(self) -> bool:
        return self.box.holds(self.game.player.body.cell)
