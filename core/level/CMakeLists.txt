waydown_library(level PUBLIC waydown_base PRIVATE nlohmann_json::nlohmann_json)
