"""Walking, sprinting, jumping and swimming."""

import math

from levelsmith.game.game import Component

WALK, SPRINT = 4.6, 7.5


class Movement(Component):
    def step(self) -> None:
        player = self.game.player
        controls = player.controls
        forward, right = controls.forward, controls.right
        speed = (SPRINT if controls.sprint else WALK) / max(math.hypot(forward, right), 1)
        sine, cosine = math.sin(controls.yaw), math.cos(controls.yaw)
        east, south = right * cosine - forward * sine, -right * sine - forward * cosine
        player.body.step(self.game.ground, east * speed, south * speed, controls.jump)
