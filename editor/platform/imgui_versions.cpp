#include "editor/platform/imgui_versions.hpp"

#include <GLFW/glfw3.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#include <array>
#include <cstdint>
#include <utility>

namespace waydown::ui::versions {
namespace {

Clipboard system_clipboard;

// The keys that ImGui's own widgets read.
constexpr auto widget_keys = std::to_array<std::pair<int, decltype(ImGuiKey_Tab)>>({
    {GLFW_KEY_TAB, ImGuiKey_Tab},
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_UP, ImGuiKey_UpArrow},
    {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
    {GLFW_KEY_PAGE_UP, ImGuiKey_PageUp},
    {GLFW_KEY_PAGE_DOWN, ImGuiKey_PageDown},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_INSERT, ImGuiKey_Insert},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_SPACE, ImGuiKey_Space},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z},
});

}  // namespace

void set_up_input(Clipboard clipboard) {
  system_clipboard = clipboard;
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return system_clipboard.get(); };
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    system_clipboard.set(text);
  };
#else
  io.GetClipboardTextFn = [](void*) { return system_clipboard.get(); };
  io.SetClipboardTextFn = [](void*, const char* text) { system_clipboard.set(text); };
#endif
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // InputQueue does it, for every version
#else
  for (const auto& [glfw_key, imgui_key] : widget_keys) io.KeyMap[imgui_key] = glfw_key;
#endif
}

#if IMGUI_VERSION_NUM >= 18700

#if IMGUI_VERSION_NUM >= 18900
constexpr std::array modifier_keys = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
#else
constexpr std::array modifier_keys = {ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt,
                                      ImGuiKey_ModSuper};
#endif

void feed_key(int key, bool down) {
  for (const auto& [glfw_key, imgui_key] : widget_keys) {
    if (glfw_key == key) ImGui::GetIO().AddKeyEvent(imgui_key, down);
  }
}

void feed_modifiers(int modifiers) {
  constexpr std::array bits = {GLFW_MOD_CONTROL, GLFW_MOD_SHIFT, GLFW_MOD_ALT, GLFW_MOD_SUPER};
  for (std::size_t i = 0; i < bits.size(); ++i) {
    ImGui::GetIO().AddKeyEvent(modifier_keys[i], (modifiers & bits[i]) != 0);
  }
}

void feed_mouse_position(ImVec2 at) { ImGui::GetIO().AddMousePosEvent(at.x, at.y); }
void feed_mouse_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
void feed_wheel(ImVec2 steps) { ImGui::GetIO().AddMouseWheelEvent(steps.x, steps.y); }

#else

void feed_key(int key, bool down) { ImGui::GetIO().KeysDown[key] = down; }

void feed_modifiers(int modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = (modifiers & GLFW_MOD_CONTROL) != 0;
  io.KeyShift = (modifiers & GLFW_MOD_SHIFT) != 0;
  io.KeyAlt = (modifiers & GLFW_MOD_ALT) != 0;
  io.KeySuper = (modifiers & GLFW_MOD_SUPER) != 0;
}

void feed_mouse_position(ImVec2 at) { ImGui::GetIO().MousePos = at; }
void feed_mouse_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }

void feed_wheel(ImVec2 steps) {
  ImGui::GetIO().MouseWheelH += steps.x;
  ImGui::GetIO().MouseWheel += steps.y;
}

#endif

ImTextureID texture_id(unsigned gl_name) {
  // A pointer before 1.91.4 and an integer since; only this cast makes both.
  return (ImTextureID) static_cast<std::uintptr_t>(gl_name);  // NOLINT(performance-no-int-to-ptr)
}

#if IMGUI_VERSION_NUM >= 19200

bool fonts_are_dynamic() { return true; }
void exclude_glyphs(ImFontConfig& config, const ImWchar* ranges) { config.GlyphExcludeRanges = ranges; }
void push_font(ImFont* font, float size) { ImGui::PushFont(font, size); }

void finish_fonts(bool has_renderer) {
  if (!has_renderer) ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
}

#else

bool fonts_are_dynamic() { return false; }
void exclude_glyphs(ImFontConfig&, const ImWchar*) {}
void push_font(ImFont* font, float) { ImGui::PushFont(font); }

void finish_fonts(bool has_renderer) {
  ImGui::GetIO().Fonts->Build();
  if (!has_renderer) return;
  ImGui_ImplOpenGL3_NewFrame();  // its first call makes a texture of its own
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

#endif

void begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

void start_renderer() { ImGui_ImplOpenGL3_Init("#version 330 core"); }
void begin_renderer_frame() { ImGui_ImplOpenGL3_NewFrame(); }
void render(ImDrawData* data) { ImGui_ImplOpenGL3_RenderDrawData(data); }
void stop_renderer() { ImGui_ImplOpenGL3_Shutdown(); }

}  // namespace waydown::ui::versions
