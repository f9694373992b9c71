waydown_library(art PUBLIC waydown_level PRIVATE PkgConfig::stb)
