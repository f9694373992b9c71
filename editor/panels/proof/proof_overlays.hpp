#pragma once

#include <imgui.h>

#include <span>

#include "core/proof/proof.hpp"
#include "editor/panels/map/camera.hpp"

// Each overlay has a shape of its own as well as a colour.
namespace waydown::ui {

/// A line with arrowheads.
void draw_shortest_path(ImDrawList& list, const Camera& camera, std::span<const Tile> path);
/// Hatching. The runs are sorted by row.
void draw_unreached(ImDrawList& list, const Camera& camera, std::span<const Rect> runs);
/// A barred arrow on the edge that the step crosses; a ring for a wait.
void draw_no_return(ImDrawList& list, const Camera& camera, std::span<const proof::Step> steps);

}  // namespace waydown::ui
