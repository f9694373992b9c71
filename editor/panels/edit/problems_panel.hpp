#pragma once

#include <functional>
#include <span>

#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// One line: the panel's title and its counts.
void draw_problems_heading(EditContext& context, std::span<const Problem> findings, bool proving);
/// Fills the current ImGui window with validation's problems and the proof's `findings`.
/// `watch` plays a finding's moves. Gives the height of all the rows.
float draw_problems(EditContext& context, std::span<const Problem> findings,
                    const std::function<void(const Problem&)>& watch);

}  // namespace waydown::ui
