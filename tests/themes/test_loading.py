import pickle
import shutil
from pathlib import Path

import pytest

from levelsmith import InputError, dungeon
from levelsmith.core.files import inputs_protected, note_use
from levelsmith.themes import load_theme
from levelsmith.themes.sources import BUILT_IN

CRYPT = 'extends = "crypt"\n'
CUBE = 'shapes = [{ box = [0, 0, 0, 8, 8, 8], color = "stone" }]\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_theme_changes_only_what_it_names(tmp_path):
    crypt = load_theme("crypt")
    wall = crypt.roles.wall
    text = f'{CRYPT}materials.{wall}.color = "#123456"\ncolors.bone = "#0f0"\nprops.urn.light = 5'
    theme = load_theme(write(tmp_path / "blue.toml", text))
    assert theme.name == "blue"
    assert theme.kinds == crypt.kinds
    changed = {each.name: each for each in set(theme.materials) - set(crypt.materials)}
    assert changed.keys() - {"secret_panel"} == {wall, "urn_prop"}
    assert (changed[wall].color, changed["urn_prop"].light) == ("#123456", 5)
    assert "#00ff00" in theme.props["skull_pile"].colors
    assert (theme.props["urn"].cells == crypt.props["urn"].cells).all()


def test_a_kind_has_the_themes_roles_but_for_its_own(tmp_path):
    crypt = load_theme("crypt")
    text = (
        f'{CRYPT}materials.ice.color = "#def"\nroles.floor = "ice"\nkinds.cold.roles.wall = "ice"'
    )
    roles = load_theme(write(tmp_path / "a.toml", text)).kinds["cold"].roles
    assert (roles.wall, roles.floor, roles.trim) == ("ice", "ice", crypt.roles.trim)


def test_a_copy_of_the_crypt_is_the_crypt(tmp_path):
    shutil.copytree(BUILT_IN / "crypt", tmp_path / "crypt")
    copy, crypt = load_theme(tmp_path / "crypt"), load_theme("crypt")
    assert (copy.digest, copy.materials) == (crypt.digest, crypt.materials)


def test_a_parent_is_found_from_its_heirs_folder_and_brings_its_props(tmp_path):
    base = write(tmp_path / "heir" / "base" / "theme.toml", CRYPT).parent
    write(base / "props" / "cube.toml", f"[props.cube]\n{CUBE}")
    write(base / "props" / "._cube.toml", "\0")
    write(tmp_path / "heir" / "theme.toml", 'extends = "base"')
    theme = load_theme(str(tmp_path / "heir"))
    assert (theme.name, theme.props["cube"].cells.sum()) == ("heir", 8**3)


def test_a_theme_is_kept_until_one_of_its_files_is_edited(tmp_path):
    write(tmp_path / "theme.toml", CRYPT)
    props = write(tmp_path / "props" / "cube.toml", f"[props.cube]\nlight = 1\n{CUBE}")
    first = load_theme(tmp_path)
    assert load_theme(tmp_path) is first
    assert load_theme("crypt") is load_theme("crypt")
    write(props, f"# A comment.\n[props.cube]\nlight = 1\n{CUBE}")
    assert load_theme(tmp_path).digest == first.digest
    write(props, f"[props.cube]\nlight = 2\n{CUBE}")
    assert load_theme(tmp_path).digest != first.digest
    props.unlink()
    assert "cube" not in load_theme(tmp_path).props


def test_a_kept_theme_still_counts_as_an_input(tmp_path):
    file = write(tmp_path / "mine.toml", CRYPT)
    load_theme(file)
    with inputs_protected():
        load_theme(file)
        with pytest.raises(InputError, match="is an input"):
            note_use(file, "output")


def test_a_pickled_theme_needs_no_files(tmp_path):
    file = write(tmp_path / "mine.toml", f"{CRYPT}[props.cube]\n{CUBE}")
    theme = load_theme(file)
    file.unlink()
    copy = pickle.loads(pickle.dumps(theme))
    assert (copy.digest, copy.materials, copy.kinds) == (theme.digest, theme.materials, theme.kinds)
    assert copy.props["cube"].pieces == theme.props["cube"].pieces
    assert copy.gate("#f00", "boss").pieces == theme.gate("#f00", "boss").pieces


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_means_the_same(tmp_path, encoding):
    text = f'{CRYPT}[props.a]\nletters.b = "bone"\nshapes = [{{ picture = """\nb.\nbb\n""" }}]\n'
    plain = load_theme(write(tmp_path / "a.toml", text))
    (tmp_path / "a.toml").write_text(text, encoding=encoding, newline="\r\n")
    assert load_theme(tmp_path / "a.toml").digest == plain.digest


def shape(text):
    return f"props.a.shapes = [{{ {text} }}]"


