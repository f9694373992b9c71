waydown_library(play PUBLIC waydown_level waydown_bus PRIVATE nlohmann_json::nlohmann_json)
