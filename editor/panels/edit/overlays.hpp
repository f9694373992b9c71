#pragma once

#include "editor/panels/edit/edit_context.hpp"

// What the editor draws over the map. None of it costs more on a larger level.
namespace waydown::ui {

/// Room names, announcers' text, patrol routes, locks and lessons, and the marks of problems.
void draw_annotations(EditContext& context, ImDrawList& list);
/// Outlines and handles.
void draw_selection(EditContext& context, ImDrawList& list);
/// What a press would do here.
void draw_hover(EditContext& context, ImDrawList& list, const editor::Pointer& pointer);
/// The gesture in progress.
void draw_gesture(EditContext& context, ImDrawList& list, const editor::Pointer& pointer);

/// Right after a wire is made, offers what else it could do.
void draw_wire_choices(EditContext& context);

/// How near to a handle the mouse must be, in tiles.
float handle_reach(const Camera& camera);
/// Text on a dark plate whose bottom left corner is `at`. Gives its height.
float draw_plate(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 ink, float wrap = 0);

}  // namespace waydown::ui
