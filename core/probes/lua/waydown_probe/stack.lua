-- What the call stack says: which line of the game called the bus, and whose code is running.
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
  run_as = run_as, now_running = now_running,
}
