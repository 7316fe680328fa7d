"""The dungeon as the studio hosts it: with a flow from the address, and a theme by its name."""

from collections.abc import Sequence
from typing import Annotated, Any, cast

from pydantic import Field, create_model
from pydantic.json_schema import SkipJsonSchema

from levelsmith import dungeon
from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike
from levelsmith.core.randomness import seed_key
from levelsmith.core.settings import SettingsModel
from levelsmith.core.settings.files import as_overrides
from levelsmith.dungeon import DungeonWorld, Flow, Settings
from levelsmith.dungeon.flows import flow_for
from levelsmith.dungeon.flows.drawing import draw_flow
from levelsmith.dungeon.inputs import refuse_more_floors_than_rooms
from levelsmith.dungeon.plugins import load_kit
from levelsmith.dungeon.settings import FOR_DRAWN_FLOWS
from levelsmith.studio.worlds.dungeon import limits
from levelsmith.studio.worlds.dungeon.codes import code_of, flow_name, flow_of
from levelsmith.studio.worlds.dungeon.themes import Themes
from levelsmith.studio.worlds.heightmaps import Heightmaps
from levelsmith.studio.worlds.host import CommandFiles, Host, key_of
from levelsmith.studio.worlds.spec import LevelSpec
from levelsmith.themes import Theme
from levelsmith.voxel.terrain.heightmap import HeightImage

_SHORT_DUNGEON = {"rooms": 12, "locks": 4, "lock_kinds": "key,lever,puzzle,boss"}
_ONE_OF_EACH_LOCK = ["boss", "lever", "pedestal", "puzzle"]


class DungeonHost(Host):
    main_settings = {  # noqa: RUF012
        "theme": "Theme",
        "rooms": "Rooms",
        "floors": "Floors",
        "locks": "Locks",
        "cycles": "Loops",
        "secrets": "Secrets",
        "furniture": "Furniture",
        "creatures": "Creatures",
        "boss": "Boss",
    }
    dependent_settings = tuple(limits.RANGES)
    game = "/dungeon/play"
    short_game = _SHORT_DUNGEON
    file_settings = ("flow",)
    flow_settings = FOR_DRAWN_FLOWS

    def __init__(self, plugins: Sequence[Any] = (), theme: PathLike | None = None) -> None:
        self.themes = Themes(theme)
        self.has_live_theme = self.themes.is_live
        super().__init__(dungeon.GENERATOR, plugins)
        # This runs the plugins, so that a broken one is reported as the studio starts.
        load_kit(self.plugins)

    @property
    def revision(self) -> str:
        return self.themes.reading.theme.digest

    def settings_model(self) -> type[Settings]:
        """For the form, where the theme is one of a few names, and no flow has a file."""
        choices: Any = {"enum": list(self.themes.names)}
        theme = Field(self.themes.default, description="Its look.", json_schema_extra=choices)
        no_file = Annotated[None, SkipJsonSchema()]
        return create_model("Settings", __base__=Settings, theme=(str, theme), flow=(no_file, None))

    def overrides(self, spec: LevelSpec) -> list[str]:
        given = super().overrides(spec)
        if spec.flow and all(room.floor is not None for room in flow_of(spec.flow).rooms):
            given = [each for each in given if key_of(each) != "floors"]
        default = self.themes.default
        [own] = as_overrides({"theme": default})
        given = [own if each == f"theme={default}" else each for each in given]
        is_usual = default == Settings().theme
        return given if is_usual or "theme" in map(key_of, given) else [own, *given]

    def settings(self, spec: LevelSpec) -> Settings:
        """A typed flow is named as the file that it downloads as."""
        settings = cast(Settings, super().settings(spec))
        self.themes.named(settings.theme)
        if spec.flow is None:
            limits.refuse_too_many_rooms(settings.rooms)
            return settings
        return settings.model_copy(update={"flow": flow_name(flow_of(spec.flow))})

    def spec_of(self, seed: str, settings: SettingsModel, heightmaps: Heightmaps) -> LevelSpec:
        """The studio must have been started with the theme that the settings name."""
        file = cast(Settings, settings).flow
        by_name = settings.model_copy(update={"theme": self.themes.default, "flow": None})
        code = code_of(dungeon.load_flow(file)) if file else None
        return super().spec_of(seed, by_name, heightmaps).model_copy(update={"flow": code})

    def theme(self, spec: LevelSpec) -> Theme:
        """With the plugins' kinds of room."""
        return load_kit(self.plugins).added_to(self.themes.named(self.settings(spec).theme))

    def flow(self, spec: LevelSpec) -> Flow:
        """The typed flow, sound or not, or else the one that the settings draw."""
        settings = self.settings(spec)
        if spec.flow:
            return flow_of(spec.flow)
        refuse_more_floors_than_rooms(settings)
        return flow_for(settings, seed_key(spec.seed))

    def game_warnings(self, spec: LevelSpec) -> list[str]:
        warnings, mistakes = super().game_warnings(spec), self.themes.reading.mistakes
        if not mistakes or self.settings(spec).theme != self.themes.default:
            return warnings
        file, line, message = mistakes[0]
        where = f"{file}, line {line}" if line else file
        return [*warnings, f"Your theme's last save is not shown. {where}: {message}"]

    def short_game_seed(self) -> str:
        """One whose flow has a key, a lever, a puzzle and a boss, as about one in five has."""
        settings = Settings.model_validate(_SHORT_DUNGEON)
        while True:
            seed = super().short_game_seed()
            rooms = draw_flow(settings, seed_key(seed)).rooms
            sources = {held.source for room in rooms for held in room.holds}
            if sources.issuperset(_ONE_OF_EACH_LOCK):
                return seed

    def create_world(self, spec: LevelSpec, heightmap: HeightImage | None) -> DungeonWorld:
        if heightmap is not None:
            raise InputError("heightmap: a dungeon takes none")
        settings = self.settings(spec)
        return dungeon.create_world(
            spec.seed,
            settings,
            flow=flow_of(spec.flow) if spec.flow else None,
            theme=self.themes.named(settings.theme),
            plugins=self.plugins,
        )

    def range_of(self, setting: str, spec: LevelSpec, heightmap: HeightImage | None) -> range:
        drawn = spec.model_copy(update={"flow": None})
        return limits.RANGES[setting](cast(Settings, super().settings(drawn)))

    def command_files(self, spec: LevelSpec) -> CommandFiles:
        settings = self.settings(spec)
        words, advice = [], []
        if self.themes.is_live and settings.theme == self.themes.default:
            advice.append(f"Run this beside your theme {quoted(settings.theme)}.")
        if settings.flow:
            words += ["--flow", settings.flow]
            advice.append(f"First download the flow, and put {settings.flow} where you run this.")
        return CommandFiles(words, advice)
