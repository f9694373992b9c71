#include "editor/platform/headless.hpp"

#include "editor/platform/context.hpp"
#include "editor/platform/fonts.hpp"
#include "editor/platform/imgui_versions.hpp"

namespace waydown::ui {

HeadlessUi::HeadlessUi(ImVec2 size) {
  create_context();
  versions::set_up_input({.get = [] { return ""; }, .set = [](const char*) {}});
  ImGui::GetIO().DisplaySize = size;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

HeadlessUi::~HeadlessUi() { destroy_context(); }

void HeadlessUi::move_mouse(ImVec2 at) { versions::feed_mouse_position(at); }
void HeadlessUi::set_button(ImGuiMouseButton button, bool down) { versions::feed_mouse_button(button, down); }
void HeadlessUi::turn_wheel(float steps) { versions::feed_wheel({0, steps}); }

void HeadlessUi::begin_frame() {
  if (update_fonts(1)) versions::finish_fonts(false);
  begin_root_frame();
}

void HeadlessUi::end_frame() { end_root_frame(); }

}  // namespace waydown::ui
