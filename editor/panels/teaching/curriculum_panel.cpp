#include "editor/panels/teaching/curriculum_panel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/panels/widgets/drawing.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

using teaching::Lesson;
using teaching::Untaught;

struct CurriculumSign {
  const char* glyph;
  ImU32 ink;
  const char* meaning;
};

constexpr CurriculumSign taught_sign{icon::graduation_cap, color::good, "Taught in every win"};
constexpr CurriculumSign skippable_sign{icon::graduation_cap, color::warning, "Taught, but can be skipped"};
constexpr CurriculumSign needed_sign{icon::flag, color::info, "First needed"};
constexpr CurriculumSign practised_sign{icon::dot_circle, color::dim, "Practised"};
constexpr CurriculumSign untaught_sign{icon::warning, color::error, "Met before any lesson"};
constexpr CurriculumSign undecided_sign{icon::question_circle, color::faint, "Not decided"};
constexpr std::array curriculum_signs = {taught_sign,    skippable_sign, needed_sign,
                                         practised_sign, untaught_sign,  undecided_sign};
/// Dear ImGui's tables hold 64 columns, and the levels take one.
constexpr std::size_t most_mechanics_in_a_table = 63;

CurriculumSign sign_of_lesson(Lesson lesson) {
  if (lesson == Lesson::unknown)
    return {icon::graduation_cap, color::faint, "Taught; whether in every win is not decided"};
  if (lesson == Lesson::unwinnable)
    return {icon::graduation_cap, color::warning, "Taught, but the level cannot be won"};
  return lesson == Lesson::unskippable ? taught_sign : skippable_sign;
}

CurriculumSign sign_of_use(const teaching::MechanicRow& row, std::size_t level) {
  const Untaught untaught = row.cells[level].untaught;
  if (untaught != Untaught::no) return untaught == Untaught::yes ? untaught_sign : undecided_sign;
  return row.first_needed == level ? needed_sign : practised_sign;
}

bool is_undecided(const teaching::CurriculumCell& cell) {
  return cell.untaught == Untaught::unknown || cell.lesson == Lesson::unknown;
}

std::string some_of(const std::vector<std::string>& ids) {
  constexpr std::size_t most = 6;
  return fmt::format("{}{}", fmt::join(std::span(ids).first(std::min(most, ids.size())), ", "),
                     ids.size() > most ? fmt::format(" and {} more", ids.size() - most) : "");
}

void draw_curriculum_legend() {
  for (const CurriculumSign& sign : curriculum_signs) {
    if (&sign != curriculum_signs.data()) ImGui::SameLine(0, px(16));
    if (ImGui::GetContentRegionAvail().x < text_size(sign.meaning, Font::small).x + px(24)) ImGui::NewLine();
    text(sign.glyph, sign.ink, Font::small);
    ImGui::SameLine();
    text(sign.meaning, color::dim, Font::small);
  }
}

}  // namespace

CurriculumPanel::CurriculumPanel(editor::Workspace& workspace)
    : workspace_(workspace), curriculum_(request_frame) {}

void CurriculumPanel::draw() {
  curriculum_.update(workspace_.project);
  float& side = workspace_.settings.number("teach.findings_width", 300);
  {
    const Panel panel("curriculum", {-px(side), 0}, color::canvas);
    draw_curriculum_legend();
    draw_table();
  }
  splitter("teach/findings", Side::right, side, 220, 600);
  const Panel panel("findings");
  draw_findings();
  if (mapping()) describe_for_tests();
}

void CurriculumPanel::draw_status() const {
  text(curriculum_.proving() ? "Proving the lessons…"
                             : "Click a sign to go to its object. The arrows reorder the levels.",
       color::dim, Font::small);
}

