-- Turns what buses do into records.
local json = require("waydown_probe.json")
local stack = require("waydown_probe.stack")

local format, concat = string.format, table.concat
local field, summarise, run_as, now_running = json.field, json.summarise, stack.run_as, stack.now_running
local most_held_copies = 100

---@class waydown.Scope One run of a level.
---@field id string
---@field name any
---@field closed boolean?

---@class waydown.Sub
---@field id integer?
---@field held boolean? Not yet in the trace, for its bus may not have taken this second copy.
---@field fields string? Its record, less the ids of itself and its bus.
---@field scope waydown.Scope?
---@field owner integer?
---@field holder integer? Its owner's id, also if the bus was not told of one.
---@field handler integer
---@field kind string? Alike for the copies that one line makes.
---@field once boolean?
---@field last_event integer?

---@class waydown.Bus
---@field id integer
---@field scope waydown.Scope?
---@field api string?
---@field keeps_copies boolean?
---@field topics table<string, table<integer, waydown.Sub[]>> By topic, then by the handler's id.

---@class waydown.Event
---@field id integer
---@field bus waydown.Bus
---@field topic string
---@field resume table<integer, integer> For each handler, where in its list the last call was found.

---Its own `name`, or else its class's, read without running any metamethod.
---@param object table
local function name_of_table(object)
  local class = rawget(object, "class") or getmetatable(object)
  return rawget(object, "name") or type(class) == "table" and rawget(class, "name")
end

---Its tables have weak keys and hold only numbers and strings, so it keeps nothing of the game's alive.
---@class waydown.Probe
---@field package file file*?
---@field package dropped integer
---@field package last_id integer
---@field scopes waydown.Scope[]
---@field package runs table<any, integer>
---@field package ids table<any, integer>
---@field package buses table<any, waydown.Bus>
---@field package owners table<any, {ids: integer[], scope: string?, destroyed: boolean?}>
---@field package examined table<string, boolean> Kinds of subscription.
---@field for_good function? While this runs, what subscribes is the whole game's.
---@field package clock (fun(): number)?
---@field finalizer any
local Probe = {}
Probe.__index = Probe

