#include "editor/panels/play/play_bars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/panels/widgets/drawing.hpp"

namespace waydown::ui {
namespace {

constexpr std::size_t most_keys_shown = 6;
constexpr std::size_t most_old_controls_drawn = 3;
constexpr float pile_offset = 6;

/// A slot of the inventory, with a picture for the caller to draw at the returned place.
ImVec2 inventory_slot(const std::string& name, int count) {
  const std::string number = std::to_string(count);
  blank_button(name, {px(44) + text_size(number, Font::strong).x, ImGui::GetFrameHeight()});
  fill_item(color::card);
  tooltip(name);
  const ImVec2 min = ImGui::GetItemRectMin();
  draw_text(*ImGui::GetWindowDrawList(), {min.x + px(36), min.y + ImGui::GetStyle().FramePadding.y},
            color::text, number, Font::strong);
  ImGui::SameLine(0, px(4));
  return {min.x + px(1), min.y + (ImGui::GetFrameHeight() - px(32)) / 2};
}

float inventory_width(const play::Outcome& outcome) {
  const std::size_t keys = std::min(outcome.keys.size(), most_keys_shown + 1);
  return static_cast<float>(keys + 2) * px(58);
}

void draw_inventory(const play::Outcome& outcome, MapView& view) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::size_t shown = 0;
  std::string others;
  for (const auto& [color, count] : outcome.keys) {
    const std::string name = count_of(count, color + " key");
    if (++shown > most_keys_shown) {
      others += (others.empty() ? "" : ", ") + name;
      continue;
    }
    const ImVec2 at = inventory_slot(name, count);
    draw_key(view.painter(list, at, px(32)), view.sprites(), color, false, art::box_of({}));
  }
  if (!others.empty()) {
    badge(fmt::format("+{}", shown - most_keys_shown), color::dim, icon::key);
    tooltip(others);
    ImGui::SameLine(0, px(4));
  }
  const ImVec2 heart = inventory_slot(fmt::format("Health {}", outcome.health), outcome.health);
  view.painter(list, heart, px(32)).sprite(art::builtin_sprite("heart"), art::box_of({}), art::white);
  const ImVec2 at = inventory_slot(count_of(outcome.treasures, "treasure"), outcome.treasures);
  view.painter(list, {at.x, at.y + px(2)}, px(32))
      .sprite(art::builtin_sprite("treasure"), art::box_of({}), art::white);
}

/// A red button for each kind of thing that has outlived its level, which leads to its rows.
void draw_leaks(editor::PlayMode& mode, bool roomy, bool& debugger_shown) {
  const play::Scene& scene = mode.session().game().scene();
  editor::Debugger& debugger = mode.session().debugger();
  const auto leak = [&](const std::string& label, std::string_view glyph, std::string_view hint,
                        TraceId culprit) {
    ImGui::SameLine();
    const bool clicked = button(roomy ? label : label.substr(0, label.find(' ')), Look::danger, glyph);
    tooltip(fmt::format("{}. {}", label, hint));
    if (!clicked) return;
    debugger.select_object(editor::traced_object(debugger.trace(), culprit));
    debugger.tab = editor::DebugTab::subscribers;
    debugger_shown = true;
  };
  if (const std::size_t ghosts = mode.stage().ghost_count(); ghosts > 0) {
    leak(count_of(ghosts, "ghost"), icon::bug, "Objects of earlier levels are still subscribed",
         scene.figures.front().trace_id);
  }
  if (scene.maps.size() > 1) {
    leak(count_of(scene.maps.size(), "map"), icon::clone,
         "The maps of earlier levels are still drawn, and still let the player walk",
         scene.maps.front().trace_id);
  }
  if (scene.controls.size() > 1) {
    leak(count_of(scene.controls.size(), "control pad"), icon::gamepad,
         "The controls of earlier levels still answer each press", scene.controls.front().trace_id);
  }
}

ImVec2 pad_size() {
  const float key = ImGui::GetFrameHeight();
  return {3 * key + button_width("History", icon::history) + px(32), 3 * key + px(16)};
}

void pad_button(editor::Workspace& workspace, std::string_view id, ImVec2 at, float width) {
  const editor::Action& action = *workspace.actions.find(id);
  ImGui::SetCursorScreenPos(at);
  bool clicked = false;
  {
    const Disabled disabled(!action.available(workspace.mode));
    clicked = blank_button(id, {width, ImGui::GetFrameHeight()});
    fill_item(ImGui::IsItemHovered() ? color::control_hover : color::control);
    caption_item(width > ImGui::GetFrameHeight() ? action.icon + "  " + action.label : action.icon,
                 color::text);
  }
  tooltip(action.hint.empty() ? action.label : action.hint, action.shortcuts.front());
  if (clicked) workspace.run(id);
}

/// Returns the move that the user points at while the bar is held.
std::optional<std::size_t> scrub_bar(std::size_t position, std::size_t count,
                                     std::optional<std::size_t> lost_after, float width) {
  blank_button("replay/scrubber", {width, ImGui::GetFrameHeight()});
  const float left = ImGui::GetItemRectMin().x + px(7);
  const float length = std::max(1.0F, width - px(14));
  const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  const float x =
      left + length * static_cast<float>(position) / static_cast<float>(std::max<std::size_t>(1, count));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left, y - px(2)}, {left + length, y + px(2)}, color::control_hover, px(2));
  list.AddRectFilled({left, y - px(2)}, {x, y + px(2)}, color::accent, px(2));
  if (lost_after) {
    const float from =
        left + length * static_cast<float>(*lost_after) / static_cast<float>(std::max<std::size_t>(1, count));
    list.AddRectFilled({from, y - px(2)}, {left + length, y + px(2)}, color::error, px(2));
    list.AddRectFilled({from - px(1), y - px(10)}, {from + px(1), y + px(10)}, color::error);
    tooltip(fmt::format("After move {} the level can no longer be won.", *lost_after));
  }
  list.AddCircleFilled({x, y}, px(ImGui::IsItemHovered() ? 7 : 6), color::accent);
  if (!ImGui::IsItemActive()) return std::nullopt;
  const float along = std::clamp((ImGui::GetIO().MousePos.x - left) / length, 0.0F, 1.0F);
  return static_cast<std::size_t>(std::lround(along * static_cast<float>(count)));
}

