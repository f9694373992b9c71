waydown_library(base PUBLIC fmt::fmt tl::expected Threads::Threads)
target_include_directories(waydown_base SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${FAST_FLOAT_INCLUDE_DIR})

file(GLOB_RECURSE builtin CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/assets/*.png ${PROJECT_SOURCE_DIR}/assets/*.txt ${PROJECT_SOURCE_DIR}/assets/*.json
     ${PROJECT_SOURCE_DIR}/levels/*.json
     ${PROJECT_SOURCE_DIR}/core/probes/waydown*)
list(TRANSFORM builtin PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE builtin_paths)
set(table ${PROJECT_BINARY_DIR}/builtin_files.cpp)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUT=${table} "-DFILES=${builtin}"
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${builtin_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding art, levels and probes"
  VERBATIM)
target_sources(waydown_base PRIVATE ${table})
set_source_files_properties(${table} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
