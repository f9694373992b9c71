-- hump_game.lua VARIANT: a game on stand-ins that have the shape of hump.signal and hump.gamestate.
local variant = arg[1]
local libraries = dofile((debug.getinfo(1, "S").source:gsub("^@", ""):gsub("hump_game", "hump_stand_ins")))
local Signal, Gamestate = libraries.signal, libraries.gamestate
local probe = variant ~= "bare" and require("waydown_probe").start():watch_hump(Signal, Gamestate)

local calls = {}
local function note(what) calls[what] = (calls[what] or 0) + 1 end
local function on_coin() note("coin") end

local function listen(topic, handler)
  Signal.register(topic, handler)
  return handler
end

local Player = {}
function Player:init()
  self.hurt = Signal.register("hurt", function() note(self.name) end) -- site: player
  return self
end

local menu, level, chooser = {}, {}, {}
function menu.enter() note("menu") end
function level.init() Signal.register("coin", function() note("for good") end) end
function chooser.enter() level.player = Player.init({ name = "hero" }) end

function level:enter()
  Signal.register("coin", on_coin)
  Signal.register("coin", on_coin)
  self.bonus = listen("bonus", function() note(self.player.name) end) -- site: wrapped
  self.private = Signal.new()
  self.private:register("step", function() note("step") end)
  Gamestate.push(chooser)
  Gamestate.pop()
end

function level:leave()
  Signal.remove("coin", on_coin)
  if variant ~= "wrapped" then Signal.clearPattern("^bon") end
  if variant ~= "player" and variant ~= "destroyed" then Signal.remove("hurt", self.player.hurt) end
  if variant == "destroyed" then probe:destroyed(self.player) end
end

for _ = 1, variant == "destroyed" and 1 or 3 do
  Gamestate.switch(menu)
  Gamestate.switch(level)
  for _, topic in ipairs({ "coin", "hurt", "bonus" }) do Signal.emit(topic) end
  level.private:emit("step")
end
Gamestate.switch(menu)
print(calls.menu, calls.coin, calls.hero, calls.step, calls["for good"], rawget(menu, "leave"))
