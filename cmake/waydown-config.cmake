# find_package(waydown) gives waydown::bus, which needs no other library.
# find_package(waydown COMPONENTS testing) adds waydown::testing, which reads traces and so needs a few.
include(${CMAKE_CURRENT_LIST_DIR}/waydown-bus-targets.cmake)
set(waydown_bus_FOUND TRUE)

if("testing" IN_LIST waydown_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/waydown-testing-targets.cmake)
  set(waydown_testing_FOUND TRUE)
  foreach(_waydown_library Threads fmt tl-expected simdjson)
    find_package(${_waydown_library} QUIET)
    if(NOT ${_waydown_library}_FOUND)
      set(waydown_testing_FOUND FALSE)
      string(APPEND _waydown_testing_lack " It needs the library ${_waydown_library}.")
    endif()
  endforeach()
  if(waydown_testing_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/waydown-testing-targets.cmake)
  endif()
endif()

foreach(_waydown_component IN LISTS waydown_FIND_COMPONENTS)
  if(waydown_FIND_REQUIRED_${_waydown_component} AND NOT waydown_${_waydown_component}_FOUND)
    set(waydown_FOUND FALSE)
    set(waydown_NOT_FOUND_MESSAGE
        "The component '${_waydown_component}' is not available.${_waydown_${_waydown_component}_lack}")
  endif()
endforeach()
unset(_waydown_testing_lack)
