# Each NAME_command.cpp defines NAME_command(); main.cpp gets the list from commands.inc.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
list(TRANSFORM commands REPLACE "(.*)\\.cpp" "WAYDOWN_COMMAND(\\1)\n")
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

waydown_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(waydown ${sources})
waydown_configure(waydown)
target_include_directories(waydown PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(waydown PRIVATE WAYDOWN_VERSION="${PROJECT_VERSION}")
target_link_libraries(waydown PRIVATE waydown_panels CLI11::CLI11 nlohmann_json::nlohmann_json)

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/windows/program.cmake)
endif()
