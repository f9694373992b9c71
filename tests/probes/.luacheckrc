std = "min" -- what Lua 5.4 and LÖVE's LuaJIT have in common
globals = { "love" }
max_line_length = 120
