"""The body of the sheet: a map of each storey from the top down, and their legend."""

from PIL import Image

from levelsmith.export.voxels.sheet.building import Building, roofs_of
from levelsmith.export.voxels.sheet.cards import Grid, card_of
from levelsmith.export.voxels.sheet.ground import (
    Ground,
    entrance_ground,
    overhead_ground,
    storey_ground,
)
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.maps import Map, Window
from levelsmith.export.voxels.sheet.quests import beside_the_quest, cells_on, draw_quest
from levelsmith.export.voxels.sheet.stack import MOST_MAPS, Stack, evenly, with_other_ends
from levelsmith.quest import Quest
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey

_LEAST_WIDTH = 2016


def width_of_maps(stack: Stack) -> int:
    count = min(len(stack.storeys), MOST_MAPS)
    return Grid.width_for(count, _LEAST_WIDTH, _least_columns(count))


def storey_maps(
    region: Region, quest: Quest | None, stack: Stack, building: Building | None
) -> Image.Image:
    legend, storeys = Legend(), evenly(stack.storeys[::-1], MOST_MAPS)
    marked = [each for each in with_other_ends(region.markers) if region.box.holds(each.position)]
    markers = stack.markers_by_storey(beside_the_quest(marked) if quest else marked)
    roofs = building.tops if building else roofs_of(region)

    def ground_of(storey: Storey) -> Ground:
        if storey != stack.open_storey:
            indoors = roofs > storey.slab + 2
            return storey_ground(region, storey.slab, markers[storey], indoors, legend)
        if building:
            return entrance_ground(region, building, markers[storey], legend)
        return overhead_ground(region, legend)

    def window_of(storey: Storey, ground: Ground) -> Window:
        cells = [marker.position for marker in markers[storey]]
        cells += cells_on(storey, stack, quest) if quest else []
        return Window.around(region.box, ground.shown, cells)

    grounds = {storey: ground_of(storey) for storey in storeys}
    windows = {storey: window_of(storey, ground) for storey, ground in grounds.items()}
    grid = Grid.fitting(list(windows.values()), _LEAST_WIDTH, _least_columns(len(windows)))
    cards = []
    for storey, ground in grounds.items():
        drawn = Map(region.box, ground, windows[storey], grid.map_size, legend)
        drawn.draw_markers(markers[storey])
        drawn.draw_room_names(markers[storey])
        if quest:
            draw_quest(drawn, storey, stack, quest, region.palette)
        remark = f"y = {storey.slab}" if storey.slab < region.box.hi[1] else ""
        cards.append(card_of(drawn.image, drawn.scale, storey.title, remark))
    return grid.laid_out(cards, legend)


def _least_columns(count: int) -> int:
    return 2 if count <= 2 else 3
