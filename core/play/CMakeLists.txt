waydown_library(play PUBLIC waydown_level waydown_bus)
