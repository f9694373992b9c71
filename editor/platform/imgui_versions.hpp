#pragma once

#include <imgui.h>

// All that differs between Dear ImGui 1.86 and 1.92.
namespace waydown::ui::versions {

struct Clipboard {
  const char* (*get)() = nullptr;
  void (*set)(const char*) = nullptr;
};
void set_up_input(Clipboard clipboard);

// Input for the next frame. Keys and modifiers are GLFW's.
void feed_key(int key, bool down);
void feed_modifiers(int modifiers);
void feed_mouse_position(ImVec2 at);
void feed_mouse_button(int button, bool down);
void feed_wheel(ImVec2 steps);

ImTextureID texture_id(unsigned gl_name);

/// Whether glyphs are made on demand at any size, as they are from 1.92. Before, the atlas is built ahead.
bool fonts_are_dynamic();
/// Keeps a font from supplying the given glyphs. Only dynamic fonts need to be told.
void exclude_glyphs(ImFontConfig& config, const ImWchar* ranges);
void push_font(ImFont* font, float size);
/// Readies a changed atlas for drawing, with or without a renderer.
void finish_fonts(bool has_renderer);

/// A child window that has the style's padding but no border.
void begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags);

void start_renderer();
void begin_renderer_frame();
void render(ImDrawData* data);
void stop_renderer();

}  // namespace waydown::ui::versions
