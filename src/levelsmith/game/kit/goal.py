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
        game.player.give("gold", -self.price)
        for x, y, z in itertools.product(*map(range, *door)):
            game.ground.edit((x, y, z), Edit(0))
        game.tell("door_opened", price=self.price)
        return True

    def view(self) -> dict[str, Any]:
        return {"price": self.price if self.shut else None}


class Goal(Component):
    """Reaching the vault wins, or the burial chamber in a tomb with no river. Play goes on."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        plan, has_vault = game.world.plan, game.world.settings.river.enabled
        self.name = "vault" if has_vault else "burial_chamber"
        self.box = plan.vault if has_vault else plan.burial_chamber
        self.won = False

    def step(self) -> None:
        if not self.won and self.box.holds(self.game.player.body.cell):
            self.won = True
            self.game.tell("won", tick=self.game.tick)

    def view(self) -> dict[str, Any]:
        return {"goal": self.name, "won": self.won}
