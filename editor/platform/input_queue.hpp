#pragma once

#include <imgui.h>

#include <deque>
#include <optional>
#include <string>

struct GLFWwindow;

namespace waydown::ui {

/// Holds the window's input and gives each frame no more than it can tell apart, so that a slow frame
/// loses no click or key. It also answers keys.hpp.
class InputQueue {
 public:
  /// Takes over the window's input callbacks and its user pointer.
  void attach(GLFWwindow* window);
  bool empty() const { return events_.empty(); }

  /// Hands the next events to ImGui, and gives the time at which the last of them arrived.
  std::optional<double> feed_frame();
  /// How often Pause has been pressed. Window tests press it to learn that their input has been handled.
  int syncs() const { return syncs_; }

 private:
  struct Event {
    enum class Kind { move, button, wheel, key, character };

    Kind kind = Kind::move;
    int code = 0;    // button, key or character
    int action = 0;  // GLFW's press, release or repeat
    int modifiers = 0;
    ImVec2 amount;
    double time = 0;
  };

  static void push(GLFWwindow* window, Event event);
  void feed(const Event& event);
  void feed_key(const Event& event);

  std::deque<Event> events_;
  int syncs_ = 0;
};

}  // namespace waydown::ui