void CurriculumPanel::draw_table() {
  const std::vector<teaching::MechanicRow>& all = curriculum_.rows();
  const std::size_t levels = curriculum_.course().levels.size();
  if (all.empty()) {
    return empty_state(
        icon::graduation_cap, "Nothing to teach yet",
        "Place keys, doors or other mechanics, and say in a ring's Teaches which of them it explains.");
  }
  const float level_width = px(210);
  const float tallest = ImGui::GetContentRegionAvail().y;
  for (std::size_t first = 0; first < all.size(); first += most_mechanics_in_a_table) {
    const auto rows = std::span(all).subspan(first, std::min(most_mechanics_in_a_table, all.size() - first));
    const float share =
        std::floor((ImGui::GetContentRegionAvail().x - level_width - px(30)) / rows.size()) - px(5);
    const float width = std::clamp(share, px(44), px(110));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(2), px(1)});
    const bool shown =
        ImGui::BeginTable(fmt::format("table {}", first).c_str(), static_cast<int>(rows.size()) + 1,
                          ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                              ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings,
                          {0, tallest});
    if (shown) {
      ImGui::TableSetupScrollFreeze(1, 1);
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, level_width);
      for (const teaching::MechanicRow& row : rows) {
        const float wanted = std::min(px(110), text_size(row.name, Font::small).x + px(6));
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, std::max(width, wanted));
      }
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      for (const teaching::MechanicRow& row : rows) {
        ImGui::TableNextColumn();
        blank_button("mechanic/" + row.name, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
        const std::string name = ellipsized(row.name, ImGui::GetItemRectSize().x, Font::small);
        draw_text(*ImGui::GetWindowDrawList(),
                  {std::floor(ImGui::GetItemRectMin().x +
                              (ImGui::GetItemRectSize().x - text_size(name, Font::small).x) / 2),
                   ImGui::GetItemRectMin().y + px(6)},
                  row.taught ? color::text : color::warning, name, Font::small);
        tooltip(row.taught ? row.name : row.name + " is used but never taught");
      }
      ImGuiListClipper clipper;
      clipper.Begin(static_cast<int>(levels));
      while (clipper.Step()) {
        for (int level = clipper.DisplayStart; level < clipper.DisplayEnd; ++level) {
          ImGui::TableNextRow();
          ImGui::TableNextColumn();
          draw_level(level);
          for (const teaching::MechanicRow& row : rows) {
            if (ImGui::TableNextColumn()) draw_cell(row, level);
          }
        }
      }
      ImGui::EndTable();
    }
    ImGui::PopStyleVar();
  }
}

