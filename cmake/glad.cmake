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