void choose_speed(double& speed, float width) {
  constexpr std::array<std::string_view, 6> labels = {"0.25×", "0.5×", "1×", "2×", "4×", "8×"};
  int chosen = static_cast<int>(std::lround(std::log2(speed))) + 2;
  ImGui::SetNextItemWidth(width);
  if (combo("speed", labels, chosen)) speed = std::exp2(chosen - 2);
}

}  // namespace

void draw_play_header(editor::PlayMode& mode, MapView& view, bool& debugger_shown) {
  const play::Game& game = mode.session().game();
  const play::Outcome& outcome = game.outcome();
  const std::size_t levels = game.setup().levels.size();
  const float inventory = inventory_width(outcome);
  const bool leaks = game.scene().maps.size() > 1;
  ImGui::AlignTextToFramePadding();
  if (levels > 1) {
    text(fmt::format("{} / {}", outcome.level + 1, levels), color::dim);
    ImGui::SameLine(0, px(10));
  }
  const std::string name = game.level().name.empty() ? "Untitled level" : game.level().name;
  const bool roomy = ImGui::GetContentRegionAvail().x - inventory > px(480);
  const float room = ImGui::GetContentRegionAvail().x - inventory - px(!leaks ? 10 : roomy ? 380 : 200);
  text(ellipsized(name, std::max(px(60), room), Font::strong), color::text, Font::strong);
  ImGui::SameLine();
  ImGui::Dummy({px(2), 0});
  draw_leaks(mode, roomy, debugger_shown);
  align_right(inventory);
  draw_inventory(outcome, view);
}

float game_controls_width() { return pad_size().x + px(16); }

void draw_game_controls(editor::Workspace& workspace, std::size_t pads) {
  const ImVec2 size = pad_size();
  const ImVec2 window = ImGui::GetWindowPos();
  const ImVec2 min{window.x + px(8), window.y + ImGui::GetWindowHeight() - size.y - px(6)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect({window.x - px(16), window.y}, {window.x + game_controls_width(), min.y + size.y});
  const std::size_t old = std::min(most_old_controls_drawn, std::max<std::size_t>(1, pads) - 1);
  for (std::size_t i = old; i > 0; --i) {
    const float shift = px(pile_offset) * static_cast<float>(i);
    const ImVec2 first{min.x - shift, min.y - shift};
    list.AddRectFilled(first, {first.x + size.x, first.y + size.y}, color::rgb(0x472b37), px(8));
    list.AddRect(first, {first.x + size.x, first.y + size.y}, color::error, px(8));
  }
  list.PopClipRect();
  list.AddRectFilled(min, {min.x + size.x, min.y + size.y}, color::card, px(8));

  const float key = ImGui::GetFrameHeight();
  const auto cell = [&](float column, float row) {
    return ImVec2{min.x + px(6) + column * (key + px(2)), min.y + px(6) + row * (key + px(2))};
  };
  pad_button(workspace, "play.up", cell(1, 0), key);
  pad_button(workspace, "play.left", cell(0, 1), key);
  pad_button(workspace, "play.wait", cell(1, 1), key);
  pad_button(workspace, "play.right", cell(2, 1), key);
  pad_button(workspace, "play.down", cell(1, 2), key);
  float row = 0;
  for (const char* id : {"play.history", "play.query", "play.restart"}) {
    const ImVec2 at = cell(3, row++);
    pad_button(workspace, id, {at.x + px(8), at.y}, button_width("History", icon::history) + px(6));
  }
}

void draw_transport(editor::Workspace& workspace, editor::PlaySession& session,
                    std::optional<std::size_t> lost_after) {
  if (session.running() ? icon_button(icon::pause, "Pause") : icon_button(icon::play, "Go on")) {
    workspace.run("replay.watch");
  }
  for (const char* id : {"replay.back", "replay.forward"}) {
    ImGui::SameLine(0, px(2));
    action_icon(workspace, id);
  }
  ImGui::SameLine();
  const std::size_t count = session.moves().size();
  if (const std::string& title = session.plan().title;
      !title.empty() && session.moves() == session.plan().moves) {
    const float most = ImGui::GetContentRegionAvail().x * 0.45F;
    clipped_text(title, color::text, Font::body, std::min(most, text_size(title).x + 1));
    ImGui::SameLine();
  }
  const float speed_width = px(76);
  const float count_width = text_size(fmt::format("{0}0 / {0}", count)).x + px(6);
  const float width = std::max(px(40), ImGui::GetContentRegionAvail().x - speed_width - count_width - px(12));
  if (const auto wanted = scrub_bar(session.position(), count, lost_after, width);
      wanted && wanted != session.position()) {
    session.seek(*wanted);
  }
  ImGui::SameLine();
  text(fmt::format("{} / {}", session.position(), count), color::dim);
  align_right(speed_width);
  choose_speed(session.speed, speed_width);
}

}  // namespace waydown::ui