void CurriculumPanel::draw_level(std::size_t level) {
  const float side = ImGui::GetFrameHeight();
  for (const bool up : {true, false}) {
    const std::size_t to = up ? level - 1 : level + 1;
    const bool possible = to < curriculum_.course().levels.size();
    if (blank_button(fmt::format("{}/{}", up ? "earlier" : "later", level), {px(18), side}) && possible) {
      workspace_.project.move_level(level, to);
      request_frame();
    }
    if (possible) {
      caption_item(up ? icon::chevron_up : icon::chevron_down,
                   ImGui::IsItemHovered() ? color::accent : color::faint);
      tooltip(up ? "Move this level earlier" : "Move this level later");
    }
    ImGui::SameLine(0, 0);
  }
  const std::string title = fmt::format("{}  {}", level + 1, curriculum_.course().levels[level].title);
  if (blank_button(fmt::format("level/{}", level), {ImGui::GetContentRegionAvail().x, side}))
    workspace_.go_to(level, "");
  if (ImGui::IsItemHovered()) fill_item(color::control);
  draw_text(*ImGui::GetWindowDrawList(),
            {ImGui::GetItemRectMin().x + px(6), ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
            curriculum_.proving(level) ? color::dim : color::text,
            ellipsized(title, ImGui::GetItemRectSize().x - px(8)));
}

void CurriculumPanel::draw_cell(const teaching::MechanicRow& row, std::size_t level) {
  const teaching::CurriculumCell& cell = row.cells[level];
  const float width = px(21);
  const int signs = (cell.teachers.empty() ? 0 : 1) + (cell.objects.empty() ? 0 : 1);
  if (signs == 0) return;
  ImGui::SetCursorPosX(
      std::floor(ImGui::GetCursorPosX() + (ImGui::GetContentRegionAvail().x - width * signs) / 2));
  const auto draw_sign = [&](const char* part, CurriculumSign sign, const std::vector<std::string>& ids,
                             const std::string& id) {
    if (blank_button(fmt::format("{}/{}/{}", part, row.name, level), {width, ImGui::GetFrameHeight()}))
      workspace_.go_to(level, id);
    if (ImGui::IsItemHovered()) fill_item(color::control_hover);
    caption_item(sign.glyph, sign.ink);
    if (ImGui::IsItemHovered()) tooltip(fmt::format("{}\n{}: {}", row.name, sign.meaning, some_of(ids)));
  };
  if (!cell.teachers.empty())
    draw_sign("lesson", sign_of_lesson(cell.lesson), cell.teachers, cell.teachers.front());
  if (signs == 2) ImGui::SameLine(0, 0);
  if (!cell.objects.empty())
    draw_sign("use", sign_of_use(row, level), cell.objects,
              cell.finding ? cell.finding->object : cell.objects.front());
}

void CurriculumPanel::draw_findings() {
  const teaching::Course& course = curriculum_.course();
  int count = 0;
  const auto card = [&](CurriculumSign sign, const std::string& what, std::size_t level,
                        const std::string& id, const std::optional<std::string>& moves) {
    ImGui::PushID(count);
    if (count++ > 0) ImGui::Separator();
    text(sign.glyph, sign.ink);
    ImGui::SameLine(px(32));
    ImGui::BeginGroup();
    wrapped_text(what);
    if (button(ellipsized(fmt::format("{}  {}", level + 1, course.levels[level].title),
                          ImGui::GetContentRegionAvail().x - px(130)),
               Look::quiet, icon::map_marker))
      workspace_.go_to(level, id);
    if (moves) {
      ImGui::SameLine();
      if (button("Watch", Look::normal, icon::film))
        workspace_.play({.level = level, .this_level_only = true, .moves = *moves, .title = what});
      mark(fmt::format("watch/{}", count - 1));
    }
    ImGui::EndGroup();
    ImGui::PopID();
  };
  const auto each_cell = [&](const auto& visit) {
    for (std::size_t level = 0; level < course.levels.size(); ++level) {
      for (const teaching::MechanicRow& row : curriculum_.rows()) visit(row, row.cells[level], level);
    }
  };
  section("Needs attention");
  bool any_undecided = false;
  each_cell([&](const auto&, const auto& cell, std::size_t) { any_undecided |= is_undecided(cell); });
  if (any_undecided && curriculum_.can_search_further() &&
      button("Search further", Look::normal, icon::search_plus)) {
    curriculum_.search_further();
  }
  for (std::size_t level = 0; level < course.levels.size(); ++level) {
    if (workspace_.project.levels()[level].unreadable)
      card(untaught_sign, "This level cannot be read, so its lessons are not counted.", level, "", {});
  }
  each_cell([&](const auto&, const auto& cell, std::size_t level) {
    if (cell.finding)
      card(untaught_sign, cell.finding->message, level, cell.finding->object, cell.finding->moves);
  });
  each_cell([&](const auto& row, const auto& cell, std::size_t level) {
    if (cell.lesson == Lesson::skippable) {
      card(skippable_sign, fmt::format("The level can be won without its lesson on {}.", row.name), level,
           cell.teachers.front(), cell.skipping_win);
    }
    if (!row.taught && row.first_needed == level)
      card({icon::flag, color::warning}, fmt::format("{} is used, but no level teaches it.", row.name), level,
           cell.objects.front(), {});
    if (!row.first_needed && !cell.teachers.empty())
      card(skippable_sign, fmt::format("{} is taught, but no object has it.", row.name), level,
           cell.teachers.front(), {});
    if (!curriculum_.proving() && is_undecided(cell)) {
      card(undecided_sign,
           fmt::format(
               "The lesson on {} is not decided: this level or an earlier one has errors, or is too large.",
               row.name),
           level, cell.objects.empty() ? cell.teachers.front() : cell.objects.front(), {});
    }
  });
  if (count > 0 || curriculum_.rows().empty()) return;
  if (curriculum_.proving())
    return empty_state(icon::hourglass_half, "Proving", "Every play of each level is being tried.");
  empty_state(icon::check_circle, "All is taught", "No player can meet a mechanic before its lesson.");
}

void CurriculumPanel::describe_for_tests() const {
  fact("curriculum",
       curriculum_.proving() ? "null" : curriculum_json(curriculum_.course(), curriculum_.rows()));
}

}  // namespace waydown::ui
