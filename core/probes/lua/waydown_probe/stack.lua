-- What the debug library says: which line called the bus, whose code is running, and what the game holds.
local json = require("waydown_probe.json")

---@class waydown.Running Whose code runs now.
---@field scope waydown.Scope|false|nil False is the whole game; with nil, it is the scope opened last.
---@field event integer?
---@field sub integer?

local most_wrappers = 4
local constructors = { init = true, initialize = true, new = true }

---The "file:line" at a level of the stack, counted from the caller.
---@param level integer
---@return string?
local function site_at(level)
  local info = debug.getinfo(level + 1, "Sl")
  if not info or info.currentline <= 0 then return nil end
  return (info.source:match("^@%./(.*)") or info.source:match("^@(.*)") or info.short_src) .. ":" .. info.currentline
end

---The upvalue of a function that `wanted` accepts.
---@param wanted fun(name: string, value: any): any
local function find_upvalue(work, wanted)
  for i = 1, type(work) == "function" and 255 or 0 do
    local name, value = debug.getupvalue(work, i)
    if not name then break end
    if wanted(name, value) then return value end
  end
  return nil
end

---Whether the function at a level only passes on a handler that it was given, bare or in a closure.
---@param level integer
local function is_wrapper(level, topic, handler)
  local info = debug.getinfo(level + 1, "un")
  if not info or constructors[info.name] then return false end
  local has_topic, wraps = false, false
  for i = info.isvararg and -8 or 1, info.nparams or 0 do
    local _, value = debug.getlocal(level + 1, i)
    if value ~= nil and rawequal(value, handler) then return true end
    has_topic = has_topic or rawequal(value, topic)
    wraps = wraps or type(value) == "function" and find_upvalue(handler, function(_, held)
      return rawequal(held, value)
    end) ~= nil
  end
  return has_topic and wraps
end

---The fields of a `sub` record that say where it was made. `level` is that of the line that called the bus.
---@param level integer
local function subscribing_place(level, topic, handler)
  local site, frames = site_at(level + 1), {}
  while #frames < most_wrappers and is_wrapper(level + 1 + #frames, topic, handler) do
    local caller = site_at(level + 2 + #frames)
    if not caller then break end
    frames[#frames + 1] = json.quote(caller)
  end
  local fields = json.field("site", site)
  return #frames == 0 and fields or fields .. ',"frames":[' .. table.concat(frames, ",") .. '],"skip":' .. #frames
end

---Whether a function is among the callers.
local function is_running(work)
  for level = 2, 200 do
    local info = debug.getinfo(level, "f")
    if not info then break end
    if info.func == work then return true end
  end
  return false
end

---What a table, function or coroutine holds strongly, as a set.
local function parts_of(thing)
  local parts, kind, class = {}, type(thing), debug.getmetatable(thing)
  local function add(value)
    local sort = type(value)
    if sort == "table" or sort == "function" or sort == "thread" then parts[value] = true end
  end
  add(class)
  if kind == "table" then
    local mode = class and rawget(class, "__mode")
    mode = type(mode) == "string" and mode or ""
    local weak_keys, weak_values = mode:find("k"), mode:find("v")
    for key, value in next, thing do
      if not weak_keys then add(key) end
      if not weak_values then add(value) end
    end
  end
  find_upvalue(thing, function(_, value) add(value) end)
  for level = 0, kind == "thread" and 200 or -1 do
    local info = debug.getinfo(thing, level, "f")
    if not info then break end
    -- This walk's own variables are not the game's, and a temporary may be stale.
    for i = 1, info.func == parts_of and 0 or 255 do
      local name, value = debug.getlocal(thing, level, i)
      if not name then break end
      if name:sub(1, 1) ~= "(" then add(value) end
    end
    add(info.func)
  end
  return parts
end

---The owners that the game reaches other than through these handlers. It runs no code of the game's.
---@param ids table<any, integer>
---@param owners table<integer, any> By id, as are `handlers`.
---@param handlers table<integer, any>
---@return table<integer, table>
local function held_by_the_game(ids, owners, handlers)
  local due, seen, held = { _G, debug.getregistry(), (coroutine.running()) }, {}, {}
  seen[due], seen[seen], seen[held] = true, true, true
  while #due > 0 do
    local thing = table.remove(due)
    if owners[ids[thing]] then held[ids[thing]] = thing end
    local parts, is_entry = parts_of(thing), false -- a bus may keep an owner beside its handler
    for part in pairs(parts) do is_entry = is_entry or handlers[ids[part]] ~= nil end
    is_entry = is_entry and not rawequal(thing, _G) and type(thing) ~= "thread"
    for part in pairs(parts) do
      if not (seen[part] or handlers[ids[part]] or is_entry and owners[ids[part]]) then
        due[#due + 1], seen[part] = part, true
      end
    end
  end
  return held
end

-- A handler may raise an error or yield, and catching either would change it. So what is running is
-- read from the call stack, where it cannot go stale.
local handlers_begun = 0

local function finish(_, ...)
  handlers_begun = handlers_begun - 1
  return ...
end

---@param running waydown.Running
---@param work function
local function run_as(running, work, ...)
  handlers_begun = handlers_begun + 1
  return finish(running, work(...))
end

---@return waydown.Running
local function now_running()
  for level = 2, handlers_begun > 0 and 200 or 0 do
    local info = debug.getinfo(level, "f")
    if not info then break end
    if info.func == run_as then return (select(2, debug.getlocal(level, 1))) end
  end
  return {}
end

return {
  site_at = site_at, find_upvalue = find_upvalue, subscribing_place = subscribing_place, is_running = is_running,
  run_as = run_as, now_running = now_running, held_by_the_game = held_by_the_game,
}
