function love.conf(settings)
  for _, module in ipairs({ "audio", "graphics", "joystick", "sound", "video", "window" }) do
    settings.modules[module] = false
  end
end
