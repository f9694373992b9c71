waydown_library(base PUBLIC fmt::fmt tl::expected Threads::Threads)
if(WIN32)
  target_link_libraries(waydown_base PRIVATE ws2_32)
endif()
target_include_directories(waydown_base SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${FAST_FLOAT_INCLUDE_DIR})

file(GLOB_RECURSE builtin CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/assets/*.png ${PROJECT_SOURCE_DIR}/assets/*.txt ${PROJECT_SOURCE_DIR}/assets/*.json
     ${PROJECT_SOURCE_DIR}/levels/*.json ${PROJECT_SOURCE_DIR}/core/teaching/page/*
     ${PROJECT_SOURCE_DIR}/core/probes/csharp/*.cs)
list(TRANSFORM builtin PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE builtin_paths)
set(generated ${PROJECT_BINARY_DIR}/generated)

set(joined core/probes/waydown_probe.py core/probes/waydown_probe.lua)
list(TRANSFORM joined PREPEND ${generated}/ OUTPUT_VARIABLE joined_paths)
file(GLOB joined_modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/probes/*/waydown_probe/*.py
     ${PROJECT_SOURCE_DIR}/core/probes/*/waydown_probe/*.lua)
add_custom_command(
  OUTPUT ${joined_paths}
  COMMAND ${CMAKE_COMMAND} -DOUT=${generated}/core/probes -P ${PROJECT_SOURCE_DIR}/cmake/join_probes.cmake
  DEPENDS ${joined_modules} ${PROJECT_SOURCE_DIR}/cmake/join_probes.cmake
  COMMENT "Joining the Python and Lua probes"
  VERBATIM)

set(scripts waydown-phaser.js waydown-web.js waydown-watch.js waydown-node.cjs
    waydown-phaser.d.ts waydown-web.d.ts waydown-node.d.cts)
list(TRANSFORM scripts PREPEND core/probes/)
list(TRANSFORM scripts PREPEND ${generated}/ OUTPUT_VARIABLE script_paths)
file(GLOB script_modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/probes/js/*.js
     ${PROJECT_SOURCE_DIR}/core/probes/types/*.d.ts)
add_custom_command(
  OUTPUT ${script_paths}
  COMMAND ${CMAKE_COMMAND} -DOUT=${generated}/core/probes -P ${PROJECT_SOURCE_DIR}/cmake/bundle_probes.cmake
  DEPENDS ${script_modules} ${PROJECT_SOURCE_DIR}/cmake/bundle_probes.cmake
  COMMENT "Bundling the JavaScript probes"
  VERBATIM)

list(APPEND builtin ${joined} ${scripts})
list(APPEND builtin_paths ${joined_paths} ${script_paths})

set(table ${PROJECT_BINARY_DIR}/builtin_files.cpp)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUT=${table} "-DFILES=${builtin}"
          -DGENERATED=${generated} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${builtin_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding art, levels and probes"
  VERBATIM)
target_sources(waydown_base PRIVATE ${table})
set_source_files_properties(${table} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
