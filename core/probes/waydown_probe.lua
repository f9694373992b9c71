-- Waydown's recorder for home-made buses in Lua 5.4 and LÖVE. MIT licence.
--   local probe = require("waydown_probe").start()    -- writes trace.jsonl
--   probe:open("Level")                               -- when a level begins
--   probe:close("Level")                              -- when its teardown has run
-- In the bus's own methods:
--   probe:subscribed(bus, topic, handler)
--   probe:unsubscribed(bus, topic, handler)
--   local event = probe:published(bus, topic, ...)
--   probe:call(event, handler, ...)                   -- in place of handler(...)

---@class waydown.Scope One run of a level.
---@field id string
---@field name any
---@field closed boolean?

---@class waydown.Sub
---@field id integer
---@field fields string Its record, less the ids of itself and its bus.
---@field scope waydown.Scope?
---@field owner integer?
---@field once boolean?
---@field last_event integer?

---@class waydown.Bus
---@field id integer
---@field scope waydown.Scope?
---@field topics table<string, table<integer, waydown.Sub[]>> By topic, then by the handler's id.

---@class waydown.Event
---@field id integer
---@field bus waydown.Bus
---@field topic string
---@field resume table<integer, integer> For each handler, where in its list the last call was found.

---@class waydown.Running Whose code runs now.
---@field scope waydown.Scope|false|nil False is the whole game; with nil, it is the scope opened last.
---@field event integer?
---@field sub integer?

local format, concat = string.format, table.concat

-- Lua's strings are bytes, and JSON's are Unicode.
local characters = {
  "^[\194-\223][\128-\191]", "^\224[\160-\191][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]", "^\244[\128-\143][\128-\191][\128-\191]",
}

---@param bytes string
local function whole_character(bytes)
  for _, pattern in ipairs(characters) do
    local character = bytes:match(pattern)
    if character then return character end
  end
  return "\\ufffd"
end

---@param text string
local function quote(text)
  if not text:find('[^ !#-[%]-~]') then return '"' .. text .. '"' end
  local escaped = text:gsub('[%z\1-\31"\\]', function(byte) return format("\\u%04x", byte:byte()) end)
    :gsub("[\128-\255][\128-\191]*", whole_character)
  return '"' .. escaped .. '"'
end

