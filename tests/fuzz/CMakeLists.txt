# A project of its own, since all of the core must be built with clang's fuzzing hooks. tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.22)
project(waydown_fuzz LANGUAGES C CXX)

add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(WAYDOWN_CORE ON)
set(WAYDOWN_EDITOR OFF)
add_subdirectory(../.. waydown EXCLUDE_FROM_ALL)

function(add_fuzzer reader library)
  add_executable(${reader}_fuzzer ${reader}_fuzzer.cpp mutator.cpp)
  target_include_directories(${reader}_fuzzer PRIVATE ../..)
  target_link_libraries(${reader}_fuzzer PRIVATE waydown_${library})
endfunction()

add_fuzzer(level play)
add_fuzzer(types play)
add_fuzzer(trace trace)
add_fuzzer(import import)
add_fuzzer(runs teaching)
