import dataclasses
import pickle

import numpy as np
import pytest
import trimesh
from PIL import Image

import levelsmith
from levelsmith import InputError, dungeon
from levelsmith.themes import load_theme
from levelsmith.voxel.mesh_wire import kit_bytes
from levelsmith.voxel.textures import SPAN, texture

# Magenta over green, in squares that no pattern has.
IMAGE = np.repeat(np.array([[[250, 0, 250]] * 32, [[0, 200, 0]] * 32], np.uint8), 16, axis=0)
TEXT = 'extends = "crypt"\nmaterials.crypt_brick.texture = "wall.png"\n'


@pytest.fixture
def folder(tmp_path):
    Image.fromarray(IMAGE).save(tmp_path / "wall.png")
    (tmp_path / "theme.toml").write_text(TEXT)
    return tmp_path


def wall_of(theme):
    return next(each for each in theme.materials if each.name == "crypt_brick")


def wall_in_glb(path):
    materials = (mesh.visual.material for mesh in trimesh.load(path).geometry.values())
    return np.asarray(next(m for m in materials if m.name == "crypt_brick").baseColorTexture)


def test_the_colour_is_the_images_mean_unless_it_is_written(folder):
    assert wall_of(load_theme(folder)).color == "#7d647d"
    (folder / "theme.toml").write_text(TEXT + 'materials.crypt_brick.color = "#123"')
    assert wall_of(load_theme(folder)).color == "#112233"


def test_clear_pixels_do_not_count_and_a_large_image_is_shrunk(folder):
    image = Image.new("RGBA", (1024, 1024), (0, 0, 0, 0))
    image.paste((10, 200, 30, 255), (0, 0, 512, 1024))
    image.save(folder / "wall.png")
    wall = wall_of(load_theme(folder))
    assert wall.color == "#0ac81e"
    assert (texture(wall) == (10, 200, 30)).all()


def test_the_digest_follows_the_pixels_and_a_worker_needs_no_file(folder):
    first = load_theme(folder)
    assert load_theme(folder) is first
    Image.fromarray(IMAGE).save(folder / "wall.png", compress_level=0)
    assert load_theme(folder).digest == first.digest
    Image.fromarray(IMAGE[::-1]).save(folder / "wall.png")
    assert load_theme(folder).digest != first.digest
    (folder / "wall.png").unlink()
    assert wall_of(pickle.loads(pickle.dumps(first))) == wall_of(first)


def test_it_reaches_each_output_through_a_saved_level(folder):
    world = dungeon.create_world(1, {"rooms": 3, "locks": 0, "floors": 1}, theme=folder)
    levelsmith.save(world.region(*world.bounds), folder / "a.npz")
    (folder / "wall.png").unlink()
    region = levelsmith.voxel.load(folder / "a.npz")
    levelsmith.save(region, folder / "a.glb")
    assert (wall_in_glb(folder / "a.glb") == IMAGE).all()
    assert np.tile(IMAGE[::2, ::2], (SPAN, SPAN, 1)).tobytes() in kit_bytes(region.palette)
    levelsmith.save(region, folder / "a.png")
    red, green, blue = np.asarray(Image.open(folder / "a.png").convert("RGB"), int).T
    assert ((green > 60) & (red < 15) & (blue < 15)).sum() > 500

    (folder / "art").mkdir()
    Image.new("RGB", (4, 4), "red").save(folder / "art" / "crypt_brick.png")
    levelsmith.save(region, folder / "a.glb", textures=folder / "art")
    assert (wall_in_glb(folder / "a.glb") == (255, 0, 0)).all()


def test_a_secret_looks_like_its_wall(folder):
    assert {"#fa00fa", "#00c800"} < set(load_theme(folder).secret.colors)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("no image"), "is not an image"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "is damaged"),
        (lambda path: Image.new("1", (5000, 1)).save(path), "over 2048 pixels"),
        (lambda path: Image.new("RGBA", (4, 4)).save(path), "wholly transparent"),
        (lambda path: path.rename(path.with_name("walls.png")), "did you mean walls.png"),
    ],
)
def test_a_bad_image_is_told_with_its_line(folder, spoil, message):
    spoil(folder / "wall.png")
    with pytest.raises(InputError, match=f"toml:2: materials.crypt_brick.texture: .*{message}"):
        load_theme(folder)


@pytest.mark.parametrize("text", ["é", "AAAA"])
def test_a_damaged_texture_in_a_saved_level_is_refused(folder, text):
    with pytest.raises(InputError, match="the texture of 'crypt_brick'"):
        texture(dataclasses.replace(wall_of(load_theme(folder)), texture=text))
