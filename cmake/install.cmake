# What `cmake --install` copies, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/waydown)

# Installs core/<part> with its headers as waydown::<part>. The other arguments are libraries that it needs.
function(waydown_install_library part)
  set_target_properties(waydown_${part} PROPERTIES EXPORT_NAME ${part})
  foreach(internal IN LISTS ARGN)
    set_target_properties(${internal} PROPERTIES EXPORT_NAME internal_${internal})
  endforeach()
  install(TARGETS waydown_${part} ${ARGN} EXPORT waydown-${part}-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT waydown-${part}-targets NAMESPACE waydown:: DESTINATION ${package_folder})
  install(DIRECTORY core/${part}/include/ TYPE INCLUDE)
endfunction()

waydown_install_library(bus)
# The Windows build has its own copies of the libraries that waydown::testing needs, and does not install them.
if(TARGET waydown_testing AND NOT WAYDOWN_LIBRARY_SOURCES)
  waydown_install_library(testing waydown_trace waydown_base)
endif()
# The installed headers are a promise, so any later release will do.
write_basic_package_version_file(waydown-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/waydown-config.cmake ${PROJECT_BINARY_DIR}/waydown-config-version.cmake
        DESTINATION ${package_folder})

if(WAYDOWN_LIBRARY_SOURCES)
  include(cmake/windows/zip.cmake)
  return()
endif()

install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT WAYDOWN_EDITOR)
  return()
endif()

# ./run builds only the program, and that must be enough to install from.
if(TARGET waydown_testing)
  add_dependencies(waydown waydown_testing)
endif()
install(TARGETS waydown)
install(FILES cmake/waydown.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/icon.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps RENAME waydown.png)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC PATTERN "build*" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Waydown project" CACHE STRING "The Maintainer field of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION
    "Builds dungeon levels, plays them, and proves that no player can get stuck.
Finds event subscriptions that outlive their level in any game's trace.
Includes the C++ event bus as the CMake package waydown.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is opened while the program runs, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, fonts-inter, fonts-dejavu-core, fonts-fork-awesome, fonts-droid-fallback, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgtest-dev, libfmt-dev, libexpected-dev, libsimdjson-dev")
include(CPack)
