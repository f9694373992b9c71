waydown_library(bus)
add_library(waydown::bus ALIAS waydown_bus)
target_include_directories(waydown_bus PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# A game may link it into a shared library.
set_target_properties(waydown_bus PROPERTIES POSITION_INDEPENDENT_CODE ON)
