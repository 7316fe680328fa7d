# The rules of a level from Levelsmith, in cells. It touches no node, and both Godot 3 and Godot 4
# run it. A cell is a Vector3 of whole numbers, and a gate or a pickup is its record in the .json.

signal gate_opened(gate)
signal gate_refused(gate)
signal pickup_taken(pickup)
signal won

# A body's origin may lie at its feet or at its middle, so the cell over a place counts as it too.
const LEEWAY = 1
# When lights and creatures are chosen, the next floor counts as far.
const WEIGHT_OF_HEIGHT = 3

var level
# How many of each item the player holds, by its name.
var held = {}
# The ids of the open gates and of the taken pickups, in order.
var opened = []
var taken = []
var has_won = false
# The ids of the pickups that standing does not take. The game calls take() for those.
var guarded = []

var _cell = Vector3.ZERO
var _asleep = []


func _init(parsed_json):
	level = parsed_json
	_cell = vector(level["start"])
	_asleep = level["creatures"].duplicate()


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


# The middle of a cell's floor, in the space of the .glb.
func point_of(cell):
	return (cell - vector(level["origin"]) + Vector3(0.5, 0, 0.5)) * level["scale"]


func cell_of(point):
	# Feet sink a little into a floor, and stand below a step on the ramp that covers it.
	return (point / level["scale"] + vector(level["origin"]) + Vector3(0, 0.25, 0)).floor()


# Call it whenever the player comes into another cell.
func stand_in(cell):
	var was_beside = _gates_beside()
	_cell = cell
	for pickup in level["pickups"]:
		var place = vector(pickup["position"])
		if _is_within(place, place + Vector3.ONE) and not guarded.has(pickup["id"]):
			take(pickup["id"])
	for gate in _gates_beside():
		if not _can_open(gate):
			if not was_beside.has(gate):
				emit_signal("gate_refused", gate)
		elif _is_free(gate):
			_open(gate)
	if not has_won and _is_within(vector(level["goal"]["lo"]), vector(level["goal"]["hi"])):
		has_won = true
		emit_signal("won")


# The gate that use() would open, or null. Such a gate is a secret, or takes what it needs.
func usable_gate():
	var nearest = null
	for gate in _gates_beside():
		if _can_open(gate) and (nearest == null or _distance_to(gate) < _distance_to(nearest)):
			nearest = gate
	return nearest


func use():
	var gate = usable_gate()
	if gate != null:
		_open(gate)


# Gives a pickup, once. A lever, a boss or a puzzle opens its gates from afar.
func take(id):
	for pickup in level["pickups"]:
		if pickup["id"] != id or taken.has(id):
			continue
		taken.append(id)
		held[pickup["item"]] = held.get(pickup["item"], 0) + int(pickup["count"])
		emit_signal("pickup_taken", pickup)
		if pickup["source"] in ["lever", "boss", "puzzle"]:
			for gate in level["gates"]:
				if gate["needs"] == pickup["item"] and _is_free(gate) and _can_open(gate):
					_open(gate)


func is_on_ladder():
	return _is_in_any(level["ladders"])


func is_in_water():
	return _is_in_any(level["water"])


# The box of the cover that the player stands on, or null.
func cover_underfoot():
	for cover in level["covers"]:
		if _is_within(vector(cover["lo"]) + Vector3.UP, vector(cover["hi"]) + Vector3.UP):
			return cover
	return null


# Up to so many lights, the nearest to the player first.
func nearest_lights(most):
	var lights = level["lights"]
	# Each key holds a distance and a light's number, so that one plain sort orders them.
	var keys = []
	for number in range(lights.size()):
		keys.append(int(_remoteness(lights[number])) * lights.size() + number)
	keys.sort()
	var nearest = []
	for rank in range(min(most, keys.size())):
		nearest.append(lights[keys[rank] % lights.size()])
	return nearest


# The creatures that are within so many cells of the player for the first time.
func wake_creatures(within):
	var woken = []
	for creature in _asleep:
		if _remoteness(creature) <= within:
			woken.append(creature)
	for creature in woken:
		_asleep.erase(creature)
	return woken


func _open(gate):
	opened.append(gate["id"])
	if gate["consumes"]:
		held[gate["needs"]] -= int(gate["count"])
	emit_signal("gate_opened", gate)


func _can_open(gate):
	var has_enough = gate["needs"] == "" or held.get(gate["needs"], 0) >= gate["count"]
	return has_enough and not opened.has(gate["id"])


# Whether it opens unasked, since nothing is spent on it.
func _is_free(gate):
	return gate["needs"] != "" and not gate["consumes"]


# The shut gates that share an upright face, or a cell, with the player's body.
func _gates_beside():
	var beside = []
	for gate in level["gates"]:
		var lo = vector(gate["lo"])
		var hi = vector(gate["hi"])
		var across = max(max(lo.x - _cell.x, _cell.x - hi.x + 1), 0)
		var along = max(max(lo.z - _cell.z, _cell.z - hi.z + 1), 0)
		var is_level = _cell.y < hi.y and _cell.y + level["height"] > lo.y
		if is_level and across + along <= 1 and not opened.has(gate["id"]):
			beside.append(gate)
	return beside


func _distance_to(gate):
	var offset = (vector(gate["lo"]) + vector(gate["hi"])) / 2 - _cell - Vector3(0.5, 0, 0.5)
	return Vector2(offset.x, offset.z).length()


func _is_in_any(boxes):
	for box in boxes:
		if _is_within(vector(box["lo"]), vector(box["hi"])):
			return true
	return false


func _is_within(lo, hi):
	var is_over = lo.x <= _cell.x and _cell.x < hi.x and lo.z <= _cell.z and _cell.z < hi.z
	return is_over and lo.y <= _cell.y and _cell.y < hi.y + LEEWAY


func _remoteness(record):
	return ((vector(record["position"]) - _cell) * Vector3(1, WEIGHT_OF_HEIGHT, 1)).length()
