-- levelsmith.place: generates the land, places a schematic on it, and lights it.

local MARGIN = 16 -- The map generator reaches this far into neighbouring land.
local MAPBLOCK = 16
-- Since 5.11 the game refuses to place over 150 million nodes at once, counted in whole mapblocks.
-- A cube of this side holds 134 million. Smaller ones are slower, as each scans the whole file.
local PLACED_SIDE = 512
local PART = 128 -- Searching and lighting take a limited volume at a time.
local LONGEST_NOTE = 2 ^ 24

local function read_number(file, bytes)
  local text, number = file:read(bytes) or "", 0
  assert(#text == bytes)
  for i = 1, bytes do number = number * 256 + text:byte(i) end
  return number
end

local function read_header(file)
  assert(file:read(4) == "MTSM" and read_number(file, 2) == 4)
  local header = {names = {}, anchor = vector.new(0, 0, 0), size = vector.new(0, 0, 0)}
  for _, axis in ipairs({"x", "y", "z"}) do header.size[axis] = read_number(file, 2) end
  file:seek("cur", header.size.y)
  for i = 1, read_number(file, 2) do header.names[i] = assert(file:read(read_number(file, 2))) end
  -- Levelsmith ends the file with JSON, its length and a mark. A file cut short has none.
  file:seek("end", -8)
  local length = read_number(file, 4)
  assert(file:read(4) == "LVSM" and length < LONGEST_NOTE and file:seek("end", -8 - length))
  header.anchor = vector.new(unpack(minetest.parse_json(file:read(length)).anchor))
  file:seek("set")
  header.digest = minetest.sha1(file:read("*a"))
  return header
end

-- The game loads a path once and keeps what it found. So that a file that was exported again is
-- loaded again, each content gets its own spelling of the path, with one more "./" in it.
local spellings, contents_seen = {}, {}

local function spelling_for(path, digest)
  if not spellings[digest] then
    local seen = contents_seen[path] or 0
    local folder, name = path:match("^(.-)([^/\\]*)$")
    spellings[digest], contents_seen[path] = folder .. ("./"):rep(seen) .. name, seen + 1
  end
  return spellings[digest]
end

-- Returns false if the game cannot load the file.
local function place_in_parts(path, lo, hi)
  local first = vector.multiply(vector.floor(vector.divide(lo, MAPBLOCK)), MAPBLOCK)
  local step = PLACED_SIDE
  for y = first.y, hi.y, step do for z = first.z, hi.z, step do for x = first.x, hi.x, step do
    local last = vector.new(
      math.min(x + step - 1, hi.x), math.min(y + step - 1, hi.y), math.min(z + step - 1, hi.z))
    local part = VoxelManip(vector.new(x, y, z), last)
    -- The answer is false when the file reaches past this part, and nil when it was not loaded.
    if minetest.place_schematic_on_vmanip(part, lo, path, "0", nil, true) == nil then
      return false
    end
    part:write_to_map(true)
    -- Lua does not see how much memory a part holds, and would be in no hurry to free it.
    part = nil
    collectgarbage()
  end end end
  return true
end

local function finish(lo, hi, names)
  -- Placing a schematic runs no constructor, and a chest has no inventory without it.
  local constructed = {}
  for _, name in ipairs(names) do
    if minetest.registered_nodes[name].on_construct then table.insert(constructed, name) end
  end
  for y = hi.y, lo.y, -PART do for z = lo.z, hi.z, PART do for x = lo.x, hi.x, PART do
    local from = vector.new(x, math.max(y - PART + 1, lo.y), z)
    local to = vector.new(math.min(x + PART - 1, hi.x), y, math.min(z + PART - 1, hi.z))
    for _, position in ipairs(minetest.find_nodes_in_area(from, to, constructed)) do
      -- One node's constructor may have changed another, as a flame does that lights gunpowder.
      local construct = minetest.registered_nodes[minetest.get_node(position).name].on_construct
      if construct then construct(position) end
    end
    minetest.fix_light(from, to)
  end end end
end

-- Names every node that the game lacks and the mods that they belong to, or returns nil.
local function what_is_lacking(names)
  local nodes, mods, is_listed = {}, {}, {}
  for _, name in ipairs(names) do
    if not minetest.registered_nodes[name] then
      local mod = name:match("^[^:]*")
      table.insert(nodes, name)
      if not is_listed[mod] then table.insert(mods, mod) end
      is_listed[mod] = true
    end
  end
  if #nodes == 0 then return nil end
  return "This game has no node " .. table.concat(nodes, ", ") .. ". Enable the mods that have them ("
    .. table.concat(mods, ", ") .. "), or export with a block map that replaces them."
end

-- Puts the file's entrance at `position`. Returns true, or false and the reason. Once started, it
-- ends by calling `done(true, lo, hi)` with the corners, or `done(false, reason)`.
function levelsmith.place(path, position, done)
  done = done or function() end
  local opened, file = pcall(io.open, path, "rb")
  if not opened or not file then return false, "Cannot read " .. path end
  local whole, header = pcall(read_header, file)
  file:close()
  if not whole then return false, path .. " is damaged, or is not from Levelsmith." end
  local lacking = what_is_lacking(header.names)
  if lacking then return false, lacking end

  local lo = vector.subtract(vector.round(position), header.anchor)
  local hi = vector.subtract(vector.add(lo, header.size), 1)
  -- The map ends at the last whole mapchunk inside the limit.
  local limit = tonumber(minetest.get_mapgen_setting("mapgen_limit")) - 80 - MARGIN
  if math.max(hi.x, hi.y, hi.z, -lo.x, -lo.y, -lo.z) > limit then
    return false, "It would reach past the edge of the map, at " .. limit .. "."
  end

  local failed = false
  minetest.emerge_area(vector.subtract(lo, MARGIN), vector.add(hi, MARGIN), function(_, action, left)
    failed = failed or action == minetest.EMERGE_ERRORED or action == minetest.EMERGE_CANCELLED
    if left > 0 then return end
    minetest.after(0, function()
      if failed then return done(false, "The land could not be generated.") end
      if not place_in_parts(spelling_for(path, header.digest), lo, hi) then
        return done(false, "The game could not load " .. path)
      end
      finish(lo, hi, header.names)
      done(true, lo, hi)
    end)
  end)
  return true
end
