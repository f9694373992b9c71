-- overhead.lua probe|bare: prints the nanoseconds that each kind of work takes.
local probe = arg[1] == "probe" and require("waydown_probe").start()
local bus = { score = {}, bonus = {} }

local function on(topic, handler)
  if probe then probe:subscribed(bus, topic, handler) end
  table.insert(bus[topic], handler)
end

local function off(topic, handler)
  if probe then probe:unsubscribed(bus, topic, handler) end
  table.remove(bus[topic])
end

local function emit(topic, payload)
  local event = probe and probe:published(bus, topic, payload)
  for _, handler in ipairs(bus[topic]) do
    if probe then probe:call(event, handler, payload) else handler(payload) end
  end
end

local function time(work)
  local count, began = 10000, os.clock()
  for i = 1, count do work(i) end
  return (os.clock() - began) * 1e9 / count
end

local function handler() end
on("score", handler)
print(string.format('{"publish": %f, "subscribe and unsubscribe": %f}',
  time(function(points) emit("score", { points = points, who = "hero" }) end),
  time(function() on("bonus", handler) off("bonus", handler) end)))
