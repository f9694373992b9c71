waydown_library(level PUBLIC waydown_base)
