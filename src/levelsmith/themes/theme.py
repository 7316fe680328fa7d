"""A theme, ready for building with."""

import functools
import pickle
from typing import Any

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.themes.definition import Definition
from levelsmith.themes.figures import bestiary_for
from levelsmith.themes.props.gates import GATE_HOST, GateStyle, gate_in_color
from levelsmith.themes.props.sculpting import Props
from levelsmith.themes.props.secret import secret_host, secret_panel
from levelsmith.themes.way_in.building import Building
from levelsmith.voxel.blocks import materials_for
from levelsmith.voxel.materials import LAVA, WATER, Material
from levelsmith.voxel.microvoxels import Prop


class Theme:
    """`load_theme` makes one. It holds all that it needs, and never reads its files again."""

    def __init__(self, definition: Definition, digest: str) -> None:
        self.definition = definition
        self.digest = digest
        """It changes with any value in the theme or in one that it extends, and not otherwise."""
        self.name = definition.name
        self.roles = definition.roles
        self.kinds = definition.kinds
        self.props = Props(definition.props, definition.parts, definition.colors)
        self._named = {name: table.material(name) for name, table in definition.materials.items()}
        surface, subsoil, rock = (_as_ground(name, definition) for name in definition.ground)
        self.ground = surface, subsoil, rock
        self._named |= {material.name: material for material in self.ground}
        hosts = [host for name, table in definition.props.items() for host in table.hosts(name)]
        cracked = definition.materials[self.roles.wall].cracked or self.roles.wall
        secret = secret_host(self._named[cracked])
        self.materials: tuple[Material, ...] = tuple(
            dict.fromkeys([*self.ground, *self._named.values(), GATE_HOST, secret, *hosts])
        )
        """Every material of its own. Those of its hand-made files are added by `materials_with`."""
        self._gates: dict[GateStyle, Prop] = {}

    def __repr__(self) -> str:
        return f"<Theme {self.name} {self.digest}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Each task of a batch brings the theme anew, and its props must be sculpted only once.
        return _received, (pickle.dumps(self.definition), self.digest)

    def materials_with(self, others: tuple[Material, ...] = ()) -> tuple[Material, ...]:
        """Its own, the others, and those of its builds, which are merged until they all fit."""
        return _with_those_of_builds(self, others)

    def gate(self, item_color: str, style: GateStyle = "key") -> Prop:
        """A gate three cells wide and high, which shows the colour of its item on both sides."""
        if style not in self._gates:
            if style not in self.definition.gates:
                advice = suggestion(style, self.definition.gates)
                raise InputError(f"there is no style of gate {quoted(style)}; {advice}")
            sculpture = self.props.sculpt(self.definition.gates[style])
            gate = self.props.colored(sculpture.prop(style, GATE_HOST.name, support=None))
            self._gates.setdefault(style, gate)
        return gate_in_color(self._gates[style], item_color)

    @functools.cached_property
    def building(self) -> Building:
        """What stands on the ground over the way in."""
        return Building(self.definition.way_in, self.props, self.ground[0].name)

    @functools.cached_property
    def bestiary(self) -> dict[str, Any]:
        """Its creatures and its boss, as a level carries them for `quest.creatures` to read."""
        return bestiary_for(self.definition, self.props).as_json()

    @functools.cached_property
    def secret(self) -> Prop:
        """One cell of the wall, cracked, which gives way at a blow."""
        return self.secret_in(self.roles.wall)

    def secret_in(self, wall: str) -> Prop:
        """The same for a wall of another material, such as a room kind's own."""
        return secret_panel(self._named[wall])


def _as_ground(name: str, definition: Definition) -> Material:
    """Terrain can be left out of a file, so ground that is also built with gets a second name."""
    built_with = {*dict(definition.roles).values(), *definition.worn.values()}
    built_with |= definition.way_in.materials()
    built_with |= definition.corridors.materials() | definition.doorways.materials()
    for kind in definition.kinds.values():
        built_with |= {*dict(kind.roles).values(), kind.inlay or "", kind.runner or ""}
        built_with |= {*kind.veins, kind.frieze or ""}
    own_name = f"{name}_ground" if name in built_with else name
    return definition.materials[name].material(own_name, ("terrain",))


@functools.lru_cache(16)
def _with_those_of_builds(theme: Theme, others: tuple[Material, ...]) -> tuple[Material, ...]:
    regions = [build.region for kind in theme.kinds.values() for build in kind.builds]
    regions += [table.piece.region for table in theme.props.tables.values() if table.piece]
    # A plugin that imports the engine's water or lava means the level's, if it has one.
    names = {material.name for material in theme.materials}
    replaced = [fluid for fluid in (WATER, LAVA) if fluid.name in names]
    own = (*theme.materials, *(other for other in others if other not in replaced))
    return (*own, *materials_for(regions, own)) if regions else own


@functools.lru_cache(16)
def _received(definition: bytes, digest: str) -> Theme:
    return Theme(pickle.loads(definition), digest)
