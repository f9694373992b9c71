#pragma once

#include <imgui.h>

#include <string_view>

#include "editor/model/play/stage.hpp"
#include "editor/panels/map/camera.hpp"

namespace waydown::ui {

/// Each delivery as a spark that runs along its wire and bursts on the object that hears it.
void draw_pulses(ImDrawList& list, art::Painter& painter, const Camera& camera, const editor::Stage& stage);

/// A small plate of text standing on `foot`, moved as needed to stay on the map.
void draw_map_label(ImDrawList& list, const Camera& camera, ImVec2 foot, std::string_view label, ImU32 ink);

}  // namespace waydown::ui
