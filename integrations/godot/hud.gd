extends Label
## One line of text for a level: what just happened, what E would open, or what the player holds.

const Level = preload("level.gd")
const SECONDS_OF_NEWS = 4.0

## The node that has level.gd.
@export var level: Node3D

var _level: Level
var _news := "W A S D to walk, the mouse to look, Space to jump or climb, R to start again"
var _seconds_left: float = 2 * SECONDS_OF_NEWS


func _ready() -> void:
	_level = level as Level
	if _level == null:
		text = "Set this label's Level in the inspector"
		return
	_level.pickup_taken.connect(_on_pickup_taken)
	_level.gate_opened.connect(_on_gate_opened)
	_level.gate_refused.connect(_on_gate_refused)


func _process(delta: float) -> void:
	_seconds_left -= delta
	if _level != null and _level.rules != null:
		text = _line()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_R:
		get_tree().reload_current_scene()


func _line() -> String:
	if _level.rules.has_won:
		return "You have won! Press R to play again"
	var gate = _level.rules.usable_gate()
	if gate != null:
		return "%s: press E to open it" % gate["title"]
	return _news if _seconds_left > 0 else _belongings()


func _belongings() -> String:
	var names := PackedStringArray()
	for item in _level.rules.held:
		var count: int = _level.rules.held[item]
		var words: String = item.replace("_", " ")
		if count > 0:
			names.append(words if count == 1 else "%s (%d)" % [words, count])
	return "You hold: " + ", ".join(names) if names.size() > 0 else ""


func _on_pickup_taken(pickup: Dictionary) -> void:
	_tell("Found: %s" % pickup["title"])


func _on_gate_opened(gate: Dictionary) -> void:
	_tell("%s opens" % gate["title"])


func _on_gate_refused(gate: Dictionary) -> void:
	_tell(gate["hint"])


func _tell(news: String) -> void:
	_news = news
	_seconds_left = SECONDS_OF_NEWS
