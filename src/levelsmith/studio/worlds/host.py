"""How the studio hosts a generator. `Host` suits any, and a subclass adds what is one's own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fastapi import APIRouter
from pydantic import BaseModel

from levelsmith.core.errors import InputError
from levelsmith.core.seeds import fresh_seed
from levelsmith.core.settings import SettingsModel
from levelsmith.core.settings.files import as_overrides
from levelsmith.quest import LevelWorld
from levelsmith.quest.generators import Generator
from levelsmith.studio.worlds.heightmaps import Heightmaps
from levelsmith.studio.worlds.maps import StoreyMap, map_from_voxels
from levelsmith.studio.worlds.spec import LevelSpec
from levelsmith.voxel.terrain.heightmap import HeightImage

# These bound a level that is held whole, and one that is streamed.
MOST_VOXELS = 100_000_000
MOST_WEIGHT = 300_000

_VOXELS_TO_A_UNIT_OF_WEIGHT = 2_000


class CommandFiles(NamedTuple):
    """The files that a level's command needs beside its plugins and its heightmap."""

    words: Sequence[str] = ()
    """The options that name them."""
    advice: Sequence[str] = ()
    """Lines that say how to come by them."""


class Host:
    """A generator, with the plugins that join each of its levels."""

    title = ""
    """The inspector's heading, if that is not the generator's name."""
    main_settings: Mapping[str, str] = {}
    """The settings that the inspector shows up front, each with its label."""
    dependent_settings: Sequence[str] = ()
    """The whole-number settings whose range depends on the others, as `range_of` gives it."""
    phases: Sequence[str] = ()
    """The stages after which the inspector can stop, in order."""
    game: str | None = None
    """The page on which its levels are played."""
    short_game: Mapping[str, object] = {}
    """The settings of the level that is played when the address gives none."""
    routers: Sequence[APIRouter] = ()
    """The routes that only this generator has."""
    heightmap_setting: str | None = None
    """The setting whose place an upload takes."""
    file_settings: Sequence[str] = ()
    """The settings that name a file in plain text. Those that hold a `Path` need no listing."""
    flow_settings: Sequence[str] = ()
    """The settings whose place a typed flow takes. A generator with none takes no flow."""
    has_live_theme = False
    """Whether its `theme` route tells of changes, which the inspector then follows."""

    def __init__(self, generator: Generator, plugins: Sequence[Any] = ()) -> None:
        self.generator = generator
        self.plugins = tuple(plugins)
        # This runs the plugins, so that a broken one is reported as the studio starts.
        self.settings_model()

    @property
    def revision(self) -> str:
        """It changes whenever the same spec would give another level than it just did."""
        return ""

    def settings_model(self) -> type[SettingsModel]:
        return self.generator.settings_model(self.plugins)

    def overrides(self, spec: LevelSpec) -> list[str]:
        """Those of the spec that have a say. An address keeps the others for a drawn flow."""
        idle = self.flow_settings if spec.flow else ()
        return [each for each in spec.set if key_of(each) not in idle]

    def settings(self, spec: LevelSpec) -> SettingsModel:
        """Refuses a setting that names a file, since no request may make the studio read one."""
        if spec.flow and not self.flow_settings:
            raise InputError(f"flow: a {self.generator.noun} takes none")
        settings = self.generator.load_settings(None, self.overrides(spec), self.plugins)
        # They are looked at once parsed, so that no spelling or nesting of a key gets by.
        for name, value in _values_in(settings):
            if name == self.heightmap_setting and value is not None:
                advice = "upload the image to /api/heightmaps and give its digest as heightmap"
            elif isinstance(value, os.PathLike) or (name in self.file_settings and value):
                advice = "use the command line"
            else:
                continue
            raise InputError(f"{name} names a file, and the studio reads none; {advice}")
        return settings

    def spec_of(self, seed: str, settings: SettingsModel, heightmaps: Heightmaps) -> LevelSpec:
        """How a request names the level of these settings, which the studio's own user gave.

        A subclass reads the files that they name, and puts what a request takes in their place.
        """
        values = settings.model_dump(mode="json", exclude_defaults=True)
        return LevelSpec(seed=seed, set=tuple(as_overrides(values)))

    def create_world(self, spec: LevelSpec, heightmap: HeightImage | None) -> LevelWorld:
        """`heightmap` is the upload that the spec names, if it names one."""
        if heightmap is not None:
            raise InputError(f"heightmap: a {self.generator.noun} takes none")
        return self.generator.create_world(spec.seed, self.settings(spec), plugins=self.plugins)

    def command_files(self, spec: LevelSpec) -> CommandFiles:
        return CommandFiles()

    def short_game_seed(self) -> str:
        """A fresh seed for a player who has named no level."""
        return str(fresh_seed())

    def game_warnings(self, spec: LevelSpec) -> list[str]:
        """With those that the inspector has a place of its own for."""
        return self.warnings(spec)

    def warnings(self, spec: LevelSpec) -> list[str]:
        version = self.generator.version
        if spec.generator in (None, version):
            return []
        return [
            f"This was asked of generator version {spec.generator} and this is version "
            f"{version}, so the seed may give a different {self.generator.noun} than it did."
        ]

    def maps(self, world: LevelWorld) -> list[StoreyMap]:
        """Lowest first. They follow a slider, so a generator with layouts may draw from those."""
        return [map_from_voxels(world, storey) for storey in world.storeys]

    def range_of(self, setting: str, spec: LevelSpec, heightmap: HeightImage | None) -> range:
        """The values of one of `dependent_settings` that suit the seed and the other settings."""
        raise NotImplementedError

    def weight(self, world: LevelWorld) -> int:
        """How much memory the world fills as it is drawn, in units of a few kilobytes."""
        return world.whole_box.volume // _VOXELS_TO_A_UNIT_OF_WEIGHT

    def refuse_if_too_large_to_stream(self, world: LevelWorld) -> None:
        if self.weight(world) > MOST_WEIGHT:
            raise InputError(
                f"this {self.generator.noun} is too large for the studio; stream it from Python"
            )

    def refuse_if_too_large_to_hold(self, world: LevelWorld) -> None:
        if (volume := world.whole_box.volume) > MOST_VOXELS:
            raise InputError(
                f"this {self.generator.noun} has {volume:,} voxels; the studio works on up to "
                f"{MOST_VOXELS:,} at once. Stream chunks, or use the generate command"
            )


def key_of(override: str) -> str:
    return override.partition("=")[0].strip()


def _values_in(group: BaseModel, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each given setting's dotted name with its value. A list comes once for each member."""
    for name in sorted(group.model_fields_set):
        value = getattr(group, name)
        for member in value if isinstance(value, list | tuple) else [value]:
            if isinstance(member, BaseModel):
                yield from _values_in(member, f"{prefix}{name}.")
            else:
                yield prefix + name, member
