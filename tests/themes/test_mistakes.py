"""Every mistake is told at once, each with its file and line."""

import random
import re
import tomllib

import pytest

from levelsmith import InputError, dungeon
from levelsmith.dungeon.settings import MOST_ROOMS
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.themes.lines import line_of
from levelsmith.themes.sources import BUILT_IN
from tests.stopwatch import within_cpu_seconds

# Each line with a mistake ends in a comment that holds a part of its message.
THEME = """\
extends = "crypt"
roles.wall = "crypt_brik"  #! did you mean crypt_brick
roles . "floor" = "water"  #! needs a material of the kind
lamp = brazier  #! put text and colours in quotes

[materials.ice]
colr = "#def"  #! did you mean color
light = "much"  #! must be a whole number
texture = 3  #! must be the name of an image

[materials.snow]
texture = "snow.png"  #! there is no file 'snow.png'

[materials.slush]
color = "#def"
minecraft = "paked_ice"  #! did you mean minecraft:packed_ice
luanti = "default:torch"  #! stops no one

[kinds.hall]
shapes = [
  "round",  # An é, and a [header] = in a comment.
  "rond",  #! did you mean round
]
furniture = [
  { at = "bays", props = "urn" },
  { at = "bays", props = [
    "urn",
    "urn . urm",  #! there is no prop 'urm'
  ] },
]

[kinds.porch]
start = true
exactly = 2  #! a dungeon has place for 1

[[kinds.porch.furniture]]
at = "bays"
props = "urn"

[[kinds.porch.furniture]]  #! it needs a wall
at = "centre"
props = "banner"

[[kinds.porch.furniture]]  #! its top is 11 cells up
at = "bays"
props = "banner"
height = 9

[kinds.end]
goal = true
depth = [0, 0.5]  #! the goal at 1

[loot.pearl]
weight = 1
weight = 2  #! Cannot overwrite
"""
PROPS = '''\
[props.sign]
letters.a = "bone"
shapes = [
  { picture = """
    aa
    aa
  """ },
  { box = [0, 0, 0, 17, 1, 1], color = "bone" },  #! sticks out
  { picture = "b" },  #! has no colour
]

[props.mist]
solid = false
minecraft = "stone"  #! could trap a walker
shapes = [{ paste = "urn", at = [99, 0, 0] }]  #! leave nothing

[kinds.stray]  #! a file of props has only
'''


def refusal_of(theme):
    with pytest.raises(InputError) as error:
        load_theme(theme)
    return str(error.value)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_all_mistakes_are_told_with_their_lines_and_no_others(tmp_path, encoding, newline):
    (tmp_path / "props").mkdir()
    wanted = {}
    for name, text in {"theme.toml": THEME, "props/a.toml": PROPS}.items():
        (tmp_path / name).write_text(re.sub("#!.*", "", text), encoding, newline=newline)
        for number, line in enumerate(text.split("\n"), 1):
            if "#!" in line:
                wanted[f"{tmp_path / name}:{number}"] = line.partition("#! ")[2]
    heading, *lines = refusal_of(tmp_path).split("\n")
    told = dict(line.split(": ", 1) for line in lines)
    assert told.keys() == wanted.keys()
    assert heading == f"the theme has {len(wanted)} mistakes:"
    for place, words in wanted.items():
        assert words in told[place]
    with pytest.raises(InputError, match=heading):
        dungeon.create_world(1, theme=tmp_path)


def test_a_broken_list_is_told_without_guesses_at_what_follows(tmp_path):
    text = 'extends = "crypt"\nground = [\n  "earth"\n  "earth",\n]\nroles.wall = "x"'
    (tmp_path / "a.toml").write_text(text)
    assert re.fullmatch(r".*a.toml:4: it is not valid TOML: .*", refusal_of(tmp_path / "a.toml"))


