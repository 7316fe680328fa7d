-- The win, which comes to the whole party when one of it walks into the goal.

local runtime = ...

local function count(set)
  local total = 0
  for _ in pairs(set) do total = total + 1 end
  return total
end

local function summary(run, winner)
  local seconds = math.floor(run.state.seconds)
  -- Luanti names a lone player "singleplayer".
  local who = minetest.is_singleplayer() and "You" or winner
  local text = ("%s reached the goal in %d:%02d.  Creatures slain: %d"):format(
    who, math.floor(seconds / 60), seconds % 60, count(run.state.slain))
  return run.state.coins and text .. ".  Coins: " .. run.state.coins or text
end

-- Golden motes rise from the goal, which may be one cell in a large room.
local function shine(visit)
  local run, goal = visit.run, visit.run.level.goal
  local lo, hi = run:feet_in(goal.lo), run:feet_in(vector.new(goal.hi.x, goal.lo.y, goal.hi.z))
  if vector.distance(lo, visit.feet) > runtime.figures.SHOWN_WITHIN then return end
  minetest.add_particlespawner({
    amount = 30, time = 1, playername = visit.name, glow = 14,
    minpos = vector.offset(lo, -0.4, 0, -0.4), maxpos = vector.offset(hi, 0.4, 0, 0.4),
    minvel = vector.new(0, 0.6, 0), maxvel = vector.new(0, 1.4, 0),
    minexptime = 1.5, maxexptime = 2.2, minsize = 0.3, maxsize = 0.7,
    texture = runtime.picture("white", "#ffd866"),
  })
end

table.insert(runtime.each_visit, function(visit)
  local run, state = visit.run, visit.run.state
  if state.won then return end
  if runtime.is_due(visit, "goal", 1) then shine(visit) end
  -- Time counts once however many play, and not while nobody does.
  local passed = runtime.now - (run.timed_at or runtime.now)
  state.seconds, run.timed_at = (state.seconds or 0) + math.min(passed, 1), runtime.now
  if not runtime.holds(run.level.goal, visit.cell) then return end
  state.won = true
  run:save()
  minetest.log("action", visit.name .. " wins " .. run.key)
  for _, each in ipairs(run:visits()) do
    runtime.hud.announce(each.player, "You have won", summary(run, visit.name))
    runtime.figures.burst(vector.offset(each.feet, 0, 2, 0), "#ffd866", 60)
  end
end)