MISTAKES = [
    ('role.wall = "water"', "role: there is no such key; did you mean roles?"),
    ('roles.wal = "water"', "roles.wal: there is no such key; did you mean wall?"),
    ('roles.wall = "watr"', "roles.wall: there is no material 'watr'; did you mean water?"),
    ('roles.wall = "water"', 'roles.wall: it needs a material of the kind "solid"'),
    ('kinds.a.roles.lava = "water"', 'kinds.a.roles.lava: it needs a material of the kind "lava"'),
    (
        'kinds.a.roles.flor = "water"',
        "kinds.a.roles.flor: there is no such key; did you mean floor",
    ),
    ('ground = ["earth"]', "ground: ['earth'] has too few values"),
    ("roles = 3", "roles: it is 3; it must be a table"),
    ("materials.a.light = 3", "materials.a.color: it is missing"),
    ('materials.a.color = "12"', "materials.a.color: '12' is not a colour"),
    ("materials.water.light = 16", "materials.water.light: it is 16; it must be less than or"),
    ('materials.air.color = "#fff"', "materials.air: Levelsmith uses this name"),
    ('materials."A b".color = "#fff"', "materials.A b: a name is up to 40 small letters"),
    ('kinds.a.shapes = ["rond"]', "kinds.a.shapes[0]: it cannot be 'rond'; did you mean round?"),
    ('kinds.a.shapes = "round"', "kinds.a.shapes: it is 'round'; it must be a list"),
    ("kinds.a.shapes = []", "kinds.a.shapes: it must not be empty"),
    ("kinds.a.size = [11, 7]", "kinds.a.size: write the least first"),
    ("kinds.a.size = [7, 7, 7]", "kinds.a.size: it has 3 values, and may have 2"),
    ("kinds.a.exactly = true", "kinds.a.exactly: it is not a switch"),
    ("kinds.a = { exactly = 2, at_most = 1 }", "kinds.a.exactly: it is more than at_most"),
    (shape("bx = [0]"), "props.a.shapes[0].bx: there is no such shape; did you mean box?"),
    (shape('paste = "urm"'), "shapes[0].paste: there is no prop or part 'urm'; did you mean urn?"),
    (shape('paste = "a"'), "props.a.shapes: it is pasted into itself: a -> a"),
    (shape('paste = "urn", times = 2'), "shapes[0].times: the copies need a step"),
    (shape('paste = "urn", at = [99, 0, 0]'), "props.a.shapes: they leave nothing"),
    (shape('picture = "x"'), "props.a.shapes[0].picture: the letter 'x' has no colour"),
    (shape('lathe = [1], color = "bon"'), "color: there is no colour 'bon'; did you mean bone?"),
    (shape('lathe = [1], color = "item"'), "props.a: only a gate has the colours of an item"),
    (shape('box = [0, 0, 0, 0, 1, 1], color = "bone"'), "shapes[0].box: it is empty"),
    (shape('box = [0, 0, 0, 1, 17, 1], color = "bone"'), "box: it sticks out of 16 x 16 x 16"),
    ("props.urn.size = [1, 3, 1]", "props.urn.size: a prop on a floor may be 2 cells high"),
    ('props.urn.luanti = ["air", "air"]', "props.urn.luanti: name one block, or one for each"),
    ("gates.key.size = [3, 4, 1]", "gates.key.size: a gate fills a doorway"),
    (f"gates.key.{CUBE}", "gates.key.shapes: they must put something in each of the nine cells"),
    (f"gates.levr.{CUBE}", "gates.levr: it cannot be 'levr'; did you mean lever?"),
    ("".join(f'materials.m{n}.color = "#fff"\n' for n in range(250)), "a theme may have 255"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_told_with_its_file_line_and_key(tmp_path, text, message):
    file = write(tmp_path / "mine.toml", CRYPT + text)
    with pytest.raises(InputError) as error:
        load_theme(file)
    assert str(error.value).startswith(f"{file}:2: ")
    assert message in str(error.value)


def test_a_mistake_is_blamed_on_the_file_that_holds_it(tmp_path):
    write(tmp_path / "base" / "theme.toml", CRYPT)
    props = write(tmp_path / "base" / "props" / "a.toml", shape('paste = "nothing"'))
    heir = write(tmp_path / "heir.toml", 'extends = "base"\nprops.a.light = 3')
    with pytest.raises(InputError) as error:
        load_theme(heir)
    assert str(error.value).startswith(f"{props}:1: props.a.shapes[0].paste: ")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"theme.toml": 'extends = "b.toml"', "b.toml": 'extends = "."'}, "b.toml:1: .* cycle"),
        ({"theme.toml": 'extends = "crpyt"'}, "theme.toml:1: extends: .*did you mean crypt"),
        ({"theme.toml": "extends = 3"}, "theme.toml:1: extends: 3 is no path"),
        ({"theme.toml": 'extend = "crypt"'}, "theme.toml:1: extend: .*did you mean extends"),
        ({"theme.toml": ""}, "theme.toml: materials: it is missing; .* extends"),
        ({"theme.toml": "extends = crypt"}, "theme.toml:1: it is not valid TOML"),
        ({"other.toml": CRYPT}, "has no theme.toml"),
        ({"theme.toml": CRYPT, "props/a.toml": CUBE}, r"a.toml:1: shapes: .*\[props.NAME\]"),
        (
            {"theme.toml": f"{CRYPT}props.a.light = 1", "props/a.toml": f"props.a.{CUBE}"},
            "theme.toml:2: props.a: it is also defined in .*a.toml",
        ),
    ],
)
def test_a_folder_that_is_no_theme_is_refused(tmp_path, files, message):
    for name, text in files.items():
        write(tmp_path / name, text)
    with pytest.raises(InputError, match=message):
        load_theme(tmp_path)


def test_the_example_theme_builds_a_playable_dungeon():
    folder = Path(__file__).parents[2] / "examples" / "themes" / "frost"
    world = dungeon.create_world(seed=3, settings={"rooms": 8, "locks": 1, "theme": str(folder)})
    region = world.region(*world.bounds)
    kinds = [marker.data["room_kind"] for marker in region.markers if marker.kind == "room"]
    assert kinds.count("ice_hall") == 1
    assert (region.voxels == region.palette.value("ice")).any()
    assert dungeon.check(world).ok
