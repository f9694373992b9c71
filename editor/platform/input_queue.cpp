#include "editor/platform/input_queue.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <set>
#include <utility>

#include "editor/platform/imgui_versions.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/stand_ins.hpp"

namespace waydown::ui {
namespace {

std::vector<KeyStroke> frame_strokes;
std::set<std::string, std::less<>> held_keys;

std::string key_name(int key) {
  static constexpr auto names = std::to_array<std::pair<int, const char*>>({
      {GLFW_KEY_UP, "Up"},
      {GLFW_KEY_DOWN, "Down"},
      {GLFW_KEY_LEFT, "Left"},
      {GLFW_KEY_RIGHT, "Right"},
      {GLFW_KEY_SPACE, "Space"},
      {GLFW_KEY_ENTER, "Enter"},
      {GLFW_KEY_ESCAPE, "Escape"},
      {GLFW_KEY_TAB, "Tab"},
      {GLFW_KEY_BACKSPACE, "Backspace"},
      {GLFW_KEY_DELETE, "Delete"},
      {GLFW_KEY_HOME, "Home"},
      {GLFW_KEY_END, "End"},
      {GLFW_KEY_PAGE_UP, "PageUp"},
      {GLFW_KEY_PAGE_DOWN, "PageDown"},
  });
  for (const auto& [code, name] : names) {
    if (code == key) return name;
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
  // GLFW numbers the printable keys in ASCII.
  return key > ' ' && key <= '~' ? std::string(1, static_cast<char>(key)) : "";
}

// GLFW's keys are places on a US keyboard, but Ctrl+Z belongs where the user's Z is.
// A layout with no Latin letters keeps the US places.
int key_in_layout(int key) {
  if (key == GLFW_KEY_KP_ENTER) return GLFW_KEY_ENTER;
  if (key == GLFW_KEY_KP_ADD) return GLFW_KEY_EQUAL;
  if (key == GLFW_KEY_KP_SUBTRACT) return GLFW_KEY_MINUS;
  if (key <= GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT || (key >= GLFW_KEY_0 && key <= GLFW_KEY_9))
    return key;
  const char* name = glfwGetKeyName(key, 0);
  if (name == nullptr || name[0] <= ' ' || name[0] > '~') return key;
  if (name[0] == '+') return GLFW_KEY_EQUAL;
  return name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : name[0];
}

int modifier_of(int key) {
  switch (key) {
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_ALT: return GLFW_MOD_ALT;
    case GLFW_KEY_LEFT_SUPER:
    case GLFW_KEY_RIGHT_SUPER: return GLFW_MOD_SUPER;
    default: return 0;
  }
}

ImVec2 to_vec(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

const std::vector<KeyStroke>& key_strokes() { return frame_strokes; }

bool key_pressed(std::string_view shortcut) {
  return std::any_of(frame_strokes.begin(), frame_strokes.end(),
                     [&](const KeyStroke& stroke) { return stroke.shortcut == shortcut; });
}

bool key_down(std::string_view key) { return held_keys.contains(key); }

void InputQueue::push(GLFWwindow* window, Event event) {
  auto& events = static_cast<InputQueue*>(glfwGetWindowUserPointer(window))->events_;
  // A held key must not pile up behind slow frames, or it would go on acting after its release.
  if (event.kind == Event::Kind::key && event.action == GLFW_REPEAT && events.size() > 4) return;
  event.time = glfwGetTime();
  events.push_back(event);
}

void InputQueue::attach(GLFWwindow* window) {
  using Kind = Event::Kind;
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
    push(w, {.kind = Kind::move, .amount = to_vec(x, y)});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    const bool dragging = glfwGetMouseButton(w, 0) + glfwGetMouseButton(w, 1) + glfwGetMouseButton(w, 2) > 0;
    if (entered == 0 && !dragging) push(w, {.kind = Kind::move, .amount = {-FLT_MAX, -FLT_MAX}});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
    if (button < ImGuiMouseButton_COUNT) push(w, {Kind::button, button, action, modifiers});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
    push(w, {.kind = Kind::wheel, .amount = to_vec(x, y)});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int, int action, int modifiers) {
    if (key == GLFW_KEY_UNKNOWN) return;
    // X11 reports the modifiers as they were before the event.
    modifiers = action == GLFW_RELEASE ? modifiers & ~modifier_of(key) : modifiers | modifier_of(key);
    push(w, {Kind::key, key_in_layout(key), action, modifiers});
  });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned character) {
    push(w, {Kind::character, static_cast<int>(character)});
  });
}

std::optional<double> InputQueue::feed_frame() {
  using Kind = Event::Kind;
  frame_strokes.clear();
  std::optional<double> time;
  bool moved = false;
  bool pressed = false;
  const bool typing = ImGui::GetIO().WantTextInput;
  for (; !events_.empty(); events_.pop_front()) {
    const Event& event = events_.front();
    const bool is_key = event.kind == Kind::key;
    const bool is_letter = is_key && event.code < GLFW_KEY_ESCAPE && (event.modifiers & ~GLFW_MOD_SHIFT) == 0;
    // A key that only types text, or lets go, changes nothing that a later event could hide.
    const bool passes = event.kind == Kind::character ||
                        (is_key && (event.action == GLFW_RELEASE || modifier_of(event.code) != 0)) ||
                        (is_letter && typing);
    if (pressed && event.kind != Kind::character) break;
    if (event.kind == Kind::move) {
      moved = true;
    } else if (!passes) {
      // A widget must see the mouse arrive, or the previous press end, in an earlier frame.
      if (moved || (time && event.kind != Kind::wheel)) break;
      pressed = event.kind != Kind::wheel;
    }
    feed(event);
    time = event.time;
  }
  return time;
}

void InputQueue::feed(const Event& event) {
  switch (event.kind) {
    case Event::Kind::move: versions::feed_mouse_position(event.amount); break;
    case Event::Kind::wheel: versions::feed_wheel(event.amount); break;
    case Event::Kind::key: feed_key(event); break;
    case Event::Kind::character:
      ImGui::GetIO().AddInputCharacter(stand_in_for(static_cast<char32_t>(event.code)));
      break;
    case Event::Kind::button:
      versions::feed_modifiers(event.modifiers);
      versions::feed_mouse_button(event.code, event.action == GLFW_PRESS);
      break;
  }
}

void InputQueue::feed_key(const Event& event) {
  const bool down = event.action != GLFW_RELEASE;
  versions::feed_modifiers(event.modifiers);
  versions::feed_key(event.code, down);
  if (event.code == GLFW_KEY_PAUSE && event.action == GLFW_PRESS) ++syncs_;
  const std::string name = key_name(event.code);
  if (name.empty()) return;
  if (!down) {
    held_keys.erase(name);
    return;
  }
  held_keys.insert(name);
  std::string shortcut;
  if ((event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0) shortcut += "Ctrl+";
  if ((event.modifiers & GLFW_MOD_ALT) != 0) shortcut += "Alt+";
  if ((event.modifiers & GLFW_MOD_SHIFT) != 0) shortcut += "Shift+";
  frame_strokes.push_back({shortcut + name, event.action == GLFW_REPEAT});
}

}  // namespace waydown::ui
