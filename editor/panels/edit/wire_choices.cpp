#include <algorithm>
#include <cmath>

#include "editor/panels/edit/overlays.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

struct WireChoice {
  std::string label;
  editor::Effect effect;
  bool chosen = false;
};

/// First what the wire could do, then when.
std::vector<WireChoice> choices_for(const Object& source, const Object& target, const editor::Effect& made) {
  const bool acts = made.kind == editor::Effect::Kind::action;
  std::vector<WireChoice> choices;
  for (editor::Effect effect : editor::possible_effects(source, target)) {
    if (acts && effect.kind == made.kind) effect.from = made.from;
    choices.push_back({effect_name(source, target, effect), effect, effect == made});
  }
  // Their order by likelihood changes with the choice, and buttons should stay where they are.
  std::ranges::stable_sort(choices, {}, &WireChoice::label);
  std::vector<std::string_view> topics = editor::wire_topics(source);
  if (!acts || topics.size() < 2) return choices;
  std::ranges::sort(topics);
  for (const std::string_view slot : topics) {
    choices.push_back({"when " + editor::occasion_of(*source.type, slot),
                       {.name = made.name, .from = std::string(slot)},
                       slot == made.from});
  }
  return choices;
}

}  // namespace

void draw_wire_choices(EditContext& context) {
  editor::LevelEditor& editor = context.editor;
  const std::optional<editor::Link> link = editor.fresh_wire();
  if (!link) return;
  const editor::LevelIndex& index = editor.index();
  const std::vector<WireChoice> choices =
      choices_for(index.object(link->source), index.object(link->target), link->effect);
  const std::string source = ellipsized(index.id_of(link->source), px(110));
  const std::string target = ellipsized(index.id_of(link->target), px(110));

  const Camera& camera = context.camera;
  const float gap = px(4);
  const float room = camera.max().x - camera.min().x;
  const std::string heading = source + "  " + icon::long_arrow_right + "  " + target;
  float width = text_size(heading).x + gap;
  float widest = width;
  int rows = 1;
  std::vector<bool> breaks;
  for (const WireChoice& choice : choices) {
    const float needed = gap + button_width(choice.label);
    breaks.push_back(width + needed > room - px(32));
    if (breaks.back()) ++rows;
    width = (breaks.back() ? 0 : width) + needed;
    widest = std::max(widest, width);
  }
  const ImVec2 size{widest + px(16), static_cast<float>(rows) * (ImGui::GetFrameHeight() + gap) + px(12)};
  ImGui::SetCursorScreenPos(
      {camera.min().x + std::max(0.F, std::floor((room - size.x) / 2)), camera.min().y + px(8)});
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(8));
  const Panel bar("wire choices", size, color::card, 8, ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  ImGui::AlignTextToFramePadding();
  text(heading, color::wire);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (!breaks[i]) ImGui::SameLine(0, i == 0 ? 2 * gap : gap);
    ImGui::PushID(static_cast<int>(i));
    if (button(choices[i].label, choices[i].chosen ? Look::primary : Look::quiet)) {
      context.later = [&editor, effect = choices[i].effect] { editor.change_fresh_wire(effect); };
    }
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
}

}  // namespace waydown::ui
