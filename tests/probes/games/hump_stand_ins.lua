-- The least of hump.signal and hump.gamestate that a game and the probe rely on.
local methods = {}
local function new_registry() return setmetatable({}, methods) end

function methods.__index(registry, key)
  if methods[key] then return methods[key] end
  registry[key] = {}
  return registry[key]
end

function methods.register(registry, topic, handler)
  registry[topic][handler] = true
  return handler
end

function methods.remove(registry, topic, handler) registry[topic][handler] = nil end
function methods.clear(registry, topic) registry[topic] = {} end

function methods.clearPattern(registry, pattern)
  for topic in pairs(registry) do registry[topic] = topic:find(pattern) and {} or registry[topic] end
end

function methods.emit(registry, topic, ...)
  for handler in pairs(registry[topic]) do handler(...) end
end

local shared, signal = new_registry(), { new = new_registry }
for _, name in ipairs({ "register", "remove", "clear", "clearPattern", "emit" }) do
  signal[name] = function(...) return shared[name](shared, ...) end
end

local gamestate, states, begun = {}, { {} }, {}
local function tell(state, method)
  if state[method] then state[method](state) end
end

function gamestate.current() return states[#states] end

local function show(state, place)
  if not begun[state] then tell(state, "init") end
  states[place], begun[state] = state, true
  tell(state, "enter")
end

function gamestate.push(state) show(state, #states + 1) end
function gamestate.pop() tell(table.remove(states), "leave") end

function gamestate.switch(state)
  tell(gamestate.current(), "leave")
  show(state, #states)
end

return { signal = signal, gamestate = gamestate }
