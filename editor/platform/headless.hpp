#pragma once

#include <imgui.h>

namespace waydown::ui {

/// ImGui with the editor's fonts and no window, for measuring the CPU side of a frame.
class HeadlessUi {
 public:
  explicit HeadlessUi(ImVec2 size);
  ~HeadlessUi();
  HeadlessUi(const HeadlessUi&) = delete;
  HeadlessUi& operator=(const HeadlessUi&) = delete;

  /// These take effect in the next frame.
  void move_mouse(ImVec2 at);
  void set_button(ImGuiMouseButton button, bool down);
  void turn_wheel(float steps);

  /// Between the two, an unpadded window that fills the display is current.
  void begin_frame();
  void end_frame();
};

}  // namespace waydown::ui
