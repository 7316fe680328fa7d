"""The table of formats. Each has a writer: a module that is imported only when it is used.

A writer's `write(levels, file)` or `write(region, file, options)` fills an open binary file. A
voxel writer may also have `check(preview, options)`, which refuses what it could not write before
the region is made. A puzzle writer's `check_ahead(count, boards)` does the same for levels.
Both of a puzzle writer's functions take, by keyword, those of its options that the user gave.
"""

import importlib
from types import ModuleType
from typing import Literal, NamedTuple

Subject = Literal["puzzles", "voxels"]


class Format(NamedTuple):
    subject: Subject
    name: str
    extension: str
    writer: str
    """A module of this folder, or the full name of one that lives beside what it bundles."""
    options: tuple[str, ...] = ()
    """The options that it heeds. Every format of voxels heeds `terrain` too."""
    whole_chunks: bool = False
    """Whether it holds a world out to the borders of its chunks."""
    surveyed: bool = False
    """Whether `write` takes a fourth argument: the level's survey, or None for a part of one."""
    is_model: bool = False
    """Whether it is first seen from outside, and not from within a world."""
    marks_roofs: bool = False
    """Whether `write` takes `in_the_ground`: a buried level as it was before its terrain went."""
    companion: str = ""
    """The ending of a second file beside it. `write` takes its name and returns its bytes."""
    holds_several: bool = False
    """Whether `write` takes an iterator of regions, and returns advice for the user or None."""


# An extension that formats of one subject share picks none of them.
FORMATS = (
    Format("puzzles", "json", ".json", "puzzles.json"),
    Format("puzzles", "jsonl", ".jsonl", "puzzles.jsonl"),
    Format("puzzles", "code", ".codes", "puzzles.codes"),
    Format("puzzles", "unity", ".txt", "puzzles.unity"),
    Format("puzzles", "png", ".png", "puzzles.pictures.png"),
    Format("puzzles", "svg", ".svg", "puzzles.pictures.svg"),
    Format("puzzles", "pdf", ".pdf", "puzzles.pictures.pdf", ("book",)),
    Format("puzzles", "book", ".pdf", "puzzles.book.writer", ("book",)),
    Format("puzzles", "game", ".zip", "levelsmith.studio.puzzles.game_zip", ("game",)),
    Format("voxels", "npz", ".npz", "voxels.npz"),
    Format(
        "voxels",
        "glb",
        ".glb",
        "voxels.glb",
        ("scale", "textures", "baked_light"),
        surveyed=True,
        is_model=True,
        marks_roofs=True,
    ),
    Format("voxels", "voxpack", ".voxpack", "voxels.voxpack", whole_chunks=True, surveyed=True),
    Format("voxels", "schem", ".schem", "voxels.blocks.schem", ("block_map",)),
    Format("voxels", "litematic", ".litematic", "voxels.blocks.litematic", ("block_map",)),
    Format("voxels", "mts", ".mts", "voxels.blocks.mts", ("block_map",)),
    Format(
        "voxels", "minecraft-world", ".zip", "voxels.minecraft.world", ("block_map",), surveyed=True
    ),
    Format("voxels", "luanti-world", ".zip", "voxels.luanti.world"),
    Format(
        "voxels",
        "minecraft-datapack",
        ".zip",
        "voxels.minecraft.datapack",
        ("block_map", "spacing"),
        holds_several=True,
    ),
    Format("voxels", "luanti-mod", ".zip", "voxels.luanti.mod", ("spacing",), holds_several=True),
    Format(
        "voxels",
        "godot",
        ".zip",
        "voxels.godot",
        ("textures", "baked_light"),
        surveyed=True,
        is_model=True,
        marks_roofs=True,
    ),
    Format("voxels", "tmx", ".tmx", "voxels.tiled.tmx", surveyed=True, companion=".tiles.png"),
    Format("voxels", "tmj", ".tmj", "voxels.tiled.tmj", surveyed=True, companion=".tiles.png"),
    Format("voxels", "tiled", ".zip", "voxels.tiled.archive", surveyed=True),
    Format("voxels", "vox", ".vox", "voxels.vox", is_model=True),
    Format("voxels", "json", ".json", "voxels.json", ("scale",), surveyed=True),
    Format("voxels", "png", ".png", "voxels.sheet.writer"),
)


def writer_of(chosen: Format) -> ModuleType:
    is_full_name = chosen.writer.startswith("levelsmith.")
    return importlib.import_module(
        chosen.writer if is_full_name else f"levelsmith.export.{chosen.writer}"
    )
