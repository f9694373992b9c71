#include "editor/panels/play/pulses.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "editor/art/wires.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

art::Point figure_socket(const editor::Stage& stage, std::size_t index) {
  return art::socket_of(*stage.figure(index).object, stage.figure(index).area);
}

/// From 0 when the pulse arrives to 1 when it is gone.
float since_arrival(const editor::Pulse& pulse) {
  using editor::Stage;
  return static_cast<float>((pulse.age - Stage::travel_seconds) /
                            (Stage::pulse_seconds - Stage::travel_seconds));
}

ImU32 pulse_color(const editor::Pulse& pulse) {
  return color::faded(pulse.to_ghost ? color::error : color::wire,
                      std::clamp(2 - 2 * since_arrival(pulse), 0.0F, 1.0F));
}

void draw_pulse(ImDrawList& list, art::Painter& painter, const Camera& camera, const editor::Stage& stage,
                const editor::Pulse& pulse) {
  const auto travelled = static_cast<float>(pulse.age / editor::Stage::travel_seconds);
  const float since = since_arrival(pulse);
  const ImU32 ink = pulse_color(pulse);
  const art::Point to = figure_socket(stage, pulse.to);
  const float tile = camera.tile_size();
  if (pulse.from) {
    const art::Point from = figure_socket(stage, *pulse.from);
    art::draw_wire(painter, from, to, ink, true);
    if (travelled < 1) {
      const ImVec2 spark = camera.to_screen(art::point_on_wire(from, to, travelled));
      list.AddCircleFilled(spark, tile * 0.26F, color::faded(ink, 0.4F));
      list.AddCircleFilled(spark, tile * 0.13F, color::text);
    }
  }
  if (since > 0 && since < 0.5F) {
    list.AddCircle(camera.to_screen(to), tile * (0.4F + since), color::faded(ink, 1 - 2 * since), 0, px(2));
  }
}

void label_pulse(ImDrawList& list, const Camera& camera, const editor::Stage& stage,
                 const editor::Pulse& pulse) {
  const art::Point to = figure_socket(stage, pulse.to);
  const art::Point at =
      pulse.from ? art::point_on_wire(figure_socket(stage, *pulse.from), to, 0.5F) : to + art::Point{0, 1};
  const ImVec2 screen = camera.to_screen(at);
  draw_map_label(list, camera, {screen.x, screen.y + px(8)}, pulse.topic, pulse_color(pulse));
}

}  // namespace

void draw_pulses(ImDrawList& list, art::Painter& painter, const Camera& camera, const editor::Stage& stage) {
  if (const std::optional<editor::Pulse>& held = stage.held_pulse()) {
    editor::Pulse arrived = *held;
    arrived.age = editor::Stage::travel_seconds * 1.5;
    draw_pulse(list, painter, camera, stage, arrived);
    return label_pulse(list, camera, stage, arrived);
  }
  for (const editor::Pulse& pulse : stage.pulses()) {
    if (pulse.age >= 0) draw_pulse(list, painter, camera, stage, pulse);
  }
  std::set<std::string_view> labelled;
  for (const editor::Pulse& pulse : stage.pulses()) {
    const bool in_view = pulse.from && camera.visible().overlaps(stage.figure(pulse.to).area);
    if (pulse.age >= 0 && in_view && labelled.insert(pulse.topic).second)
      label_pulse(list, camera, stage, pulse);
  }
}

void draw_map_label(ImDrawList& list, const Camera& camera, ImVec2 foot, std::string_view label, ImU32 ink) {
  const std::string shown = ellipsized(label, px(320), Font::small);
  const ImVec2 text = text_size(shown, Font::small);
  const ImVec2 size{text.x + px(12), text.y + px(4)};
  const ImVec2 min{
      std::round(std::max(camera.min().x, std::min(foot.x - size.x / 2, camera.max().x - size.x))),
      std::round(std::max(camera.min().y, std::min(foot.y - size.y, camera.max().y - size.y)))};
  const float opacity = static_cast<float>(art::opacity_of(ink)) / 255;
  list.AddRectFilled(min, {min.x + size.x, min.y + size.y}, color::faded(color::canvas, 0.92F * opacity),
                     px(4));
  list.AddRect(min, {min.x + size.x, min.y + size.y}, color::faded(ink, 0.6F), px(4));
  draw_text(list, {min.x + px(6), min.y + px(2)}, ink, shown, Font::small);
}

}  // namespace waydown::ui
