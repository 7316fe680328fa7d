"""What hurts the player besides creatures, and what follows from being hurt."""

from levelsmith.game.body import ticks
from levelsmith.game.game import Component, Game
from levelsmith.game.player import FULL_HEALTH

_BURN, _BETWEEN_BURNS = 3, ticks(0.4)
_HARMLESS_FALL = 5
_REST_BEFORE_HEALING, _BETWEEN_HEALS = ticks(4), ticks(1.5)


class Lava(Component):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._next_burn = 0

    def step(self) -> None:
        game = self.game
        if (
            game.tick >= self._next_burn
            and game.ground.material(game.player.body.cell).kind == "lava"
        ):
            self._next_burn = game.tick + _BETWEEN_BURNS
            game.hurt(_BURN, "lava")


class Falls(Component):
    """A long fall hurts. One that a drop-pit can cause, even from a jump, never kills."""

    def step(self) -> None:
        player = self.game.player
        damage = int(player.body.landed) - _HARMLESS_FALL
        if damage > 0 and player.body.landed <= self.game.world.plan.pitch + 2:
            damage = min(damage, player.health - 1)
        if damage > 0:
            self.game.hurt(damage, "fall")


class Life(Component):
    """Rest heals. Death, or falling out of the world, leads back to the entrance."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.deaths = 0
        self._last_hurt = 0

    def step(self) -> None:
        game, player = self.game, self.game.player
        causes = [event["cause"] for event in game.events if event["kind"] == "hurt"]
        if causes:
            self._last_hurt = game.tick
        rested = game.tick - self._last_hurt - _REST_BEFORE_HEALING
        bottom = game.world.terrain.bottom
        if player.health <= 0 or (bottom is not None and player.body.cell[1] < bottom - 64):
            self.deaths += 1
            player.health = FULL_HEALTH
            game.teleport(game.entrance)
            game.tell("died", cause=causes[-1] if causes else "fall")
        elif rested > 0 and rested % _BETWEEN_HEALS == 0:
            player.health = min(player.health + 1, FULL_HEALTH)
