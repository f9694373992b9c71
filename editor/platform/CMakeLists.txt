waydown_library(platform PUBLIC waydown_model imgui::imgui PRIVATE glfw PkgConfig::httplib)
