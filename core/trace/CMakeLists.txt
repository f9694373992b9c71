waydown_library(trace PUBLIC waydown_base waydown_bus PRIVATE simdjson::simdjson)
