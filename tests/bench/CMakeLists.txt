# Each NAME_bench.cpp is the program NAME_bench, linked with the targets on its line "// Links: ...".
find_package(PkgConfig REQUIRED)

# The bus's peers. A row whose peer is missing says so.
add_library(bus_peers INTERFACE)
# Where the linker puts a loop this short sways its time, so the code of every side is aligned alike.
target_compile_options(bus_peers INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-functions=64 -falign-loops=32>)
find_path(ENTT_INCLUDE_DIR entt/signal/dispatcher.hpp HINTS ${PROJECT_BINARY_DIR}/entt/include)
if(ENTT_INCLUDE_DIR)
  target_include_directories(bus_peers SYSTEM INTERFACE ${ENTT_INCLUDE_DIR})
endif()
pkg_check_modules(sigc IMPORTED_TARGET sigc++-3.0)
if(sigc_FOUND)
  target_link_libraries(bus_peers INTERFACE PkgConfig::sigc)
endif()

add_library(waydown_bench_support STATIC EXCLUDE_FROM_ALL measure.cpp)
waydown_configure(waydown_bench_support)

file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS benchmarks)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} links REGEX "^// Links: " LIMIT_COUNT 1)
  string(REPLACE "// Links: " "" links "${links}")
  separate_arguments(links)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  waydown_configure(${name})
  target_link_libraries(${name} PRIVATE waydown_bench_support ${links})
endforeach()
