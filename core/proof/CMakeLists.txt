waydown_library(proof PUBLIC waydown_play)
