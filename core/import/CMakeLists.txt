waydown_library(import PUBLIC waydown_level
                PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd PkgConfig::stb)
