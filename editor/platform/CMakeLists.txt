waydown_library(platform PUBLIC waydown_model imgui::imgui PRIVATE glfw waydown_glad httplib::httplib
                nlohmann_json::nlohmann_json)
target_compile_definitions(waydown_platform PRIVATE GLFW_INCLUDE_NONE)
if(WIN32)
  # cpp-httplib includes windows.h.
  set_source_files_properties(trace_listener.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
