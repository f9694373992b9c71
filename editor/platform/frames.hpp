#pragma once

// An idle editor draws nothing, so whatever changes without input asks for a frame.
namespace waydown::ui {

/// Asks for a frame soon. Safe from any thread, and with no window.
void request_frame();
/// Asks for a frame within this time. Main thread only; it holds for the next frame alone.
void request_frame_in(double seconds);

}  // namespace waydown::ui
