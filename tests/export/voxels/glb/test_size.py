import pytest

import levelsmith
from levelsmith import pyramid
from levelsmith.export.voxels.glb import document
from levelsmith.voxel import Dunes

TOWER = {"shape.half_width": 200, "shape.above_ground": 20, "floors.per_chunk_max": 4}


class CountingDunes(Dunes):
    made = 0

    def voxels(self, box, palette):
        self.made += box.volume
        return super().voxels(box, palette)


def test_a_tomb_past_4_gb_is_refused_before_it_is_made(tmp_path):
    terrain = CountingDunes("7")
    world = pyramid.create_world(7, {**TOWER, "shape.height": 1024}, terrain)
    with pytest.raises(levelsmith.InputError, match=r"holds 4 GB, and it would take about \d"):
        levelsmith.save(world, tmp_path / "tomb.glb", baked_light=True)
    assert terrain.made < world.whole_box.volume / 10
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("desert", [True, False])
def test_the_estimate_lets_through_a_tomb_that_just_fits(desert, tmp_path, monkeypatch):
    tomb, path = pyramid.create_world(7).whole(), tmp_path / "tomb.glb"
    levelsmith.save(tomb, path, baked_light=True, desert=desert)
    whole = path.read_bytes()
    monkeypatch.setattr(document, "LARGEST_FILE", len(whole))
    levelsmith.save(tomb, path, baked_light=True, desert=desert)
    assert path.read_bytes() == whole
    monkeypatch.setattr(document, "LARGEST_FILE", len(whole) // 2)
    with pytest.raises(levelsmith.InputError, match="it would take about"):
        levelsmith.save(tomb, path, baked_light=True, desert=desert)
