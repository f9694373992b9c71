-- Watches hump.signal's registries, and takes level changes from hump.gamestate.
local json = require("waydown_probe.json")
local stack = require("waydown_probe.stack")

local function is_registry(value)
  local class = type(value) == "table" and getmetatable(value)
  return type(class) == "table" and rawget(class, "register") and rawget(class, "emit") and true
end

---@param probe waydown.Probe
---@param signal table The module, or a registry.
local function watch_signals(probe, signal)
  local default = is_registry(signal) and signal
    or stack.find_upvalue(rawget(signal, "register"), function(_, value) return is_registry(value) end)
  if not default then error("waydown: watch_hump takes hump.signal first, or nil", 3) end
  local class = getmetatable(default)
  local register, remove, clear = class.register, class.remove, class.clear
  local library, own = debug.getinfo(register, "S").source, debug.getinfo(1, "S").source
  probe:bus(default, "hump", true)

  ---The level of the game's line, for the function that calls this one.
  local function games_level()
    for level = 3, 10 do
      local info = debug.getinfo(level, "S")
      if not info or (info.source ~= library and info.source ~= own) then return level - 1 end
    end
    return 2
  end

  function class.register(registry, topic, handler)
    local is_new = registry[topic][handler] == nil
    local result = register(registry, topic, handler)
    probe:bus(registry, "hump")
    if is_new then probe:add(registry, topic, handler, {}, stack.subscribing_place(games_level(), topic, handler)) end
    return result
  end

  function class.remove(registry, topic, ...)
    remove(registry, topic, ...)
    probe:bus(registry, "hump")
    local site = stack.site_at(games_level())
    for i = 1, select("#", ...) do probe:take(registry, topic, (select(i, ...)), nil, site) end
  end

  function class.clear(registry, ...)
    clear(registry, ...)
    probe:bus(registry, "hump")
    local site = stack.site_at(games_level())
    for i = 1, select("#", ...) do probe:sweep(registry, (select(i, ...)), site) end
  end

  class[rawget(class, "clearPattern") and "clearPattern" or "clear_pattern"] = function(registry, pattern)
    for topic in pairs(registry) do
      if topic:match(pattern) then class.clear(registry, topic) end
    end
  end

  -- Handlers stay unwrapped, so that remove() finds them. To see each call, this does the registry's own loop.
  function class.emit(registry, topic, ...)
    probe:bus(registry, "hump")
    local event = probe:published(registry, topic, ...)
    for handler in pairs(registry[topic]) do probe:call(event, handler, ...) end
  end

  probe:write("source", json.field("name", "hump.signal"))
end

---A state's global or module name. Failing that, where its code is: states from one factory are one level.
---@param state table
local function name_of_state(state)
  for _, names in ipairs({ _G, package.loaded }) do
    local found
    for name, value in next, names do
      if rawequal(value, state) and type(name) == "string" and (not found or name < found) then found = name end
    end
    if found then return found end
  end
  local code = state.enter or state.update or state.draw or state.init
  local info = type(code) == "function" and debug.getinfo(code, "S")
  return info and info.short_src:match("[^/\\]*$") .. ":" .. info.linedefined or "State"
end

---@param probe waydown.Probe
---@param gamestate table
local function follow_states(probe, gamestate)
  local switch, push, pop = rawget(gamestate, "switch"), rawget(gamestate, "push"), rawget(gamestate, "pop")
  if not (switch and push and pop) then error("waydown: watch_hump takes hump.gamestate second, or nil", 3) end
  local names = setmetatable({}, { __mode = "k" })
  local levels, seen = { false }, {} -- the names on hump's stack, and all that have been

  local function begin(state)
    names[state] = names[state] or name_of_state(state)
    local name = names[state]
    -- A state's init runs once, so what it subscribes is meant to stay. A fresh state each time is another matter.
    probe.for_good = not seen[name] and state.init or nil
    levels[#levels + 1], seen[name] = name, true
    probe:open(name, true)
  end

  ---hump calls leave() and the next state's methods in one go, and the scope must close between them.
  local function after_leaving(next_step)
    local state = gamestate.current()
    local own, leave = rawget(state, "leave"), state.leave
    rawset(state, "leave", function(...)
      rawset(state, "leave", own)
      if leave then leave(...) end
      local name = table.remove(levels)
      if name then probe:close(name) end
      next_step()
    end)
  end

  local function is_state(state) return type(state) == "table" and state ~= gamestate end

  rawset(gamestate, "switch", function(state, ...)
    if is_state(state) then after_leaving(function() begin(state) end) end
    return switch(state, ...)
  end)
  rawset(gamestate, "push", function(state, ...)
    if is_state(state) then begin(state) end
    return push(state, ...)
  end)
  rawset(gamestate, "pop", function(...)
    if #levels > 1 then after_leaving(function() end) end
    return pop(...)
  end)
end

---Call it before the game's first signal or state. Either module may be nil.
---@param probe waydown.Probe
---@param signal table?
---@param gamestate table?
---@return waydown.Probe
local function watch(probe, signal, gamestate)
  if signal then watch_signals(probe, signal) end
  if gamestate then follow_states(probe, gamestate) end
  probe:write("source", json.field("name", "timers and tweens") .. ',"watched":false')
  return probe
end

return { watch = watch }
