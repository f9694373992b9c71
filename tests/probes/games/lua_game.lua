-- lua_game.lua VARIANT: small games on a home-made bus.
local waydown = require("waydown_probe")
local probe

local Bus = {}
Bus.__index = Bus

function Bus.new() return setmetatable({ entries = {} }, Bus) end

function Bus:on(handler, owner, once)
  probe:subscribed(self, "score", handler, { owner = owner, once = once })
  table.insert(self.entries, { handler = handler, owner = owner, once = once })
end

function Bus:take(wanted)
  local kept, taken = {}, false
  for _, entry in ipairs(self.entries) do
    if not taken and wanted(entry) then taken = true else kept[#kept + 1] = entry end
  end
  self.entries = kept
end

function Bus:off(handler, owner)
  probe:unsubscribed(self, "score", handler, { owner = owner })
  self:take(function(entry) return entry.handler == handler and entry.owner == owner end)
end

function Bus:clear()
  probe:cleared(self)
  self.entries = {}
end

function Bus:emit(...)
  local event = probe:published(self, "score", ...)
  for _, entry in ipairs(self.entries) do
    if entry.once then self:take(function(other) return other == entry end) end
    probe:call(event, entry.handler, entry.owner, ...)
  end
end

local bus = Bus.new()
local function on_score() end

local function play(enter, leave, options)
  probe = waydown.start(options)
  bus:emit()
  probe:open("Hud")
  bus:on(function() end) -- site: hud
  for run = 1, 3 do
    probe:open("Level")
    local level = { name = "level " .. run }
    enter(level)
    bus:emit(run)
    if leave then leave(level) end
    probe:close("Level")
  end
end

local function subscribe(level)
  bus:on(on_score, level) -- site: leak
end
local function unsubscribe(level) bus:off(on_score, level) end

local variants = {}
function variants.leak() play(subscribe) end
function variants.fixed() play(subscribe, unsubscribe) end
function variants.once() play(function(level) bus:on(on_score, level, true) end) end
function variants.sweep() play(subscribe, function() bus:clear() end) end
function variants.within() play(function(level) probe:within("Hud", subscribe, level) end) end
function variants.local_bus() play(function() Bus.new():on(on_score) end) end
function variants.unwritable() play(subscribe, unsubscribe, { file = "no/such/folder" }) end
function variants.full() play(subscribe, unsubscribe, { file = "/dev/full" }) end

function variants.miss()
  play(subscribe, function(level) bus:off(function() end, level) end) -- site: miss
end

function variants.twice()
  play(function(level) for _ = 1, 2 do subscribe(level) end end,
    function(level) for _ = 1, 2 do unsubscribe(level) end end)
end

-- A menu builds the level, whose handler goes on to listen for one event.
function variants.built_by_the_menu()
  probe = waydown.start()
  bus:emit()
  probe:open("Menu")
  local model = Bus.new()
  probe:within(nil, function() model:emit() end)
  local function on_move() bus:on(on_score, nil, true) end
  model:on(on_move)
  probe:close("Menu")
  probe:open("Level")
  model:emit()
  bus:emit()
  model:off(on_move)
  probe:close("Level")
end

-- Each room is made when it is first reached, and listens for good.
local function make_rooms(rooms)
  play(function(level)
    rooms[#rooms + 1] = level
    subscribe(level)
  end)
end
function variants.kept_rooms() make_rooms({}) end
function variants.weakly_kept_rooms() make_rooms(setmetatable({}, { __mode = "v" })) end

function variants.singleton()
  local shared = Bus.new()
  play(function() shared:on(on_score) end, function() shared:emit() end) -- site: singleton
end

-- What the HUD's handlers subscribe is the HUD's, and no error or yield of theirs may blur that.
function variants.inherited()
  local other = Bus.new()
  local function in_hud_handler(work)
    local private = Bus.new()
    probe:within("Hud", function() private:on(work) end)
    private:emit()
  end
  play(function(level)
    for _ = 1, 100 do in_hud_handler(function() other:on(function() end) end) end
    local problem = {}
    assert(select(2, pcall(in_hud_handler, function() error(problem) end)) == problem)
    assert(coroutine.wrap(in_hud_handler)(function() coroutine.yield(5) end) == 5)
    assert(select("#", probe:call(probe:published(bus, "ask"), function(...) return ... end, nil, 2, nil)) == 3)
    subscribe(level)
  end)
end

function variants.payloads()
  probe = waydown.start()
  local cycle = setmetatable({}, { __index = os.exit, __pairs = os.exit, __len = os.exit, __tostring = os.exit })
  cycle.self = cycle
  local long = {}
  for i = 1, 100000 do long[i] = 0 end
  bus:emit(cycle, long, 'é"\\\n\0\255' .. ("é"):rep(100), 1 / 0, nil, { [true] = print }, 1.5)
end

function variants.garbage()
  probe = waydown.start()
  local alive = setmetatable({}, { __mode = "k" })
  local function use()
    local private, level, payload = Bus.new(), {}, {}
    local function handler() return private, level end
    alive[private], alive[level], alive[payload], alive[handler] = true, true, true, true
    private:on(handler, level)
    bus:on(handler, level)
    bus:emit(payload)
    bus:off(handler, level)
  end
  coroutine.wrap(use)()
  collectgarbage()
  collectgarbage()
  assert(next(alive) == nil)
end

-- The disk fills, and has room again later.
function variants.flood()
  local file, room = assert(io.open("trace.jsonl", "wb")), true
  local disk = { flush = function() return file:flush() end, close = function() file:close() end }
  function disk.write(_, text) return room and file:write(text) or nil end
  io.open = function() return disk end -- luacheck: ignore 122
  play(function(level)
    room = false
    for i = 1, 1000 do bus:emit(i) end
    room = true
    subscribe(level)
  end, unsubscribe)
end

variants[arg[1]]()
rawset(_G, "probe_kept_until_exit", probe)