---Each record is written at once, so nothing is kept in memory. One that the file will not take is counted.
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
  if self.for_good and stack.is_running(self.for_good) then return nil, nil end
  local scope = now_running().scope
  if scope == nil then scope = self.scopes[#self.scopes] end
  return scope or nil, scope and scope.id or nil
end

---A bus first used in a level is taken to die with it. One that is used later did not, and is declared again
---with the listeners that it still has.
---@param api string?
---@param lasting boolean? It is known to be no level's.
function Probe:bus(key, api, lasting)
  local known = self.buses[key]
  if known and not (known.scope and known.scope.closed) then return known end
  local bus = known or { topics = {}, api = api }
  bus.id, bus.scope = self:next_id(), not known and not lasting and self:scope() or nil
  self.buses[key] = bus
  local name = type(key) == "string" and key or "bus " .. self:id_of(key)
  self:write("bus", field("bus", bus.id) .. field("name", name) .. field("scope", bus.scope and bus.scope.id)
    .. field("api", bus.api))
  for _, sub in ipairs(self.subs_of(bus.topics)) do
    sub.id = self:next_id()
    if not sub.held then self:write_sub(bus, sub) end
  end
  return bus
end

---@package
---@param bus waydown.Bus
---@param sub waydown.Sub
function Probe:write_sub(bus, sub)
  sub.held = nil
  self:write("sub", field("sub", sub.id) .. field("bus", bus.id) .. sub.fields)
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

---A handler with no owner is its level's own. An object has an id for each scope in which it subscribes, so
---that a ghost is not a duplicate too.
---@package
---@param scope waydown.Scope?
function Probe:owner(owner, scope)
  local key, scope_id = owner or scope or self, scope and scope.id
  local known = self.owners[key] or { ids = {} }
  self.owners[key] = known
  local id = known.ids[#known.ids]
  if id and known.scope == scope_id and not known.destroyed then return id end
  known.ids[#known.ids + 1], known.scope, known.destroyed = self:next_id(), scope_id, nil
  local name = type(owner) == "table" and name_of_table(owner) or owner or scope and scope.name or "The game"
  self:write("object", field("object", self.last_id) .. field("name", type(name) == "string" and name)
    .. field("same", id))
  return self.last_id
end

---Says that an object is finished with, and that its clean-up has run. It removes no listener.
function Probe:destroyed(object)
  local known = self.owners[object]
  if not known or known.destroyed then return end
  for _, id in ipairs(known.ids) do self:write("destroy", field("object", id)) end
  known.ids, known.destroyed = { known.ids[#known.ids] }, true
end

---@package
---@param bus waydown.Bus
---@param topic string
---@param handler integer
---@param place integer
---@param fields string
function Probe:remove(bus, topic, handler, place, fields)
  local handlers = bus.topics[topic]
  local sub = table.remove(handlers[handler], place)
  if not sub.held then self:write("unsub", field("sub", sub.id) .. fields) end
  if #handlers[handler] == 0 then handlers[handler] = nil end
  if not next(handlers) then bus.topics[topic] = nil end
end

---Begins a run of a level, after closing the last run of that name.
---@param name string
---@param kept boolean? The game keeps the level's object and may start it again.
function Probe:open(name, kept)
  self:close(name)
  local label = self:name_of(name)
  self.runs[label] = (self.runs[label] or 0) + 1
  local scope = { id = label .. "#" .. self.runs[label], name = name }
  self.scopes[#self.scopes + 1] = scope
  now_running().scope = nil
  self:write("open", field("scope", scope.id) .. field("name", label) .. field("kept", kept))
end

---Rooms that the game keeps look like a pile-up. So when a second level is about to leave a copy, the trace
---says if the game still holds the owners of the first.
---@package
---@param closing waydown.Scope
function Probe:note_kept_owners(closing)
  local left, handlers, newest, groups, owners = {}, {}, {}, {}, {}
  for _, bus in pairs(self.buses) do
    for _, sub in ipairs(self.subs_of(bus.topics)) do
      if sub.scope and (sub.scope.closed or sub.scope == closing) then
        handlers[sub.handler], left[#left + 1] = true, sub.holder and not self.examined[sub.kind] and sub or nil
        if sub.scope == closing and sub.holder then newest[sub.kind] = sub.holder end
      end
    end
  end
  for _, sub in ipairs(left) do
    if sub.scope ~= closing and (newest[sub.kind] or sub.holder) ~= sub.holder then
      groups[sub.kind], owners[sub.holder], self.examined[sub.kind] = groups[sub.kind] or {}, true, true
      table.insert(groups[sub.kind], sub.holder)
    end
  end
  local held = next(owners) and stack.held_by_the_game(self.ids, owners, handlers) or {}
  for _, holders in pairs(groups) do
    local all = true
    for _, holder in ipairs(holders) do all = all and held[holder] and not self.owners[held[holder]].destroyed end
    for _, holder in ipairs(all and holders or {}) do self:owner(held[holder], nil) end
  end
end

---Says that a level is over and that its teardown has run. It removes no listener.
---@param name string
function Probe:close(name)
  for place, scope in ipairs(self.scopes) do
    if scope.name == name then
      local running = now_running()
      if running.scope == scope then running.scope = nil end
      self:note_kept_owners(scope)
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
  self:add(key, topic, handler, options or {}, stack.subscribing_place(3, topic, handler))
end

---@param options {owner: any, once: boolean?}
---@param place string
function Probe:add(key, topic, handler, options, place)
  local bus, scope, scope_id = self:bus(key), self:scope()
  local name, id, once = self:name_of(topic), self:id_of(handler), options.once and true
  ---@type waydown.Sub
  local sub = { owner = options.owner and self:id_of(options.owner), handler = id, scope = scope, once = once }
  bus.topics[name] = bus.topics[name] or {}
  bus.topics[name][id] = bus.topics[name][id] or {}
  local peers = bus.topics[name][id]
  -- The bus may be a set. Until it calls one handler twice, a second copy is not known to exist.
  for _, peer in ipairs(bus.keeps_copies and {} or peers) do
    sub.held = sub.held or (peer.owner == sub.owner and not peer.held)
  end
  if sub.held and #peers >= most_held_copies then return end
  local owner = options.owner or stack.find_upvalue(handler, function(upvalue, value)
    return upvalue == "self" and type(value) == "table"
  end)
  sub.fields = field("topic", name) .. field("owner", self:owner(owner, scope)) .. field("scope", scope_id)
    .. field("handler", "function#" .. id) .. place .. field("once", once)
    .. field("guessed", scope and scope.closed) -- code that outlasts its level may have gone on to other work
  if type(owner) == "table" then sub.holder, sub.kind = self:id_of(owner), self:id_of(key) .. name .. place end
  sub.id = self:next_id()
  peers[#peers + 1] = sub
  if not sub.held then self:write_sub(bus, sub) end
end

---For the bus to call from its unsubscribe method, whether or not the handler is there.
---@param options {owner: any}?
function Probe:unsubscribed(key, topic, handler, options)
  self:take(key, topic, handler, options and options.owner, stack.site_at(3))
end

---@param site string?
function Probe:take(key, topic, handler, owner, site)
  local bus, name, id = self.buses[key] or self:bus(key), self:name_of(topic), self:id_of(handler)
  local fields = field("by", (select(2, self:scope()))) .. field("site", site)
  local subs, chosen = bus.topics[name] and bus.topics[name][id] or {}, nil
  for place, sub in ipairs(subs) do
    if (not owner or sub.owner == self:id_of(owner)) and (not chosen or not sub.held) then chosen = place end
    if chosen and not subs[chosen].held then break end
  end
  if chosen then return self:remove(bus, name, id, chosen, field("why", "explicit") .. fields) end
  self:write("unsub_miss", field("topic", name) .. field("bus", bus.id) .. fields)
end

---For the bus to call when it removes every handler, or every one of a topic.
function Probe:cleared(key, topic)
  self:sweep(key, topic, stack.site_at(3))
end

---@param site string?
function Probe:sweep(key, topic, site)
  local bus, only = self.buses[key] or self:bus(key), topic ~= nil and self:name_of(topic)
  local fields = field("why", "bulk") .. field("by", (select(2, self:scope()))) .. field("site", site)
  for _, sub in ipairs(self.subs_of(only and { [only] = bus.topics[only] } or bus.topics)) do
    if not sub.held then self:write("unsub", field("sub", sub.id) .. fields) end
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
  local fallback, held
  for step = 0, #subs - 1 do
    local place = (from + step) % #subs + 1
    local sub = subs[place]
    if sub.last_event ~= event.id then
      local is_owners = not owner or sub.owner == owner
      if is_owners and not sub.held then return place end
      if not sub.held then fallback = fallback or place elseif is_owners or not held then held = place end
    end
  end
  return held and owner and subs[held].owner == owner and held or fallback or held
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
  if sub.held then
    event.bus.keeps_copies = true
    for _, copy in ipairs(self.subs_of(event.bus.topics)) do
      if copy.held then self:write_sub(event.bus, copy) end
    end
  end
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

return Probe
