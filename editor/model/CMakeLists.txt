waydown_library(model PUBLIC waydown_teaching waydown_trace waydown_import waydown_art
                PRIVATE nlohmann_json::nlohmann_json)
