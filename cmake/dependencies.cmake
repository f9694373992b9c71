find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
# Header-only, and named by folder so that the installed libraries do not ask their users for them.
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)

if(WAYDOWN_EDITOR)
  find_package(CLI11 REQUIRED)
  find_package(glfw3 REQUIRED)
  # Debian 12 describes cpp-httplib to pkg-config only, and conda-forge to CMake only.
  find_package(httplib CONFIG QUIET)
  if(NOT TARGET httplib::httplib)
    pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::httplib)
  endif()

  # --reproducible takes the OpenGL specification that glad ships, so the build needs no network.
  find_program(GLAD_PROGRAM glad REQUIRED)
  set(glad_folder ${PROJECT_BINARY_DIR}/glad)
  add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --api gl:core=3.3 --extensions= --reproducible --out-path ${glad_folder} c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
  add_library(waydown_glad STATIC ${glad_folder}/src/gl.c)
  set_target_properties(waydown_glad PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(waydown_glad SYSTEM PUBLIC ${glad_folder}/include)

  # Dear ImGui has no standard package: Debian describes it to pkg-config, and other builds are named by prefix.
  set(WAYDOWN_IMGUI_PREFIX "" CACHE PATH "A Dear ImGui with its OpenGL 3 back end, if pkg-config knows none")
  add_library(imgui::imgui INTERFACE IMPORTED)
  if(WAYDOWN_IMGUI_PREFIX)
    find_path(IMGUI_INCLUDE_DIR imgui.h PATHS ${WAYDOWN_IMGUI_PREFIX}/include PATH_SUFFIXES imgui
              NO_DEFAULT_PATH REQUIRED)
    find_library(IMGUI_LIBRARY imgui PATHS ${WAYDOWN_IMGUI_PREFIX}/lib NO_DEFAULT_PATH REQUIRED)
    target_include_directories(imgui::imgui INTERFACE ${IMGUI_INCLUDE_DIR})
    target_link_libraries(imgui::imgui INTERFACE ${IMGUI_LIBRARY})
  else()
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    target_link_libraries(imgui::imgui INTERFACE PkgConfig::imgui)
  endif()
endif()
