# The language level, warnings and include root of every target of ours.
function(waydown_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave out the fields whose default is right.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                             $<$<BOOL:${WAYDOWN_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    # GCC takes the sources of a unity file for headers, where an anonymous namespace would be a mistake.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these falsely inside std::string, std::vector and std::optional when it optimises.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds
                                             -Wno-stringop-overflow -Wno-stringop-overread)
  endif()
endfunction()

# Sets `out` to the .cpp files in and below `folder`. Those with _posix or _windows in their name are for that
# system alone.
function(waydown_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix[^/]*$")
    # The macros of windows.h, such as `far`, must not reach the rest of a unity file.
    set(with_windows_h ${sources})
    list(FILTER with_windows_h INCLUDE REGEX "_windows[^/]*$")
    set_source_files_properties(${with_windows_h} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(FILTER sources EXCLUDE REGEX "_windows[^/]*$")
  endif()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Makes the current folder the library waydown_<name>. The other arguments go to target_link_libraries.
function(waydown_library name)
  waydown_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  add_library(waydown_${name} STATIC ${sources})
  waydown_configure(waydown_${name})
  target_link_libraries(waydown_${name} ${ARGN})
endfunction()
