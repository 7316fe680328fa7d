levelsmith = {}

local folder = minetest.get_modpath("levelsmith")
dofile(folder .. "/nodes.lua")
dofile(folder .. "/place.lua")

minetest.register_chatcommand("levelsmith", {
  params = "<name> [<x>,<y>,<z>]",
  description = "Place schems/<name>.mts of this world, with its entrance where you stand",
  privs = {server = true},
  func = function(player_name, text)
    local name, where = text:match("^%s*([%w_%-][%w_.%-]*)%s*(.-)%s*$")
    if not name then return false end
    local player = minetest.get_player_by_name(player_name)
    local position = minetest.string_to_pos(where)
    if where == "" and player then
      -- Feet rest on the very border between two nodes.
      position = vector.offset(player:get_pos(), 0, 0.1, 0)
    end
    if not position then return false end
    local path = minetest.get_worldpath() .. "/schems/" .. name:gsub("%.mts$", "") .. ".mts"
    local started, problem = levelsmith.place(path, position, function(placed, failure)
      minetest.chat_send_player(player_name, placed and "Placed " .. name .. "." or failure)
    end)
    return started, problem or "Generating the land for " .. name .. "..."
  end,
})
