import io
import itertools
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from levelsmith.dungeon import Settings
from levelsmith.dungeon.flows import flow_for
from levelsmith.export.flows import png, svg
from levelsmith.export.flows.lines import ONE_WAY, SECRET
from levelsmith.voxel.colors import rgb
from tests.dungeon.flows.typing_flows import typed
from tests.dungeon.random_flows import random_flow
from tests.stopwatch import within_cpu_seconds

RED = "#d8342f"


def complete(values=None, seed=0, **settings):
    return flow_for(Settings(**settings), seed, values).as_json()


def svg_of(flow):
    file = io.BytesIO()
    svg.write(flow, file)
    return ElementTree.fromstring(file.getvalue())


def texts(picture):
    return [each.text for each in picture.findall(".//{*}text")]


def boxes_of_labels(picture):
    """In the last figure, each label is a rim, a plate within it, and then icons and text."""
    marks = [each for each in picture[-1] if not each.tag.endswith("polygon")]
    for rim, plate, after in zip(marks, marks[1:], marks[2:], strict=False):
        if plate.tag.endswith("rect") and after.tag.endswith("text"):
            x, y, width, height = (float(rim.get(key)) for key in ("x", "y", "width", "height"))
            yield x, y, x + width, y + height


def test_every_room_and_lock_has_a_label_and_none_covers_another():
    flows = [complete(seed=seed, rooms=40, floors=3, locks=6) for seed in range(6)]
    for flow in flows + [complete(random_flow(seed)) for seed in range(12)]:
        picture, locks = svg_of(flow), sum("needs" in link for link in flow["links"])
        assert {room["name"] for room in flow["rooms"]} <= set(texts(picture))
        boxes = list(boxes_of_labels(picture))
        assert len(boxes) == len(flow["rooms"]) + locks
        for a, b in itertools.combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_both_pictures_show_locks_drops_and_secrets_only_where_there_are_some():
    plain = complete(typed("s - a, a - g"))
    rich = complete(typed("s - a, a > s, s ~ b, a - g needs red_key", a="red_key"))
    for flow in (plain, rich):
        text, pixels = ElementTree.tostring(svg_of(flow)).decode(), np.asarray(png.image_of(flow))
        for color in (RED, ONE_WAY):
            assert (color in text) == (pixels == rgb(color)).all(2).any() == (flow is rich)
        assert (text.count(f'stroke="{SECRET}"') > 8) == (flow is rich)


def test_names_stay_text():
    name = '<b a="1">&amp;</b> 鍵'
    values = {
        "start": name,
        "goal": "g",
        "rooms": [{"name": name, "holds": [name]}, {"name": "g"}],
        "links": [{"from": name, "to": "g", "needs": name}],
    }
    flow, file = complete(values), io.BytesIO()
    assert texts(svg_of(flow)).count(name) == 3
    png.write(flow, file)
    assert Image.open(file).format == "PNG"


def test_an_image_keeps_to_the_width_that_it_is_given():
    assert png.image_of(complete(rooms=40), widest=500).width in (499, 500)


def test_a_large_flow_is_cut_into_parts_that_name_each_other():
    flow = complete(rooms=600, floors=5, locks=100)
    with within_cpu_seconds(5):
        words = texts(svg_of(flow))
    assert {room["name"] for room in flow["rooms"]} <= set(words)
    parts = [each for each in words if each.startswith("Part ")]
    assert len(parts) > 8
    assert all(f"in part {number}" in words for number in range(1, len(parts) + 1))
