extends Node3D
## Plays a level from Levelsmith in Godot 4. Attach it to the instanced .glb.
##
## A gate, a pickup or a creature is given to each signal as its record in the .json.

signal gate_opened(gate: Dictionary)
## Its "hint" says what it needs.
signal gate_refused(gate: Dictionary)
signal pickup_taken(pickup: Dictionary)
signal creature_placed(node: Node3D, creature: Dictionary)
signal won

const Rules = preload("level_rules.gd")
## Only the Forward+ renderer lets more lights than this shine on one mesh.
const LIGHTS_ON_A_MESH = 8
## A lamp fades faster than Godot's usual 1, so that a room of many flames is not washed out.
const FADING = 1.3

## The .json that was written with the .glb.
@export var level_file: JSON
## Its origin may be at its feet or at its middle. If it has a variable can_climb, that is kept
## true on a ladder and in water.
@export var player: Node3D
@export var moves_player_to_start := true
## It opens a secret, or a gate that takes what it needs. Your own input can call use().
@export var use_key: Key = KEY_E
## Your scenes, each named after a species or "boss", as in skeleton.tscn. Free a boss to slay it.
@export var creature_scenes: Array[PackedScene] = []
## In cells, how near the player comes before a creature is placed.
@export var waking_distance := 24.0
## So many lights follow the player, from flame to flame. Set 0 for a level with baked light.
@export_range(0, 32) var most_lights := 24
@export var light_energy := 1.1

## It has held, opened, taken, has_won, usable_gate(), is_on_ladder() and is_in_water().
var rules: Rules

var _cell := Vector3.INF
var _lamps: Array[OmniLight3D] = []
var _scenes := {}
var _bosses := {}


func _ready() -> void:
	var problem := _problem_with_settings()
	if problem != "":
		push_error("Levelsmith: " + problem)
		process_mode = Node.PROCESS_MODE_DISABLED
		return
	rules = Rules.new(level_file.data)
	rules.gate_opened.connect(_on_gate_opened)
	rules.gate_refused.connect(_on_gate_refused)
	rules.pickup_taken.connect(_on_pickup_taken)
	rules.won.connect(_on_won)
	for scene in creature_scenes:
		_scenes[scene.resource_path.get_file().get_basename()] = scene
	for creature in rules.level["creatures"]:
		if creature["pickup"] != "" and _scenes.has(creature["species"]):
			rules.guarded.append(creature["pickup"])
	_check_the_model()
	_add_lamps()
	if moves_player_to_start:
		# The player may come later in the scene, and is then not ready yet.
		_move_player_to_start.call_deferred()


func _physics_process(_delta: float) -> void:
	for id in _bosses.keys():
		if not is_instance_valid(_bosses[id]):
			_bosses.erase(id)
			rules.take(id)
	if not is_instance_valid(player):
		return
	var cell: Vector3 = rules.cell_of(to_local(player.global_position))
	if cell != _cell:
		_cell = cell
		rules.stand_in(cell)
		if "can_climb" in player:
			player.set("can_climb", rules.is_on_ladder() or rules.is_in_water())
		_break_cover()
		_move_lamps()
		for creature in rules.wake_creatures(waking_distance):
			_place(creature)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == use_key:
		use()


func use() -> void:
	rules.use()


func _problem_with_settings() -> String:
	if level_file == null or player == null:
		return "set Level File and Player in the inspector"
	var data = level_file.data
	if not data is Dictionary or data.get("format", "") != "levelsmith-level":
		return "Level File is not the .json of a voxel level"
	if data["version"] != 1:
		return "Level File is of another version than this script"
	return ""


func _check_the_model() -> void:
	var marker: Dictionary = rules.level["markers"][0] if rules.level["markers"] else {}
	if marker.is_empty():
		return
	var node := _node_of(marker)
	if node == null or to_local(node.global_position).distance_to(_point_of(marker)) > 0.01:
		push_error("Levelsmith: this is not the .glb of Level File; write both with one command")


func _move_player_to_start() -> void:
	var facing: Array = rules.level["facing"]
	# It begins a cell up, so that a body whose origin is its middle is not in the floor.
	player.global_position = to_global(
		rules.point_of(rules.vector(rules.level["start"]) + Vector3.UP)
	)
	var ahead := global_transform.basis * Vector3(facing[0], 0, facing[1])
	player.look_at(player.global_position + ahead)


func _add_lamps() -> void:
	var renderer = ProjectSettings.get_setting_with_override("rendering/renderer/rendering_method")
	var count := most_lights if renderer == "forward_plus" else mini(most_lights, LIGHTS_ON_A_MESH)
	for _number in mini(count, rules.level["lights"].size()):
		var lamp := OmniLight3D.new()
		lamp.light_energy = light_energy
		lamp.omni_attenuation = FADING
		add_child(lamp)
		_lamps.append(lamp)


func _move_lamps() -> void:
	var lights: Array = rules.nearest_lights(_lamps.size())
	var side: float = rules.level["scale"]
	for number in lights.size():
		var light: Dictionary = lights[number]
		_lamps[number].position = _point_of(light) + Vector3.UP * side * 0.75
		_lamps[number].omni_range = light["reach"] * side
		_lamps[number].light_color = Color.html(light["color"])


func _break_cover() -> void:
	var cover = rules.cover_underfoot()
	if cover == null:
		return
	# Its node is named after its first cell, which is in its western row.
	var lo: Array = cover["lo"]
	for z in range(int(lo[2]), int(cover["hi"][2])):
		var node := find_child("*_at_%d_%d_%d" % [lo[0], lo[1], z], true, false)
		if node != null:
			node.queue_free()
			return


func _place(creature: Dictionary) -> void:
	if not _scenes.has(creature["species"]):
		return
	_remove(creature)
	var node: Node3D = _scenes[creature["species"]].instantiate()
	node.position = _point_of(creature)
	add_child(node)
	if creature["pickup"] != "":
		_bosses[creature["pickup"]] = node
	creature_placed.emit(node, creature)


func _on_gate_opened(gate: Dictionary) -> void:
	_remove(gate)
	gate_opened.emit(gate)


func _on_gate_refused(gate: Dictionary) -> void:
	gate_refused.emit(gate)


func _on_won() -> void:
	won.emit()


func _on_pickup_taken(pickup: Dictionary) -> void:
	_remove(pickup)
	pickup_taken.emit(pickup)


func _remove(record: Dictionary) -> void:
	var node := _node_of(record)
	if node != null:
		node.queue_free()


func _node_of(record: Dictionary) -> Node3D:
	return find_child(str(record["node"]).validate_node_name(), true, false) as Node3D


func _point_of(record: Dictionary) -> Vector3:
	return rules.point_of(rules.vector(record["position"]))
