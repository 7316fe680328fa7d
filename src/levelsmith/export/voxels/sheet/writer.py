"""A region as one `.png` sheet: views of it, and a map of each storey.

It is drawn from the region's voxels, markers, storeys and quest, whatever made them.
"""

import operator
from functools import partial
from typing import BinaryIO

from levelsmith.core.threads import side_by_side
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.export.voxels.sheet import views
from levelsmith.export.voxels.sheet.building import building_of
from levelsmith.export.voxels.sheet.cards import Page
from levelsmith.export.voxels.sheet.head import head_of
from levelsmith.export.voxels.sheet.png import write_png
from levelsmith.export.voxels.sheet.stack import Stack, found_storeys, listed_storeys
from levelsmith.export.voxels.sheet.storey_maps import storey_maps, width_of_maps
from levelsmith.quest import quest_of
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    texts = {"levelsmith": json_text(region.about)}
    write_png(_sheet(region), file, texts)


def _sheet(region: Region) -> Page:
    quest, listed = quest_of(region), listed_storeys(region)
    building = building_of(region, listed, quest.start) if quest else None
    if building:
        stack = Stack.around(listed, building)
        shown = views.views_of_building(region, building, _worth_opening(region, stack))
    elif quest and listed:
        # These are thirty modules, which a building's sheet need not wait for.
        from levelsmith.export.voxels.sheet.interior.level import Interior
        from levelsmith.export.voxels.sheet.interior.sheet import sheet_of

        return sheet_of(Interior(region, quest, listed))
    else:
        roofed = listed or found_storeys(region)
        stack = Stack.under_the_sky(roofed, region)
        shown = views.views_of_region(region, roofed)
    head = partial(head_of, region, quest, shown, width_of_maps(stack))
    maps = partial(storey_maps, region, quest, stack, building)
    return Page(side_by_side(operator.call, [head, maps]))


def _worth_opening(region: Region, stack: Stack) -> list[Storey]:
    """The storeys that have rooms, or else all of them."""
    rooms = [marker for marker in region.markers if marker.kind == "room"]
    with_rooms = [storey for storey, found in stack.markers_by_storey(rooms).items() if found]
    return with_rooms or list(stack.storeys)
