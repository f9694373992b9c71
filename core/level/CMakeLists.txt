waydown_library(level PUBLIC waydown_base PRIVATE nlohmann_json::nlohmann_json)
# nlohmann's header is slow to compile, and its neighbours in a unity file change far more often.
set_source_files_properties(json/parse.cpp schema.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
