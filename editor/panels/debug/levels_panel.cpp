#include "editor/panels/debug/levels_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "editor/panels/debug/subscribers_panel.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

struct FateLook {
  std::string_view title;
  ImU32 ink;
  std::string_view meaning;
};

constexpr std::array<FateLook, 4> fate_looks{
    {{"Leaked", color::error, "They should have ended with the level, and are still listening."},
     {"Lost", color::warning,
      "They belong to others, and were swept away with the level. One that is missed later is a finding."},
     {"Ended", color::info, "They belonged to the level, and ended by the time that it closed."},
     {"Survived", color::good, "They do not belong to the level, and rightly live on."}}};

}  // namespace

void LevelsPanel::refresh(const DebugContext& context, std::size_t change) {
  if (change == shown_ && cursor_ == context.cursor() && generation_ == context.views().generation) return;
  shown_ = change;
  cursor_ = context.cursor();
  generation_ = context.views().generation;
  change_ = editor::level_change(context.trace(), change, cursor_);
}

void LevelsPanel::draw_chooser(const trace::Trace& trace, std::size_t count) {
  const std::string place = fmt::format("{} of {}", with_commas(shown_ + 1), with_commas(count));
  const float controls =
      2 * ImGui::GetFrameHeight() + text_size(place).x + 2 * ImGui::GetStyle().ItemSpacing.x;
  const std::string next =
      change_.next_scope == trace::none
          ? "closed"
          : fmt::format(" {}  {}", icon::long_arrow_right, trace.scope_label(change_.next_scope));
  ImGui::AlignTextToFramePadding();
  clipped_text(trace.scope_label(change_.scope) + " " + next, color::text, Font::strong,
               ImGui::GetContentRegionAvail().x - controls - px(8));
  align_right(controls);
  if (const Disabled first(shown_ == 0); icon_button(icon::chevron_left, "Earlier level change"))
    chosen_ = shown_ - 1;
  ImGui::SameLine();
  text(place, color::dim);
  ImGui::SameLine();
  if (const Disabled last(shown_ + 1 == count); icon_button(icon::chevron_right, "Later level change")) {
    chosen_ = shown_ + 2 == count ? std::nullopt : std::optional(shown_ + 1);
  }
}

void LevelsPanel::draw_bars() const {
  const std::array<std::pair<std::size_t, ImU32>, 5> parts{
      {{change_.survivors, color::good},
       {change_.older_ghosts, color::faded(color::error, 0.45F)},
       {change_.leaked.size(), color::error},
       {change_.cut_off.size(), color::warning},
       {change_.ended.size(), color::info}}};
  const std::size_t after = change_.survivors + change_.older_ghosts + change_.leaked.size();
  const std::size_t before = after + change_.cut_off.size() + change_.ended.size();
  for (const bool is_before : {true, false}) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(14)});
    const ListRow row{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    const Lane bar{row.min.x + px(112), row.max.x};
    row.cell(row.whole(), is_before ? "Before" : "After", color::dim);
    row.cell({row.min.x, bar.left - px(2), true}, with_commas(is_before ? before : after));
    float x = bar.left;
    for (std::size_t i = 0; i < (is_before ? 5U : 3U); ++i) {
      if (parts[i].first == 0) continue;
      const float width =
          std::max(px(3), bar.width() * static_cast<float>(parts[i].first) / static_cast<float>(before));
      ImGui::GetWindowDrawList()->AddRectFilled({x, row.min.y + px(1)},
                                                {x + width - px(1), row.max.y - px(1)},
                                                color::faded(parts[i].second, 0.8F), px(2));
      x += width;
    }
  }
}

LevelsPanel::Fate LevelsPanel::draw_fates() {
  const std::array counts{change_.leaked.size(), change_.cut_off.size(), change_.ended.size(),
                          change_.survivors};
  const Fate fate = fate_.value_or(counts[0] > 0 ? Fate::leaked : counts[1] > 0 ? Fate::lost : Fate::ended);
  const float width =
      std::max(1.F, (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const FateLook& look = fate_looks[i];
    if (i > 0) ImGui::SameLine();
    if (ImGui::InvisibleButton(std::string(look.title).c_str(), {width, px(32)}))
      fate_ = static_cast<Fate>(i);
    if (mapping()) mark(fmt::format("fate/{}", look.title));
    const ListRow tile{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(tile.min, tile.max, ImGui::IsItemHovered() ? color::control : color::card, px(5));
    if (static_cast<Fate>(i) == fate) list.AddRect(tile.min, tile.max, look.ink, px(5));
    const float x = tile.cell({tile.min.x + px(4), tile.max.x}, with_commas(counts[i]),
                              counts[i] > 0 ? look.ink : color::faint, Font::strong);
    tile.cell({x, tile.max.x}, look.title, counts[i] > 0 ? color::text : color::dim, Font::body);
  }
  std::string meaning(fate_looks[static_cast<std::size_t>(fate)].meaning);
  if (fate == Fate::leaked && change_.older_ghosts > 0)
    meaning += fmt::format(" So are {} from before.", with_commas(change_.older_ghosts));
  wrapped_text(meaning, color::dim, Font::small);
  return fate;
}

void LevelsPanel::draw(DebugContext& context) {
  const Panel panel("levels", {}, 0, 8, ImGuiWindowFlags_NoScrollbar);
  const std::size_t count = editor::level_changes_at(context.trace(), context.cursor());
  if (count == 0) {
    return empty_state(
        icon::exchange, "No level change yet",
        "When a level or scene closes, this shows which subscriptions ended, survived and leaked.");
  }
  if (chosen_ >= count) chosen_.reset();
  refresh(context, chosen_.value_or(count - 1));
  draw_chooser(context.trace(), count);
  draw_bars();
  const Fate fate = draw_fates();

  editor::SubscriberTable& survivors = context.views().survivors;
  if (fate == Fate::survived) survivors.update(context.trace(), change_.after);
  const auto& listed = fate == Fate::leaked ? change_.leaked
                       : fate == Fate::lost ? change_.cut_off
                                            : change_.ended;
  const std::vector<Lane> lanes = subscription_titles(editor::SubGrouping::flat);
  list_.draw("fate list", fate == Fate::survived ? survivors.size() : listed.size(), 0,
             [&](std::size_t index, const ListRow& row) {
               const trace::Index sub = fate == Fate::survived ? survivors.row(index).sub : listed[index];
               draw_subscription(context, row, lanes, sub, change_.after);
               if (row.clicked) context.debugger.show_row(sub);
             });
}

}  // namespace waydown::ui
