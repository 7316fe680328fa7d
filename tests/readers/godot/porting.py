"""Respells an exported project for Godot 3, which is the only Godot in a stable Debian.

Only names and syntax change, so Godot 3 runs the logic and the scenes that users get.
"""

import re

CLASSES = [
    (r"\bNode3D\b", "Spatial"),
    (r"\bCharacterBody3D\b", "KinematicBody"),
    (r"\b(Camera|DirectionalLight|OmniLight|CapsuleShape|CollisionShape)3D\b", r"\1"),
]
SCRIPTS = [
    # Godot 3 exports a path in place of a node or a parsed file, so _ready() looks those up.
    (
        r"(?s)@export var (\w+): Spatial(.*?func _ready\(\) -> void:\n)",
        r"export(NodePath) var \1\2\t\1 = get_node(\1)\n",
    ),
    (
        r"(?s)@export var (\w+): JSON(.*?func _ready\(\) -> void:\n)",
        r"export(String, FILE) var \1\2\tvar file = File.new()\n\tfile.open(\1, File.READ)\n"
        r'\t\1 = {"data": parse_json(file.get_as_text())}\n',
    ),
    (r"@export(_range\(.*?\))? ", "export "),
    (r"@onready", "onready"),
    (r"(?m)^signal .*", lambda line: re.sub(r": \w+", "", line[0])),
    (r"\bArray\[\w+\]", "Array"),
    (r": Key\b", ": int"),
    (r"\.(\w+)\.connect\((\w+)\)", r'.connect("\1", self, "\2")'),
    (r"\b(\w+)\.emit\(\)", r'emit_signal("\1")'),
    (r"\b(\w+)\.emit\(", r'emit_signal("\1", '),
    (r"\b(\w+)\.call_deferred\(\)", r'call_deferred("\1")'),
    (r"\bglobal_position\b", "global_transform.origin"),
    (r"\.position\b", ".translation"),
    (r"(\.look_at\(.*)\)", r"\1, Vector3.UP)"),
    (r"process_mode = .*", "set_physics_process(false)"),
    (r"ProjectSettings\.get_setting_with_override\(.*\)", '"forward_plus"'),
    (r"\bmini\((.*)\)", r"int(min(\1))"),
    (r"for (\w+) in (int\(.*\)|\w+\.size\(\)):", r"for \1 in range(\2):"),
    (r"\.is_empty\(", ".empty("),
    (r"\.instantiate\(", ".instance("),
    (r"\.validate_node_name\(\)", ""),
    (r"var node := find_child", "var node = find_child"),
    (r"\bfind_child\b", "find_node"),
    (r"Color\.html", "Color"),
    (r"physical_keycode", "scancode"),
    (r"is_physical_key_pressed", "is_key_pressed"),
    (r"_unhandled_key_input", "_unhandled_input"),
    (r"PackedStringArray", "PoolStringArray"),
    (r'(", ")\.join\((\w+)\)', r"\2.join(\1)"),
    (r"(?m)^extends KinematicBody$", r"\g<0>\nvar velocity = Vector3.ZERO"),
    (
        r"move_and_slide\(\)",
        "velocity = move_and_slide(velocity, Vector3.UP, true, 4, deg2rad(65))",
    ),
    # Only play.gd has these.
    (r"_physics_process\(_delta\):", "_iteration(_delta):"),
    (r"FileAccess\.open\((.*), .*", r"File.new()\n\tfile.open(\1, File.WRITE)"),
    (r"DirAccess\.rename_absolute", "Directory.new().rename"),
    (r"JSON\.stringify", "to_json"),
]
SCENES = [
    (r"format=3", "format=2"),
    (r' id="(\d+)"', r" id=\1"),
    (r'Resource\("(\d+)"\)', r"Resource( \1 )"),
    (r" node_paths=PackedStringArray\(.*?\)", ""),
    (r'path="([\w.]+)"', r'path="res://levelsmith/\1"'),
    (r'(?s)\[ext_resource type="JSON" path=(".*?").*?\n(.*level_file = )[^\n]*', r"\2\1"),
    (r"Transform3D", "Transform"),
    (r"\boffset_", "margin_"),
    (r"horizontal_alignment", "align"),
    (r"(?m)^(floor_|theme_override_|\w+_light_source).*\n", ""),
    # Its capsule lies down, and is measured without its ends.
    (r"height = 1.7", "height = 1.1"),
    (
        r'(type="CollisionShape".*\n.*Transform\()1, 0, 0, 0, 1, 0, 0, 0, 1',
        r"\g<1>1,0,0,0,0,-1,0,1,0",
    ),
]
PROJECT = [
    ("config_version=5", "config_version=4"),
    ("config/features.*", ""),
    ("canvas_items", "2d"),
]


def port(folder):
    # These tell the importer of Godot 4 what to do.
    for name in ("level.glb.import", "mipmaps.gd"):
        (folder / "levelsmith" / name).unlink()
    for pattern, changes in (("*.gd", SCRIPTS), ("*.tscn", SCENES), ("project.godot", PROJECT)):
        for path in folder.rglob(pattern):
            text = path.read_text("utf-8")
            for old, new in CLASSES + changes:
                text = re.sub(old, new, text)
            path.write_text(text, "utf-8")
