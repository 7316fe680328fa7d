-- The nodes that Minetest Game lacks. Their textures are its own, tinted.

local function register(name, description, definition)
  definition.description = description
  definition.paramtype = "light"
  definition.is_ground_content = false
  definition.groups = {oddly_breakable_by_hand = 3}
  minetest.register_node("levelsmith:" .. name, definition)
end

local function boxes(texture, fixed)
  return {drawtype = "nodebox", tiles = {texture}, node_box = {type = "fixed", fixed = fixed}}
end

-- Square tiers around the middle, each {half-width, top} in sixteenths from the bottom up.
local function tiers(texture, list)
  local fixed, bottom = {}, -0.5
  for i, tier in ipairs(list) do
    local half, top = tier[1] / 16, tier[2] / 16 - 0.5
    fixed[i], bottom = {-half, bottom, -half, half, top, half}, top
  end
  return boxes(texture, fixed)
end

local function passable(definition)
  definition.walkable = false
  definition.sunlight_propagates = true
  return definition
end

register("urn", "Urn", tiers("default_clay.png^[multiply:#e09058", {{3, 2}, {5, 10}, {2, 13}, {3, 15}}))
register("brazier", "Brazier", tiers("default_obsidian.png", {{5, 2}, {2, 11}, {5, 13}, {7, 16}}))
register("cracked_slab", "Cracked slab",
  boxes("default_sandstone_block.png^[crack:1:2", {-0.5, 0.25, -0.5, 0.5, 0.5, 0.5}))
-- Unlike the game's fire, it sets nothing alight.
register("flame", "Brazier flame", {
  drawtype = "firelike",
  tiles = {{name = "fire_basic_flame_animated.png", animation = {type = "vertical_frames"}}},
  light_source = 14,
  sunlight_propagates = true,
})
register("litter", "Litter", passable(boxes("default_silver_sandstone.png", {
  {-0.4, -0.5, -0.3, 0.1, -0.44, -0.2}, {0.15, -0.5, 0, 0.35, -0.35, 0.2},
  {-0.25, -0.5, 0.1, -0.15, -0.44, 0.4},
})))
register("cobweb", "Cobweb", passable({
  drawtype = "plantlike", tiles = {"default_dry_shrub.png^[colorize:#e8e6df:255^[transformFY"},
}))
register("vine", "Vine", passable({
  drawtype = "plantlike", tiles = {"default_junglegrass.png^[transformFY"},
}))
register("pickup", "Place of a pickup", passable({
  drawtype = "plantlike", tiles = {"default_mese_crystal.png"}, light_source = 6,
}))
register("mural", "Mural", passable({
  drawtype = "signlike",
  paramtype2 = "wallmounted",
  selection_box = {type = "wallmounted"},
  tiles = {"default_silver_sandstone_block.png^(default_fern_3.png^[colorize:#2f55b0:200)"},
}))
local chain = passable(boxes("default_steel_block.png^[multiply:#707078", {
  {-0.3, -0.5, 0.42, -0.22, 0.5, 0.5}, {0.22, -0.5, 0.42, 0.3, 0.5, 0.5},
  {-0.34, -0.1, 0.38, -0.18, 0.1, 0.5}, {0.18, -0.1, 0.38, 0.34, 0.1, 0.5},
}))
chain.paramtype2 = "facedir"
register("chain", "Chain", chain)
for color in ([[black blue brown cyan dark_green dark_grey green grey magenta orange pink red
    violet white yellow]]):gmatch("%S+") do
  register("carpet_" .. color, "Carpet",
    passable(boxes("wool_" .. color .. ".png", {-0.5, -0.5, -0.5, 0.5, -0.44, 0.5})))
end

local SLAB, CRUMBLING_SECONDS = "levelsmith:cracked_slab", 0.4

local function crumble(position)
  if minetest.get_node(position).name == SLAB then minetest.remove_node(position) end
end

minetest.register_globalstep(function()
  for _, player in ipairs(minetest.get_connected_players()) do
    local under = vector.round(vector.offset(player:get_pos(), 0, -0.1, 0))
    if minetest.get_node(under).name == SLAB then
      minetest.after(CRUMBLING_SECONDS, crumble, under)
    end
  end
end)
