#include "editor/platform/context.hpp"

#include "editor/platform/fonts.hpp"
#include "editor/platform/imgui_versions.hpp"

namespace waydown::ui {

void create_context() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // blinking would keep an idle editor drawing
}

void destroy_context() {
  ImGui::DestroyContext();
  forget_fonts();
}

void begin_root_frame() {
  ImGui::NewFrame();
  versions::push_font(imgui_font(Font::body), font_size(Font::body));
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  // The panels cover it, and a software renderer pays for every layer.
  ImGui::Begin("root", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(3);
}

void end_root_frame() {
  ImGui::End();
  ImGui::PopFont();
  ImGui::Render();
}

}  // namespace waydown::ui
