"""The kit: all that a dungeon's plugins add, and how it is drawn."""

import dataclasses
import functools
from collections.abc import Iterable

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike
from levelsmith.core.plugins import Guard, PluginFile, PluginLoader
from levelsmith.dungeon import layers
from levelsmith.dungeon.plugins.parts import Feature, PluginKind
from levelsmith.dungeon.plugins.site import Site
from levelsmith.themes import Theme
from levelsmith.themes.loading import with_kinds
from levelsmith.voxel.materials import Item, Material
from levelsmith.voxel.microvoxels import DECOR
from levelsmith.voxel.painting.painter import Painter

# What a plugin's file defines.
Addition = PluginKind | Feature | Material | Item
Plugin = PathLike | PluginFile | Addition


@dataclasses.dataclass(frozen=True)
class Kit:
    kinds: tuple[PluginKind, ...] = ()
    features: tuple[Feature, ...] = ()
    materials: tuple[Material, ...] = ()
    items: tuple[Item, ...] = ()
    files: tuple[dict[str, str], ...] = ()
    """The name and digest of each plugin file, for outputs to record."""

    @property
    def draws(self) -> bool:
        return bool(self.kinds or self.features)

    def added_to(self, theme: Theme) -> Theme:
        """The theme with the plugins' kinds of room among its own."""
        return _with_kinds(theme, self.kinds) if self.kinds else theme

    def draw(self, site: Site, painter: Painter) -> None:
        """Finish the rooms of the plugins' kinds, and then draw the features."""
        for kind in self.kinds:
            for room in site.rooms.values():
                if room.kind == kind.name:
                    painter.begin(layers.PLUGINS, f"{kind.name}.{room.number}")
                    kind.draw(room, painter)
        for feature in self.features:
            painter.begin(layers.PLUGINS, feature.name)
            feature.draw(site, painter)


NO_PLUGINS = Kit()


def _guarded(part: Addition, guard: Guard) -> Addition:
    if isinstance(part, PluginKind | Feature):
        return dataclasses.replace(part, draw=guard(part.draw))
    return part


_LOADER = PluginLoader(
    (PluginKind, Feature, Material, Item),
    _guarded,
    how_to_mark="mark a function with @dungeon.room() or @dungeon.feature",
)
with_files_read = _LOADER.with_files_read


def load_kit(plugins: Iterable[Plugin]) -> Kit:
    added = _LOADER.load(plugins)
    if not added.parts:
        return NO_PLUGINS
    materials = (DECOR, *added.of(Material))
    return Kit(added.of(PluginKind), added.of(Feature), materials, added.of(Item), added.files)


@functools.lru_cache(16)
def _with_kinds(theme: Theme, kinds: tuple[PluginKind, ...]) -> Theme:
    names = [*theme.kinds, *(kind.name for kind in kinds)]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(
            f"two kinds of room are both named {repeated[0]}; rename the plugin's function"
        )
    return with_kinds(theme, {kind.name: dict(kind.table) for kind in kinds}, "@dungeon.room")
