"""The block map: which block stands for each material and prop. A user's file overrides ours."""

import functools
import re
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.settings.files import read_toml
from levelsmith.export.voxels.blocks.games import (
    GAMES,
    Block,
    Game,
    full_name,
    packaged_text,
    parse_block,
)
from levelsmith.export.voxels.blocks.halves import other_half
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.microvoxels import Model

Tables = dict[str, dict[str, Any]]

_LARGEST_FILE = 2**18
_COMPASS = ("south", "east", "north", "west")
_SUPPORTS = ("wall", "floor", "ceiling")
_KINDS = ("solid", "glowing", "passable", "water", "lava")
_NEAREST = tuple(f"nearest_{kind}" for kind in _KINDS)
_BY_BLOCK = ("steady", "needs", "entities")
_TABLES = ("materials", "props", "markers", "stairs", "dams", "dyes", *_BY_BLOCK, *_NEAREST)
_FIXED_KEYS = {"markers": ("torch",), "dams": ("water", "lava")}


class BlockMap:
    """One game's map. A bad `overrides` file is refused here."""

    def __init__(self, game: Game, overrides: Path | None = None) -> None:
        self.game = game
        self._path = overrides
        self._needs: dict[str, str | list[str] | None] = {}
        self._ours = _packaged(game)
        self._theirs = _read(overrides).get(game, {}) if overrides else {}
        # The user's keys come first, since the first pattern that matches wins.
        self._tables: Tables = {}
        for name in _TABLES:
            theirs = self._theirs.get(name, {})
            self._tables[name] = theirs | self._ours.get(name, {}) | theirs

    def check_materials(self, palette: Palette) -> None:
        """Refuse an override for a material that neither the palette nor a tomb has."""
        known = [*(each.name for each in palette.materials), *self._ours["materials"]]
        for table in ("materials", "stairs"):
            for name in self._theirs.get(table, {}):
                if name not in known:
                    problem = f"there is no material {quoted(name)}; {suggestion(name, known)}"
                    raise InputError(f"{self._path}: {self.game}.{table}: {problem}")

    def material(self, material: Material) -> Block:
        text = self._tables["materials"].get(material.name)
        return self._block(text or self._nearest(material, material.color))

    def prop(self, model: Model, host: Material) -> list[Block]:
        """The block for a model in each of its four turns."""
        prop = model.name.partition(".")[0]
        text = _matching(self._theirs.get("props", {}), model.name, prop)
        text = text or self._theirs.get("materials", {}).get(host.name)
        text = text or _matching(self._ours["props"], model.name, prop)
        # Props of every colour share the host `decor`.
        if not text and host.name != "decor":
            text = self._ours["materials"].get(host.name)
        text = text or self._nearest(host, _main_color(model) or host.color)
        dye = self._tables["dyes"].get(prop.rpartition("_")[2], "white")
        return [self._block(text, turn, dye) for turn in range(4)]

    def choose(self, table: str, key: str, turn: int = 0) -> Block | None:
        text = self._tables[table].get(key)
        return self._block(text, turn) if text else None

    def steady(self, block: Block) -> Block | None:
        """What replaces a block that would fall, if it is of a kind that falls."""
        text = _matching(self._tables["steady"], block.name)
        return self._block(text) if text else None

    def needs(self, block: Block) -> str | list[str] | None:
        """What must hold a block: a wall, floor or ceiling, or the blocks that it grows on."""
        if block.name not in self._needs:
            need = _matching(self._tables["needs"], block.name)
            is_soil = isinstance(need, list)
            self._needs[block.name] = [self._block(n).name for n in need] if is_soil else need
        return self._needs[block.name]

    def entity(self, block: Block) -> str | None:
        """The block entity that Minecraft keeps with the block."""
        entity = _matching(self._tables["entities"], block.name)
        return full_name(self.game, entity) if entity else None

    def blocks(self) -> set[Block]:
        """Every block that the map can give."""
        dyes = {"white", *self._tables["dyes"].values()}
        return {
            block
            for table, entries in self._tables.items()
            for key, value in entries.items()
            for block in _blocks_named(self.game, table, key, value, dyes)
        }

    def _block(self, text: str, turn: int = 0, dye: str = "white") -> Block:
        return parse_block(self.game, _filled(text, turn, dye))

    def _nearest(self, material: Material, color: str) -> str:
        if material.kind == "air":
            return "air"
        kind = "glowing" if material.kind == "solid" and material.light else material.kind
        choices, wanted = self._tables[f"nearest_{kind}"], rgb(color)

        def distance(text: str) -> int:
            # The eye is keenest for green.
            channels = zip((3, 4, 2), wanted, bytes.fromhex(choices[text][1:]), strict=False)
            return sum(weight * (one - other) ** 2 for weight, one, other in channels)

        return min(choices, key=distance)


