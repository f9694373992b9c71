waydown_library(import PUBLIC waydown_level PRIVATE pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd)
