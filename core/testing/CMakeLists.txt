waydown_library(testing PUBLIC waydown_bus PRIVATE waydown_trace)
add_library(waydown::testing ALIAS waydown_testing)
target_include_directories(waydown_testing PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
