waydown_library(bus)
