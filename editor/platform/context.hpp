#pragma once

// The ImGui context and frame, as the real window and the headless one both need them.
namespace waydown::ui {

void create_context();
void destroy_context();

/// Starts a frame in the body font, and in an unpadded window that fills the display.
void begin_root_frame();
void end_root_frame();

}  // namespace waydown::ui
