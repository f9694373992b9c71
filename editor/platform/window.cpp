#include "editor/platform/window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "editor/platform/context.hpp"
#include "editor/platform/fonts.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/gl.hpp"
#include "editor/platform/imgui_versions.hpp"
#include "editor/platform/stand_ins.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

// ImGui lays a new window or popup out over two frames after the one that opens it.
constexpr int settling_frames = 3;
constexpr double never = std::numeric_limits<double>::infinity();

std::atomic<bool> frame_requested = true;
double frame_due = never;
std::mutex wake_mutex;
bool window_is_open = false;  // under wake_mutex
std::vector<Path> dropped_files;

tl::unexpected<Error> display_error(const std::string& what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  Error error{.kind = "no-display", .cause = reason == nullptr ? what : what + " (" + reason + ")"};
  glfwTerminate();
  return fail(std::move(error));
}

// Wayland gives a monitor's size in pixels, but measures windows in units that it scales by itself.
bool desktop_scales_windows() {
#if GLFW_VERSION_MAJOR > 3 || GLFW_VERSION_MINOR >= 4
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  // Before 3.4 the library is built for one or the other.
  const std::string_view built_for = glfwGetVersionString();
  return built_for.find("Wayland") != std::string_view::npos &&
         built_for.find("X11") == std::string_view::npos;
#endif
}

ImVec2 size_on_screen(ImVec2 wanted) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  int width = 1280;
  int height = 720;
  if (monitor != nullptr) glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  float scale = 1;
  if (monitor != nullptr && desktop_scales_windows()) glfwGetMonitorContentScale(monitor, &scale, nullptr);
  const ImVec2 screen(static_cast<float>(width) / scale, static_cast<float>(height) / scale);
  if (wanted.x < 640 || wanted.y < 400)
    wanted = {std::max(1280.F, screen.x * .8F), std::max(720.F, screen.y * .8F)};
  return {std::min(wanted.x, screen.x), std::min(wanted.y, screen.y)};
}

const char* clipboard_text() {
  static std::string text;
  const char* held = glfwGetClipboardString(nullptr);
  text = held == nullptr ? "" : held;
  if (ImGui::GetIO().WantTextInput) text = with_stand_ins(text);
  return text.c_str();
}

void set_clipboard_text(const char* text) {
  glfwSetClipboardString(nullptr, ImGui::GetIO().WantTextInput ? without_stand_ins(text).c_str() : text);
}

}  // namespace

void request_frame() {
  if (frame_requested.exchange(true)) return;
  const std::lock_guard lock(wake_mutex);
  if (window_is_open) glfwPostEmptyEvent();
}

void request_frame_in(double seconds) {
  if (window_is_open) frame_due = std::min(frame_due, glfwGetTime() + seconds);
}

Result<std::unique_ptr<Window>> Window::open(ImVec2 size) {
  if (glfwInit() == GLFW_FALSE) return display_error("the editor needs a display, and none was found");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "waydown");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "waydown");
#ifdef _WIN32
  // The window keeps its size to the eye when it is dragged to another monitor. GLFW would also scale the
  // first size, which is in pixels already, so that is set again before the window shows.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
#endif
  size = size_on_screen(size);
  GLFWwindow* handle =
      glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "Waydown", nullptr, nullptr);
  if (handle != nullptr) glfwMakeContextCurrent(handle);
  if (handle == nullptr || !gl::load()) return display_error("the editor needs a display with OpenGL 3.3");
#ifdef _WIN32
  glfwSetWindowSize(handle, static_cast<int>(size.x), static_cast<int>(size.y));
  glfwShowWindow(handle);
#endif
  return std::unique_ptr<Window>(new Window(handle));
}