def test_a_change_that_spoils_an_inherited_prop_is_blamed(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "crypt"\n\nprops.table.size = [1, 1, 1]')
    message = refusal_of(tmp_path / "a.toml")
    assert "a.toml:3: props.table.shapes" in message
    assert str(BUILT_IN) not in message


def test_a_change_that_spoils_an_inherited_role_is_blamed(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "crypt"\nmaterials.turf.kind = "water"')
    assert "a.toml:2: materials.turf: the inherited ground[0]" in refusal_of(tmp_path / "a.toml")


def test_a_forgotten_parent_is_not_told_for_each_name(tmp_path):
    (tmp_path / "a.toml").write_text('roles.wall = "crypt_brick"')
    assert all("begin with extends" in x for x in refusal_of(tmp_path / "a.toml").split("\n")[1:])


def test_the_kinds_may_ask_for_as_many_rooms_as_a_dungeon_can_have(tmp_path):
    (tmp_path / "a.toml").write_text(f'extends = "crypt"\nkinds.a.exactly = {MOST_ROOMS + 1}')
    assert f"a dungeon has {MOST_ROOMS:,} at most" in refusal_of(tmp_path / "a.toml")


def test_two_kinds_cannot_both_have_the_start(tmp_path):
    kinds = "".join(f"kinds.{name} = {{ start = true, exactly = 1 }}\n" for name in "ab")
    (tmp_path / "a.toml").write_text(f'extends = "crypt"\n{kinds}')
    assert ":3: kinds.b.exactly: a dungeon has one start" in refusal_of(tmp_path / "a.toml")


@pytest.mark.parametrize("name", built_in_themes())
def test_a_built_in_theme_passes_the_checks_of_ones_own(name):
    assert load_theme(BUILT_IN / name).digest == load_theme(name).digest


def test_each_key_of_the_crypt_is_found_on_a_line_that_has_it():
    def walk(value, keys):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        for key, each in items:
            yield *keys, key
            yield from walk(each, (*keys, key)) if isinstance(each, dict | list) else ()

    for path in (BUILT_IN / "crypt").rglob("*.toml"):
        text = path.read_text("utf-8")
        lines = text.split("\n")
        for keys in walk(tomllib.loads(text), ()):
            assert isinstance(keys[-1], int) or keys[-1] in lines[line_of(text, keys) - 1]


def test_a_garbled_theme_is_loaded_or_refused(tmp_path):
    dice, words = random.Random(1), re.findall(r'"[^"\n]*"|\w+|\W', THEME + PROPS)
    values = ["3", "-1", "[]", "{}", '""', "true", "nan", "[[1]]", "{ a = 1 }", "1979-05-27"]
    for _ in range(20):
        garbled = list(words)
        starts = [n + 2 for n, word in enumerate(words[:-2]) if word == "="]
        for place in dice.sample([n for n in starts if words[n] not in "[{"], 3):
            garbled[place] = dice.choice(values)
        (tmp_path / "a.toml").write_text("".join(garbled), "utf-8")
        assert re.search(r"a\.toml:\d+: ", refusal_of(tmp_path / "a.toml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a" + ".a" * 200_000 + " = 1", "too many parts"),
        ("a = " + "[" * 400 + "]" * 400, "nested more than|not valid TOML"),
        ("".join(f'colors.c{n} = "#fff"\n' for n in range(2000)), "may have 1,000"),
        ("kinds.a.shapes = [" + '"x",' * 20_000 + "]", "over 100 mistakes"),
        (
            "props.a.size = [8, 2, 8]\nprops.a.shapes = ["
            + '{ ellipsoid = [0, 0, 0, 9, 9, 9], color = "#fff", times = 64, step = [1, 0, 0] },'
            * 500
            + "]",
            "too long to sculpt",
        ),
        (
            'props.a.letters.a = "#fff"\nprops.a.shapes = [{ thickness = 256, picture = "'
            + "a " * 4000
            + "a" * 9000
            + '" }]',
            "too long to sculpt",
        ),
        (
            "".join(f'parts.p{n}.shapes = [{{ paste = "p{n + 1}" }}]\n' for n in range(800))
            + 'parts.p800.shapes = [{ paste = "urn" }]\nprops.a.shapes = [{ paste = "p0" }]',
            "pastes may lie 16 deep",
        ),
        (
            'way_in.letters.a = "earth"\nway_in.shapes = [{ thickness = 256, plan = "'
            + "a " * 4000
            + "a" * 9000
            + '" }]',
            "too long to sculpt",
        ),
    ],
    ids=range(8),
)
def test_a_theme_past_a_limit_is_refused_quickly(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(f'extends = "crypt"\n{text}')
    with within_cpu_seconds(5):
        assert re.search(message, refusal_of(tmp_path / "a.toml"))


def test_a_long_line_of_ancestors_is_refused(tmp_path):
    for number in range(30):
        (tmp_path / f"{number}.toml").write_text(f'extends = "{number + 1}.toml"')
    assert "may have 16 ancestors" in refusal_of(tmp_path / "0.toml")
