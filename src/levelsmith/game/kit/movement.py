"""Walking, sprinting, jumping, swimming and climbing."""

from levelsmith.game.game import Component
from levelsmith.quest.pace import SPRINT, WALK

# On a ladder, walking forward while looking up by more than this many radians climbs.
_LOOKING_UP = 0.3


class Movement(Component):
    def step(self) -> None:
        ground, body, controls = self.game.ground, self.game.player.body, self.game.player.controls
        speed = SPRINT if controls.sprint else WALK
        east, south = controls.heading
        on_ladder = ground.material(body.cell).kind == "ladder"
        climbs = on_ladder and controls.forward > 0 and controls.pitch > _LOOKING_UP
        body.step(ground, east * speed, south * speed, up=controls.jump or climbs)
