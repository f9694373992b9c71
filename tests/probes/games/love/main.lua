-- Runs the Lua script that the command line names from LÖVE's own loop, with no window.
function love.update()
  local script = arg[2]
  arg = { arg[3] } -- luacheck: ignore 121
  dofile(script)
  love.event.quit()
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
