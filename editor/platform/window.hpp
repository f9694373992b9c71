#pragma once

#include <imgui.h>

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/files.hpp"
#include "editor/platform/input_queue.hpp"

struct GLFWcursor;

namespace waydown::ui {

/// The program's one window, with its OpenGL and ImGui contexts.
class Window {
 public:
  /// `size` is cut to fit the screen; 0 picks one. With no display it fails with the kind "no-display".
  static Result<std::unique_ptr<Window>> open(ImVec2 size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Sleeps until there is reason to draw, for `patience` seconds at most. Returns whether there is.
  bool wait_for_frame(double patience);
  /// Returns the seconds since the last frame. Until end_frame(), a window that fills the display is current.
  double begin_frame(float scale);
  void end_frame();

  ImVec2 size() const;
  /// The desktop's own scale, where it leaves the scaling to the program.
  float content_scale() const;
  void set_title(const std::string& title);
  void set_icon(int width, int height, const void* rgba);
  bool take_close_request();
  std::vector<Path> take_dropped_files();

 private:
  explicit Window(GLFWwindow* handle);
  void show_cursor();

  GLFWwindow* handle_;
  InputQueue input_;
  std::array<GLFWcursor*, ImGuiMouseCursor_COUNT> cursors_{};
  ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
  std::string title_;
  double frame_time_ = 0;  // as ImGui knows it
  double drawn_at_ = 0;
  int frames_to_settle_ = 0;
  int settled_syncs_ = 0;
};

}  // namespace waydown::ui