---A small copy of a payload as JSON, made without running its metamethods; the depth bounds cycles too.
---@param value any
---@param depth integer
---@return string
local function summarise(value, depth)
  local kind = type(value)
  if kind == "nil" then return "null" end
  if kind == "boolean" then return tostring(value) end
  if kind == "string" then return quote(value:sub(1, 80)) end
  if kind == "number" then
    local number = format("%.14g", value):gsub(",", ".")
    return value - value == 0 and number or quote(number)
  end
  if kind ~= "table" or depth == 0 then return '"[' .. kind .. ']"' end
  local parts, is_list = {}, rawget(value, 1) ~= nil
  for key, part in next, value do
    if #parts == 8 then break end
    local label = is_list and "" or (type(key) == "string" and quote(key:sub(1, 80)) or quote(summarise(key, 0)))
    parts[#parts + 1] = (is_list and "" or label .. ":") .. summarise(part, depth - 1)
  end
  return format(is_list and "[%s]" or "{%s}", concat(parts, ","))
end

---@param name string
---@param value string|number|boolean|nil
local function field(name, value)
  if not value then return "" end
  return ',"' .. name .. '":' .. (type(value) == "string" and quote(value) or tostring(value))
end

---The "file:line" that called the bus's method, which called the probe's, which called this.
local function call_site()
  local info = debug.getinfo(4, "Sl")
  if not info or info.currentline <= 0 then return nil end
  return (info.source:match("^@%./(.*)") or info.source:match("^@(.*)") or info.short_src) .. ":" .. info.currentline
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

---Its tables have weak keys and hold only numbers and strings, so it keeps nothing of the game's alive.
---@class waydown.Probe
---@field package file file*?
---@field package dropped integer
---@field package last_id integer
---@field package scopes waydown.Scope[]
---@field package runs table<any, integer>
---@field package ids table<any, integer>
---@field package buses table<any, waydown.Bus>
---@field package owners table<any, {id: integer, scope: string?}>
---@field package clock (fun(): number)?
---@field package finalizer any
local Probe = {}
Probe.__index = Probe

---Each record is written at once, so nothing is kept in memory. One that the file will not take is counted.
---@package
---@param kind string
---@param fields string
function Probe:write(kind, fields)
  local file = self.file
  if not file then return end
  -- The newline ends whatever part of a line the failed write left.
  local loss = self.dropped > 0 and format('\n{"t":"dropped","count":%d}\n', self.dropped) or ""
  local time = self.clock and field("ms", math.floor(self.clock() * 1000)) or ""
  local written = file:write(loss .. '{"t":"' .. kind .. '"' .. fields .. time .. "}\n") and file:flush()
  self.dropped = written and 0 or self.dropped + 1
end

---@package
function Probe:next_id()
  self.last_id = self.last_id + 1
  return self.last_id
end

---@package
function Probe:id_of(value)
  if value == nil or value ~= value then return 0 end
  self.ids[value] = self.ids[value] or self:next_id()
  return self.ids[value]
end

---@package
function Probe:name_of(topic)
  local kind = type(topic)
  if kind == "string" then return topic end
  return (kind == "number" or kind == "boolean") and tostring(topic) or format("%s %d", kind, self:id_of(topic))
end

---@package
---@return waydown.Scope?, string?
function Probe:scope()
  local scope = now_running().scope
  if scope == nil then scope = self.scopes[#self.scopes] end
  return scope or nil, scope and scope.id or nil
end

---A bus first used in a level is taken to die with it. One that is used later did not, and is declared again
---with the listeners that it still has.
---@package
function Probe:bus(key)
  local known = self.buses[key]
  if known and not (known.scope and known.scope.closed) then return known end
  local bus = known or { topics = {} }
  bus.id, bus.scope = self:next_id(), not known and self:scope() or nil
  self.buses[key] = bus
  local name = type(key) == "string" and key or "bus " .. self:id_of(key)
  self:write("bus", field("bus", bus.id) .. field("name", name) .. field("scope", bus.scope and bus.scope.id))
  for _, sub in ipairs(self.subs_of(bus.topics)) do
    sub.id = self:next_id()
    self:write("sub", field("sub", sub.id) .. field("bus", bus.id) .. sub.fields)
  end
  return bus
end

---@package
---@return waydown.Sub[]
function Probe.subs_of(topics)
  local all = {}
  for _, handlers in pairs(topics) do
    for _, subs in pairs(handlers) do
      for _, sub in ipairs(subs) do all[#all + 1] = sub end
    end
  end
  table.sort(all, function(a, b) return a.id < b.id end)
  return all
end

---A handler with no owner is its level's own.
---@package
---@param scope waydown.Scope?
function Probe:owner(owner, scope)
  local key, scope_id = owner or scope or self, scope and scope.id
  if not self.owners[key] or self.owners[key].scope ~= scope_id then
    self.owners[key] = { id = self:next_id(), scope = scope_id }
    local name = type(owner) == "table" and rawget(owner, "name") or owner or scope and scope.name or "The game"
    self:write("object", field("object", self.last_id) .. field("name", type(name) == "string" and name))
  end
  return self.owners[key].id
end

---@package
---@param bus waydown.Bus
---@param topic string
---@param handler integer
---@param place integer
---@param fields string
function Probe:remove(bus, topic, handler, place, fields)
  local handlers = bus.topics[topic]
  self:write("unsub", field("sub", table.remove(handlers[handler], place).id) .. fields)
  if #handlers[handler] == 0 then handlers[handler] = nil end
  if not next(handlers) then bus.topics[topic] = nil end
end

---Begins a run of a level, after closing the last run of that name.
---@param name string
function Probe:open(name)
  self:close(name)
  local label = self:name_of(name)
  self.runs[label] = (self.runs[label] or 0) + 1
  local scope = { id = label .. "#" .. self.runs[label], name = name }
  self.scopes[#self.scopes + 1] = scope
  now_running().scope = nil
  self:write("open", field("scope", scope.id) .. field("name", label))
end

---Says that a level is over and that its teardown has run. It removes no listener.
---@param name string
function Probe:close(name)
  for place, scope in ipairs(self.scopes) do
    if scope.name == name then
      local running = now_running()
      if running.scope == scope then running.scope = nil end
      scope.closed = true
      table.remove(self.scopes, place)
      return self:write("close", field("scope", scope.id))
    end
  end
end

---Runs `work` as the code of an open level, or with nil of the whole game.
---@param name string?
---@param work function
function Probe:within(name, work, ...)
  local outer = now_running()
  local running = { scope = false, event = outer.event, sub = outer.sub } ---@type waydown.Running
  for _, scope in ipairs(self.scopes) do
    if scope.name == name then running.scope = scope end
  end
  return run_as(running, work, ...)
end

---For the bus to call from its subscribe method. A `once` subscription ends by itself at its first call.
---@param options {owner: any, once: boolean?}?
function Probe:subscribed(key, topic, handler, options)
  local site, bus, scope, scope_id = call_site(), self:bus(key), self:scope()
  local name, id, owner = self:name_of(topic), self:id_of(handler), options and options.owner
  local once = options and options.once and true
  local fields = field("topic", name) .. field("owner", self:owner(owner, scope)) .. field("scope", scope_id)
    .. field("handler", "function#" .. id) .. field("site", site) .. field("once", once)
  local sub = { owner = owner and self:id_of(owner), id = self:next_id(), fields = fields, scope = scope, once = once }
  bus.topics[name] = bus.topics[name] or {}
  bus.topics[name][id] = bus.topics[name][id] or {}
  table.insert(bus.topics[name][id], sub)
  self:write("sub", field("sub", sub.id) .. field("bus", bus.id) .. fields)
end

---For the bus to call from its unsubscribe method, whether or not the handler is there.
---@param options {owner: any}?
function Probe:unsubscribed(key, topic, handler, options)
  local bus, name, id = self.buses[key] or self:bus(key), self:name_of(topic), self:id_of(handler)
  local owner = options and options.owner and self:id_of(options.owner)
  local fields = field("by", (select(2, self:scope()))) .. field("site", call_site())
  for place, sub in ipairs(bus.topics[name] and bus.topics[name][id] or {}) do
    if not owner or sub.owner == owner then
      return self:remove(bus, name, id, place, field("why", "explicit") .. fields)
    end
  end
  self:write("unsub_miss", field("topic", name) .. field("bus", bus.id) .. fields)
end

---For the bus to call when it removes every handler, or every one of a topic.
function Probe:cleared(key, topic)
  local bus, only = self.buses[key] or self:bus(key), topic ~= nil and self:name_of(topic)
  local fields = field("why", "bulk") .. field("by", (select(2, self:scope()))) .. field("site", call_site())
  for _, sub in ipairs(self.subs_of(only and { [only] = bus.topics[only] } or bus.topics)) do
    self:write("unsub", field("sub", sub.id) .. fields)
  end
  if only then bus.topics[only] = nil else bus.topics = {} end
end

---For the bus to call from its publish method. The result is for call().
---@return waydown.Event
function Probe:published(key, topic, ...)
  local running, parts = now_running(), {}
  local event = { bus = self:bus(key), topic = self:name_of(topic), id = self:next_id(), resume = {} }
  for i = 1, math.min(select("#", ...), 8) do parts[i] = summarise((select(i, ...)), 2) end
  self:write("pub", field("event", event.id) .. field("bus", event.bus.id) .. field("topic", event.topic)
    .. field("cause", running.event) .. field("cause_sub", running.sub)
    .. (#parts > 0 and ',"data":[' .. concat(parts, ",") .. "]" or ""))
  return event
end

---Which of a handler's subscriptions a call is for: the next that has yet to hear, and `owner`'s if it has one.
---@param subs waydown.Sub[]
---@param event waydown.Event
---@param from integer
---@param owner integer?
---@return integer?
local function place_of_call(subs, event, from, owner)
  local fallback
  for step = 0, #subs - 1 do
    local place = (from + step) % #subs + 1
    if subs[place].last_event ~= event.id then
      if not owner or subs[place].owner == owner then return place end
      fallback = fallback or place
    end
  end
  return fallback
end

---Calls a handler for an event, and returns its results.
---@param event waydown.Event
---@param handler function
function Probe:call(event, handler, ...)
  local handlers, id = event.bus.topics[event.topic], self:id_of(handler)
  local subs = handlers and handlers[id] or {}
  local place = place_of_call(subs, event, event.resume[id] or 0, self.ids[(...)])
  if not place then return run_as({ scope = false, event = event.id }, handler, ...) end
  local sub = subs[place]
  sub.last_event, event.resume[id] = event.id, sub.once and place - 1 or place
  self:write("deliver", field("event", event.id) .. field("sub", sub.id))
  if sub.once then self:remove(event.bus, event.topic, id, place, field("why", "once")) end
  return run_as({ scope = sub.scope or false, event = event.id, sub = sub.id }, handler, ...)
end

---Ends the trace. It is called when Lua closes.
function Probe:finish()
  self:write("end", "")
  if self.file then self.file:close() end
  self.file = nil
end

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
    file = file, dropped = 0, last_id = 0, scopes = {}, runs = {},
    ids = setmetatable({}, weak), buses = setmetatable({}, weak), owners = setmetatable({}, weak),
    clock = love and love.timer and love.timer.getTime,
  }, Probe)
  probe.finalizer = when_collected(function() pcall(probe.finish, probe) end)
  probe:write("trace", field("version", 1) .. field("app", love and "LÖVE" or _VERSION)
    .. field("run", format("%d %s", os.time(), tostring(probe.scopes))))
  return probe
end

return { start = start }
