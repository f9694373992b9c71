-- Waydown's probe for Lua 5.4 and LÖVE. MIT licence.
--   local probe = require("waydown_probe").start()    -- writes trace.jsonl
--   probe:watch_hump(Signal, Gamestate)
-- Without hump.gamestate:
--   probe:open("Level")                               -- when a level begins
--   probe:close("Level")                              -- when its teardown has run
-- Without hump.signal, in the bus's own methods:
--   probe:subscribed(bus, topic, handler)
--   probe:unsubscribed(bus, topic, handler)
--   local event = probe:published(bus, topic, ...)
--   probe:call(event, handler, ...)                   -- in place of handler(...)

local json = require("waydown_probe.json")
---@class waydown.Probe
local recorder = require("waydown_probe.recorder")
local hump = require("waydown_probe.hump")

recorder.watch_hump = hump.watch

---@param action function
local function when_collected(action)
  local newproxy = rawget(_G, "newproxy") -- LuaJIT finalises only userdata
  if not newproxy then return setmetatable({}, { __gc = action }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end

---Begins a trace.
---@param options {file: string?}?
---@return waydown.Probe
local function start(options)
  local file, problem = io.open(options and options.file or "trace.jsonl", "wb")
  if not file then io.stderr:write("waydown: nothing is recorded: ", tostring(problem), "\n") end
  local love, weak = rawget(_G, "love"), { __mode = "k" }
  local probe = setmetatable({
    file = file, dropped = 0, last_id = 0, scopes = {}, runs = {}, examined = {},
    ids = setmetatable({}, weak), buses = setmetatable({}, weak), owners = setmetatable({}, weak),
    clock = love and love.timer and love.timer.getTime,
  }, recorder)
  probe.finalizer = when_collected(function() pcall(probe.finish, probe) end)
  probe:write("trace", json.field("version", 1) .. json.field("app", love and "LÖVE" or _VERSION)
    .. json.field("run", string.format("%d %s", os.time(), tostring(probe.scopes))))
  return probe
end

return { start = start }
