extends CharacterBody3D
## A plain first-person player, to try a level with. It needs nothing in the Input Map.

const GRAVITY = 22.0
## Enough to get onto one cell, and not onto two.
const JUMPING_SPEED = 7.5
const CLIMBING_SPEED = 3.5
const SINKING_SPEED = 2.0
## No fall within a level gets this fast.
const SPEED_OF_A_LOST_PLAYER = 70.0

@export var speed := 5.0
## In radians for each pixel.
@export var mouse_sensitivity := 0.0025

## level.gd sets it on a ladder and in water.
var can_climb := false

var _first_footing := Vector3.INF

@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * mouse_sensitivity)
		var pitch: float = _camera.rotation.x - motion.relative.y * mouse_sensitivity
		_camera.rotation.x = clamp(pitch, -1.5, 1.5)
	elif event is InputEventMouseButton:
		Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)
	elif event.is_action_pressed("ui_cancel"):
		Input.set_mouse_mode(Input.MOUSE_MODE_VISIBLE)


func _physics_process(delta: float) -> void:
	var wish := Vector3(_held(KEY_D) - _held(KEY_A), 0, _held(KEY_S) - _held(KEY_W))
	var stride: Vector3 = global_transform.basis * wish.normalized() * speed
	velocity = Vector3(stride.x, _upward_speed(delta), stride.z)
	move_and_slide()
	_return_if_lost()


func _upward_speed(delta: float) -> float:
	var wants_up := _held(KEY_SPACE) > 0
	if can_climb:
		return CLIMBING_SPEED if wants_up else -SINKING_SPEED
	if is_on_floor():
		return JUMPING_SPEED if wants_up else 0.0
	return velocity.y - GRAVITY * delta


## A level ends at its edge, and one can walk off it.
func _return_if_lost() -> void:
	if _first_footing == Vector3.INF:
		if is_on_floor():
			_first_footing = global_position
	elif velocity.y < -SPEED_OF_A_LOST_PLAYER:
		global_position = _first_footing
		velocity = Vector3.ZERO


func _held(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0