def _main_color(model: Model) -> str | None:
    counts = np.bincount(model.cells.ravel())[1:]
    return model.colors[int(counts.argmax())] if counts.size else None


def _matching(patterns: dict[str, Any], *names: str) -> Any:
    for pattern, value in patterns.items():
        for name in names:
            if fnmatchcase(name, pattern):
                return value
    return None


def _filled(text: str, turn: int, dye: str) -> str:
    text = text.replace("{facing}", _COMPASS[turn]).replace("{back}", _COMPASS[turn - 2])
    return text.replace("{dye}", dye)


@functools.cache
def _packaged(game: Game) -> Tables:
    return _with_full_names(game, tomllib.loads(packaged_text(f"{game}.toml"))[game])


def _with_full_names(game: Game, tables: Tables) -> Tables:
    return tables | {
        table: {full_name(game, key): value for key, value in tables[table].items()}
        for table in _BY_BLOCK
        if table in tables
    }


def _read(path: Path) -> dict[Game, Tables]:
    games = read_toml(path, _LARGEST_FILE)
    try:
        _check_keys("the file", games, GAMES)
        for game in GAMES:
            _check_game(game, games.get(game, {}))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return {game: _with_full_names(game, games.get(game, {})) for game in GAMES}


def _check_keys(where: str, table: Any, known: Iterable[str] | None) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{where} is {quoted(table)}; it must be a table, as in [{where}]")
    for key in table:
        if known and key not in known:
            raise InputError(f"{where} cannot hold {quoted(key)}; {suggestion(key, known)}")


def _check_game(game: Game, tables: Any) -> None:
    _check_keys(game, tables, _TABLES)
    for table, entries in tables.items():
        _check_keys(f"{game}.{table}", entries, _FIXED_KEYS.get(table))
    dyes = {"white", *map(str, (_packaged(game)["dyes"] | tables.get("dyes", {})).values())}
    placed: dict[Block, str] = {}
    for table, entries in tables.items():
        for key, value in entries.items():
            where = f"{game}.{table}, {quoted(key)}"
            try:
                blocks = _blocks_named(game, table, key, value, dyes)
            except InputError as error:
                raise InputError(f"{where}: {error}") from None
            # The soils that `needs` lists are looked for, never placed.
            if table != "needs":
                placed |= dict.fromkeys(blocks, where)
    _check_halves(game, placed)


def _check_halves(game: Game, placed: dict[Block, str]) -> None:
    """Refuse half of a door or the like if no entry gives the rest. `placed` has each's entry."""
    for block, where in placed.items():
        other = other_half(game, block)
        if other and not any(other.fits(each) for each in placed if each != block):
            raise InputError(f"{where}: {block.name} needs a second cell; {other.advice()}")


def _blocks_named(game: Game, table: str, key: str, value: Any, dyes: set[str]) -> list[Block]:
    """The blocks that an entry names, in every turn and dye. Refuses a bad entry."""
    texts = value if table == "needs" and isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{quoted(value)} must be text; put a key that has dots in quotes")
    if table in _BY_BLOCK and not set("*?[") & set(key):
        parse_block(game, key)
    if table in _NEAREST:
        if not re.fullmatch("#[0-9a-fA-F]{6}", value):
            raise InputError(f"{quoted(value)} must be a colour, as #rrggbb")
        texts = [key]
    elif table == "dyes":
        texts = [text.replace("{dye}", value) for text in _packaged(game)["props"].values()]
    elif table == "entities":
        if not re.fullmatch(r"[a-z0-9_:./-]{1,100}", value):
            raise InputError(f"{quoted(value)} must be a block entity's id, such as chest")
        texts = []
    elif table == "needs" and isinstance(value, str):
        if value not in _SUPPORTS:
            raise InputError(f"{quoted(value)} is no support; {suggestion(value, _SUPPORTS)}")
        texts = []
    filled = {_filled(text, turn, dye) for text in texts for turn in range(4) for dye in dyes}
    return [parse_block(game, text) for text in sorted(filled)]
