# Plays a project's main scene along its level's route, by turning the player and pressing keys.
# It writes where it got to, and each line that the HUD showed.
extends SceneTree

const NEAR = 0.2
const PATIENCE = 300

var level
var player
var hud
var reached = 0
var waited = 0
var lines = []


func _initialize():
	var main = load("res://main.tscn").instantiate()
	root.add_child(main)
	level = main.get_node("Level")
	player = main.get_node("Player")
	hud = main.get_node("Hud")


func _physics_process(_delta):
	if not lines.has(hud.text):
		lines.append(hud.text)
	var route = level.rules.level["route"]
	if hud.text.begins_with("You have won") or waited > PATIENCE:
		return finish()
	waited += 1
	var cell = route[min(reached, route.size() - 1)]
	var way = level.rules.point_of(Vector3(cell.x, cell.y, cell.z)) - player.position
	var is_near = Vector2(way.x, way.z).length() < NEAR
	if not is_near:
		player.rotation.y = atan2(-way.x, -way.z)
	hold(KEY_W, not is_near)
	# The way off a ladder's top may begin with a ramp, which takes a little more climbing.
	var is_barred = waited > PATIENCE / 5 and not is_near
	hold(KEY_SPACE, player.can_climb and (way.y > -0.1 or is_barred))
	hold(KEY_E, "press E" in hud.text and waited % 2 == 0)
	# A ramp holds the feet up to two cells above the floor of their cell.
	var is_held = player.is_on_floor() or (player.can_climb and way.y > -0.3)
	var rise = way.y / level.rules.level["scale"]
	if is_near and rise < 0.2 and rise > -2.1 and is_held and reached < route.size():
		reached += 1
		waited = 0
	return false


func hold(key, is_down):
	if Input.is_physical_key_pressed(key) != is_down:
		var event = InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)


func finish():
	var file = FileAccess.open("res://played.part", FileAccess.WRITE)
	var feet = str(player.position)
	file.store_string(JSON.stringify({"reached": reached, "feet": feet, "lines": lines}))
	file.close()
	DirAccess.rename_absolute("res://played.part", "res://played.json")
	return true