Window::Window(GLFWwindow* handle) : handle_(handle), frames_to_settle_(settling_frames) {
  glfwSetWindowSizeLimits(handle, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(1);
  create_context();
  versions::set_up_input({clipboard_text, set_clipboard_text});
  versions::start_renderer();
  input_.attach(handle);
  glfwSetWindowRefreshCallback(handle, [](GLFWwindow*) { request_frame(); });
  glfwSetWindowSizeCallback(handle, [](GLFWwindow*, int, int) { request_frame(); });
  glfwSetWindowContentScaleCallback(handle, [](GLFWwindow*, float, float) { request_frame(); });
  glfwSetWindowCloseCallback(handle, [](GLFWwindow*) { request_frame(); });
  glfwSetDropCallback(handle, [](GLFWwindow*, int count, const char** paths) {
    for (int i = 0; i < count; ++i) dropped_files.push_back(to_path(paths[i]));
    request_frame();
  });
  cursors_[ImGuiMouseCursor_TextInput] = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
  cursors_[ImGuiMouseCursor_ResizeNS] = glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR);
  cursors_[ImGuiMouseCursor_ResizeEW] = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
  cursors_[ImGuiMouseCursor_Hand] = glfwCreateStandardCursor(GLFW_HAND_CURSOR);
  for (const auto cursor :
       {ImGuiMouseCursor_ResizeAll, ImGuiMouseCursor_ResizeNESW, ImGuiMouseCursor_ResizeNWSE}) {
    cursors_[cursor] = glfwCreateStandardCursor(GLFW_CROSSHAIR_CURSOR);
  }
  const std::lock_guard lock(wake_mutex);
  window_is_open = true;
}

Window::~Window() {
  const std::lock_guard lock(wake_mutex);
  window_is_open = false;
  versions::stop_renderer();
  destroy_context();
  gl::unload();
  glfwTerminate();
}

bool Window::wait_for_frame(double patience) {
  // Not every driver waits for the screen's refresh, and an animation should not take a whole core.
  const double shortest_frame = mapping() ? 1.0 / 20 : 1.0 / 70;
  const double give_up = glfwGetTime() + patience;
  glfwPollEvents();
  while (input_.empty() && frames_to_settle_ == 0) {
    const double due = std::max(frame_requested ? 0 : frame_due, drawn_at_ + shortest_frame);
    const double now = glfwGetTime();
    if (now >= due) break;
    if (now >= give_up) return false;
    glfwWaitEventsTimeout(std::min(due, give_up) - now);
  }
  return true;
}

double Window::begin_frame(float scale) {
  frame_requested = false;
  frame_due = never;
  const double now = glfwGetTime();
  const std::optional<double> input_time = input_.feed_frame();
  frames_to_settle_ = input_time ? settling_frames - 1 : std::max(0, frames_to_settle_ - 1);

  // Input that waited in the queue keeps its own time, so that slow frames do not break a double click.
  ImGuiIO& io = ImGui::GetIO();
  const double step = std::max(1e-4, input_time.value_or(now) - frame_time_);
  io.DeltaTime = static_cast<float>(step);
  frame_time_ += step;

  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(handle_, &width, &height);
  io.DisplaySize = size();
  io.DisplayFramebufferScale = {static_cast<float>(width) / io.DisplaySize.x,
                                static_cast<float>(height) / io.DisplaySize.y};
  if (update_fonts(scale)) versions::finish_fonts(true);
  versions::begin_renderer_frame();
  gl::clear(width, height);
  begin_root_frame();
  gl::use_filters_of_textures();
  return now - std::exchange(drawn_at_, now);
}

void Window::end_frame() {
  end_root_frame();
  show_cursor();
  // A frame that is about to be replaced need not be shown, which lets a slow renderer catch up.
  if (input_.empty() || ImGui::GetFrameCount() % 4 == 0) {
    versions::render(ImGui::GetDrawData());
    glfwSwapBuffers(handle_);
  }
  gl::free_retired_textures();
  if (frames_to_settle_ == 0) settled_syncs_ = input_.syncs();
  finish_ui_map(settled_syncs_);
}

void Window::show_cursor() {
  const ImGuiMouseCursor wanted = std::max<ImGuiMouseCursor>(ImGui::GetMouseCursor(), ImGuiMouseCursor_Arrow);
  if (std::exchange(cursor_, wanted) != wanted) glfwSetCursor(handle_, cursors_[wanted]);
}

ImVec2 Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(handle_, &width, &height);
  return {static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
}

float Window::content_scale() const {
  float scale = 1;
  if (!desktop_scales_windows()) glfwGetWindowContentScale(handle_, &scale, nullptr);
  return scale;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_icon(int width, int height, const void* rgba) {
  const GLFWimage image{width, height, static_cast<unsigned char*>(const_cast<void*>(rgba))};
  glfwSetWindowIcon(handle_, 1, &image);
}

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return requested;
}

std::vector<Path> Window::take_dropped_files() { return std::exchange(dropped_files, {}); }

}  // namespace waydown::ui
