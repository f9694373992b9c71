# Makes the target waydown a Windows program: no console, and its icon, manifest and fonts compiled in.
set_target_properties(waydown PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(waydown PRIVATE -municode)

set(icon ${CMAKE_CURRENT_BINARY_DIR}/waydown.ico)
find_program(ICOTOOL_PROGRAM icotool REQUIRED)
add_custom_command(
  OUTPUT ${icon}
  COMMAND ${ICOTOOL_PROGRAM} --create --output=${icon} --raw=${PROJECT_SOURCE_DIR}/assets/icon.png
  DEPENDS ${PROJECT_SOURCE_DIR}/assets/icon.png
  VERBATIM)

set(manifest ${CMAKE_CURRENT_LIST_DIR}/waydown.manifest)
set(resources "1 ICON \"${icon}\"\n1 24 \"${manifest}\"\n")
# Each has the name by which editor/platform/fonts.cpp asks for it.
foreach(font opentype/inter/Inter-Regular.otf opentype/inter/Inter-SemiBold.otf truetype/dejavu/DejaVuSans.ttf
             truetype/dejavu/DejaVuSansMono.ttf truetype/droid/DroidSansFallbackFull.ttf
             truetype/fork-awesome/forkawesome-webfont.ttf)
  cmake_path(GET font FILENAME name)
  string(APPEND resources "${name} RCDATA \"/usr/share/fonts/${font}\"\n")
endforeach()
file(CONFIGURE OUTPUT waydown.rc CONTENT "${resources}")
target_sources(waydown PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/waydown.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/waydown.rc PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")

add_executable(waydown_launcher ${PROJECT_SOURCE_DIR}/editor/launcher/launcher_windows.cpp)
waydown_configure(waydown_launcher)
set_target_properties(waydown_launcher PROPERTIES OUTPUT_NAME waydown SUFFIX .com ARCHIVE_OUTPUT_NAME launcher)
add_dependencies(waydown waydown_launcher)
