# The rest of the zip that `cpack` makes for Windows.
install(TARGETS waydown waydown_launcher DESTINATION .)
install(FILES README.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)

# The program is static, so it carries the licence of all that is in it, as Debian's packages state them.
install(FILES LICENSE DESTINATION licences RENAME waydown.txt)
foreach(package imgui glfw3 simdjson pugixml libzstd cpp-httplib)
  install(FILES ${WAYDOWN_LIBRARY_SOURCES}/${package}/debian/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
foreach(package libfmt-dev libexpected-dev nlohmann-json3-dev libcli11-dev rapidjson-dev libfast-float-dev libstb-dev
                python3-glad libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base
                fonts-inter fonts-dejavu-core fonts-fork-awesome fonts-droid-fallback)
  file(REAL_PATH /usr/share/doc/${package}/copyright copyright)
  install(FILES ${copyright} DESTINATION licences RENAME ${package}.txt)
endforeach()
# Those files point to these for the full texts.
foreach(licence Apache-2.0 GPL-3)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION licences RENAME ${licence}.txt)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_SYSTEM_NAME windows)
set(CPACK_STRIP_FILES ON)
include(CPack)
