"""A game's block as its files name it: `mod:name[key=value,...]`, and in Luanti a `param2`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Game = Literal["minecraft", "luanti"]
GAMES: tuple[Game, ...] = ("minecraft", "luanti")
# The name of the way that each turn faces.
COMPASS = ("south", "east", "north", "west")


class GameBlock(NamedTuple):
    game: Game
    text: str
    """A Minecraft block's name with its state, or a Luanti node's name."""
    param2: int = 0
    """The byte in which Luanti keeps a node's facing, colour or level."""

    @property
    def name(self) -> str:
        return full_name(self.game, self.text.partition("[")[0])

    @property
    def state(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in self.text.partition("[")[2].rstrip("]").split(","))
        return {key: value for key, _, value in pairs if key}

    @property
    def is_void(self) -> bool:
        """Whether it stands for "leave what is here" when its build is placed."""
        return self.name in ("minecraft:structure_void", "ignore")

    def with_state(self, state: Mapping[str, str]) -> "GameBlock":
        pairs = ",".join(f"{key}={value}" for key, value in state.items())
        return self._replace(text=f"{self.name}[{pairs}]" if pairs else self.name)


def full_name(game: Game, name: str) -> str:
    return f"minecraft:{name}" if game == "minecraft" and ":" not in name else name
