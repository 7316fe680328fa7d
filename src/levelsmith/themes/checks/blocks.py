"""Blocks that a game does not have, and those that would bar or drop a walker there."""

from collections.abc import Iterator

from levelsmith.core.errors import InputError
from levelsmith.themes.definition import Definition
from levelsmith.themes.lines import Keys
from levelsmith.themes.tables import MistakeError
from levelsmith.voxel.blocks.parsing import filled_in, parse_block
from levelsmith.voxel.blocks.states import COMPASS, GAMES, Game

# The shapes of block that are wrong for each use, and what would go wrong.
_UNFIT = {
    "solid material": (("open", "water", "lava"), "stops no one, and the material is solid"),
    "passable material": (("cube", "lava"), "would trap a walker, since the material is not solid"),
    "open prop": (("cube", "lava"), "could trap a walker, since the prop has solid = false"),
}


def mistakes_in(definition: Definition) -> Iterator[MistakeError]:
    for game in GAMES:
        for name, material in definition.materials.items():
            where = "materials", name, game
            yield from _of_block(game, getattr(material, game), f"{material.kind} material", where)
        for name, prop in definition.props.items():
            # What hangs from a ceiling is over every walker's head.
            use = "prop" if prop.solid or prop.support == "ceiling" else "open prop"
            texts = getattr(prop, game)
            for layer, text in enumerate(texts):
                keys: Keys = ("props", name, game, *([layer] if len(texts) > 1 else []))
                yield from _of_block(game, text, use, keys)


def _of_block(game: Game, text: str, use: str, where: Keys) -> Iterator[MistakeError]:
    if not text:
        return
    try:
        block, *_ = [parse_block(game, filled_in(text, turn)) for turn in range(len(COMPASS))]
    except InputError as error:
        yield MistakeError(str(error), *where)
        return
    shapes, harm = _UNFIT.get(use, ((), ""))
    if block.shape in shapes:
        yield MistakeError(f"{block.name} {harm}; name another block", *where)
