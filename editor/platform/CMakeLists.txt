waydown_library(platform PUBLIC waydown_model imgui::imgui PRIVATE glfw waydown_glad httplib::httplib)
target_compile_definitions(waydown_platform PRIVATE GLFW_INCLUDE_NONE)
