"""A level placed in the interpreter, and players who act in the level's own cells."""

import math

from levelsmith.export.voxels.minecraft.rules import rules_for
from levelsmith.export.voxels.script import Script
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.routes import walk_of, winning_play
from levelsmith.voxel.box import turned
from tests.export.voxels.minecraft.rules.interpreter.functions import Minecraft
from tests.export.voxels.minecraft.rules.interpreter.world import Entity

BEAT = 10
AIR = "minecraft:air"


class Copy:
    """One copy of a level, turned clockwise by some quarters as a structure is."""

    def __init__(self, game, script, rules, offset, turns=0):
        self.game, self.script, self.offset, self.turns = game, script, offset, turns
        for cell, placed in rules.blocks.items():
            game.blocks[self.placed(cell)] = f"minecraft:{placed.block}"
        for cell, tags in rules.markers.items():
            # Minecraft gives a turned entity any yaw that faces the right way.
            yaw = [0, 90, -180, 270][turns] - 360 * (cell[0] % 2)
            nbt = tags.unpack() | {"Pos": self.feet(cell), "Rotation": [yaw, 0]}
            game.entities.append(Entity(str(tags["id"]), nbt))

    def placed(self, cell):
        x, z = turned(cell[0], cell[2], -self.turns)
        return tuple(a + b for a, b in zip((x, cell[1], z), self.offset, strict=True))

    def feet(self, cell):
        x, y, z = self.placed(cell)
        return [x + 0.5, y, z + 0.5]

    def cell_of(self, player):
        x, y, z = (math.floor(a) - b for a, b in zip(player.nbt["Pos"], self.offset, strict=True))
        x, z = turned(x, z, self.turns)
        return x, y, z

    def join(self, cell=None, gamemode="survival"):
        feet = self.feet(cell or self.script.start)
        player = Entity("minecraft:player", {"Pos": feet, "Health": 20}, gamemode)
        self.game.entities.append(player)
        self.game.tick(2)
        return player

    def stand(self, player, cell, ticks=1):
        player.nbt["Pos"] = self.feet(cell)
        self.game.tick(ticks)

    def crouch(self, player):
        for player.is_sneaking in (True, False):
            self.game.tick()

    def die(self, player, wakes_at):
        player.nbt["Health"] = 0
        self.game.count(player, "deathCount")
        self.game.tick(2)
        player.nbt["Health"] = 20
        player.modifiers.clear()
        self.stand(player, wakes_at, 2)

    def take(self, player, pickup):
        """As a player would who stands at it."""
        self.stand(player, pickup.position)
        if pickup.source in ("lever", "puzzle"):
            cell = self.placed(pickup.position)
            self.game.blocks[cell] = self.game.blocks[cell].replace("powered=false", "powered=true")
            self.game.tick()
        elif pickup.source == "vein":
            self.crouch(player)
        elif pickup.source == "boss":
            self.game.tick(BEAT)
            [boss] = self.bosses()
            self.game.slay(player, boss)

    def bosses(self):
        return [each for each in self.game.entities if "CustomName" in each.nbt]

    def is_air(self, cell):
        return self.game.blocks.get(self.placed(cell)) == AIR

    def opened(self):
        return {gate.id for gate in self.script.gates if all(map(self.is_air, gate.solid))}

    def win(self, *players):
        """Walk the winning play cell by cell. The players take turns to lead, deed by deed."""
        script = self.script
        survey = Survey(script.region, script.quest)
        play, pickups = winning_play(survey), {each.id: each for each in script.pickups}
        takes = [pickups[step.id] for step in play if step.action == "take"]
        paid = {step.id for step in play if step.action == "open"}
        gate_at = {cell: gate for gate in script.gates for cell in gate.solid}
        deeds = 0
        for cell in walk_of(survey, play, script.quest.goal):
            player = players[deeds % len(players)]
            if cell in gate_at and not self.is_air(cell):
                assert gate_at[cell].id in paid
                self.crouch(player)
                assert self.is_air(cell), f"{gate_at[cell].id} stays shut"
            self.stand(player, cell)
            assert self.cell_of(player) == cell
            while takes and takes[0].position == cell:
                self.take(player, takes.pop(0))
                deeds += 1
                self.stand(players[deeds % len(players)], cell)


def world_of(script, offset=(100, 64, -37)):
    rules = rules_for(script, offset=offset)
    return Copy(Minecraft(rules.files), script, rules, offset)


def structures_of(script, *turns):
    """Copies of a level in one world, far apart."""
    rules = rules_for(script)
    game = Minecraft(rules.files)
    return [Copy(game, script, rules, (-1000 * n - 7, -20, 531), t) for n, t in enumerate(turns)]


def script_from(level):
    return Script(*level)


def has_won(player):
    return "You win" in player.read and "levelsmith:levels/level/won" in player.advancements


def tokens_of(player):
    return sum(count for item, count in player.items.items() if "levelsmith_token" in item)
