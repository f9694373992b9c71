# The targets of ../dependencies.cmake for Windows, made from what tools/build-windows puts in
# WAYDOWN_LIBRARY_SOURCES: Debian's source packages, and in include/ links to the header-only libraries.
set(sources ${WAYDOWN_LIBRARY_SOURCES})
set(RAPIDJSON_INCLUDE_DIR ${sources}/include)
set(FAST_FLOAT_INCLUDE_DIR ${sources}/include)

find_package(Threads REQUIRED)
set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)

# waydown_borrow(TARGET HEADERS FOLDER... [SOURCES FILE...] [DEFINES NAME...] [LINKS LIBRARY...])
function(waydown_borrow target)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" "HEADERS;SOURCES;DEFINES;LINKS")
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${its_HEADERS})
  target_compile_definitions(${target} INTERFACE ${its_DEFINES})
  if(its_SOURCES)
    string(MAKE_C_IDENTIFIER "borrowed_${target}" built)
    add_library(${built} STATIC EXCLUDE_FROM_ALL ${its_SOURCES})
    set_target_properties(${built} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF CXX_STANDARD 20)
    target_include_directories(${built} PRIVATE ${its_HEADERS})
    target_compile_definitions(${built} PRIVATE ${its_DEFINES})
    target_compile_options(${built} PRIVATE -w)
    target_link_libraries(${built} INTERFACE ${its_LINKS})
    target_link_libraries(${target} INTERFACE ${built})
  endif()
  target_link_libraries(${target} INTERFACE ${its_LINKS})
endfunction()

waydown_borrow(fmt::fmt HEADERS ${sources}/include DEFINES FMT_HEADER_ONLY)
foreach(target tl::expected nlohmann_json::nlohmann_json CLI11::CLI11)
  waydown_borrow(${target} HEADERS ${sources}/include)
endforeach()
waydown_borrow(httplib::httplib HEADERS ${sources}/cpp-httplib DEFINES CPPHTTPLIB_ZLIB_SUPPORT LINKS ZLIB::ZLIB ws2_32)
waydown_borrow(pugixml::pugixml HEADERS ${sources}/pugixml/src SOURCES ${sources}/pugixml/src/pugixml.cpp)
waydown_borrow(simdjson::simdjson HEADERS ${sources}/simdjson/include ${sources}/simdjson/src
               SOURCES ${sources}/simdjson/src/simdjson.cpp)

file(GLOB zstd ${sources}/libzstd/lib/common/*.c ${sources}/libzstd/lib/decompress/*.c)
waydown_borrow(PkgConfig::zstd HEADERS ${sources}/libzstd/lib SOURCES ${zstd} DEFINES ZSTD_DISABLE_ASM)

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
")
waydown_borrow(PkgConfig::stb HEADERS ${sources}/include/stb SOURCES ${PROJECT_BINARY_DIR}/stb.c)

set(imgui imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
          misc/cpp/imgui_stdlib.cpp)
list(TRANSFORM imgui PREPEND ${sources}/imgui/)
waydown_borrow(imgui::imgui HEADERS ${sources}/imgui ${sources}/imgui/misc/cpp SOURCES ${imgui} LINKS imm32)

foreach(extra DOCS EXAMPLES TESTS)
  set(GLFW_BUILD_${extra} OFF CACHE BOOL "")
endforeach()
set(GLFW_INSTALL OFF CACHE BOOL "")
add_subdirectory(${sources}/glfw3 glfw EXCLUDE_FROM_ALL)
set_target_properties(glfw PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

if(WAYDOWN_TESTS)
  set(gtest /usr/src/googletest/googletest)
  set(gmock /usr/src/googletest/googlemock)
  waydown_borrow(GTest::gmock HEADERS ${gtest}/include ${gmock}/include ${gtest} ${gmock}
                 SOURCES ${gtest}/src/gtest-all.cc ${gmock}/src/gmock-all.cc)
  waydown_borrow(GTest::gmock_main HEADERS ${gtest}/include ${gmock}/include
                 SOURCES ${gmock}/src/gmock_main.cc LINKS GTest::gmock)
endif()
