#include "editor/panels/shell/campaign_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/art/render.hpp"
#include "editor/panels/widgets/drawing.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

constexpr const char* dragged_level = "level";

ImVec2 thumbnail_box() { return {px(64), px(42)}; }

void remove_after_asking(editor::Workspace& workspace, std::size_t index) {
  const auto remove = [&workspace, index] { workspace.project.remove_level(index); };
  const editor::ProjectLevel& level = workspace.project.levels()[index];
  const bool loses_work = level.document->unsaved() || level.document->path().empty();
  workspace.ask(
      {"Remove the level?",
       fmt::format("{} will leave the campaign. {}", level.title(),
                   loses_work ? "What is not saved in it will be lost." : "Its file stays where it is."),
       {{"Remove", remove, true}, {"Cancel"}}});
}

// What was chosen, to be done once the list has been drawn.
std::function<void()> draw_level_menu(editor::Workspace& workspace, std::size_t index) {
  editor::Project& project = workspace.project;
  const bool readable = !project.levels()[index].unreadable;
  std::function<void()> chosen;
  if (menu_item("Play from this level", icon::play, {}, readable)) {
    chosen = [&workspace, index] { workspace.play({.level = index}); };
  }
  if (menu_item("Duplicate level", icon::clone, {}, readable)) {
    chosen = [&project, index] {
      if (project.show(index)) project.add_level(project.document().committed());
    };
  }
  ImGui::Separator();
  if (menu_item("Move up", icon::arrow_up, {}, index > 0)) {
    chosen = [&project, index] { project.move_level(index, index - 1); };
  }
  if (menu_item("Move down", icon::arrow_down, {}, index + 1 < project.levels().size())) {
    chosen = [&project, index] { project.move_level(index, index + 1); };
  }
  ImGui::Separator();
  if (menu_item("Remove from the campaign", icon::trash, {}, project.can_remove_level(index))) {
    chosen = [&workspace, index] { remove_after_asking(workspace, index); };
  }
  return chosen;
}

struct VerdictSign {
  const char* word;
  const char* icon;
  ImU32 ink;
};

/// By editor::Verdict.
constexpr std::array<VerdictSign, 4> verdict_signs = {{{"Proving", icon::hourglass_half, color::faint},
                                                       {"Proved", icon::check_circle, color::good},
                                                       {"Broken", icon::times_circle, color::error},
                                                       {"Unknown", icon::question_circle, color::warning}}};

void draw_level_caption(const editor::ProjectLevel& level, std::size_t index, ImVec2 at, float width) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Level& value = level.document->committed();
  const bool unsaved = level.document->unsaved();
  const std::string detail = level.unreadable ? "Cannot be read"
                             : unsaved
                                 ? fmt::format("{} \u00b7 not saved", index + 1)
                                 : fmt::format("{} \u00b7 {}\u00d7{}", index + 1, value.width, value.height);
  draw_text(list, at, color::text, ellipsized(level.title(), width));
  draw_text(list, {at.x, at.y + px(19)},
            level.unreadable ? color::error
            : unsaved        ? color::accent
                             : color::dim,
            ellipsized(detail, width, Font::small), Font::small);
}

}  // namespace

void CampaignList::draw(editor::Workspace& workspace, const editor::CampaignProofs& proofs) {
  editor::Project& project = workspace.project;
  const float buttons = 2 * ImGui::GetFrameHeight();
  const float width = ImGui::GetContentRegionAvail().x - buttons - ImGui::GetStyle().ItemSpacing.x;
  if (auto& campaign = project.campaign()) {
    ImGui::SetNextItemWidth(width);
    if (text_field("campaign name", campaign->name, "Campaign name")) campaign->unsaved = true;
  } else {
    ImGui::AlignTextToFramePadding();
    clipped_text("A single level", color::dim, Font::body, width);
  }
  align_right(buttons);
  action_icon(workspace, "campaign.add_new");
  ImGui::SameLine(0, 0);
  action_icon(workspace, "campaign.add_file");

  {
    const Panel list("levels", {}, 0, 0);
    for (std::size_t i = 0; i < project.levels().size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      draw_level(workspace, i, proofs.result(i));
      ImGui::PopID();
    }
  }
  if (thumbnails_.size() > project.levels().size()) thumbnails_.clear();
  if (const auto change = std::exchange(after_drawing_, {})) change();
}

void CampaignList::draw_level(editor::Workspace& workspace, std::size_t index, const proof::Proof* proof) {
  editor::Project& project = workspace.project;
  const editor::ProjectLevel& level = project.levels()[index];
  const bool current = index == project.current();
  const ImVec2 box = thumbnail_box();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  if (blank_button(fmt::format("level/{}", index + 1), {ImGui::GetContentRegionAvail().x, box.y + px(8)})) {
    after_drawing_ = [&workspace, index] {
      workspace.project.show(index).map_error([&](const Error& error) { workspace.report(error); });
    };
  }
  ImGui::PopStyleVar();
  const std::uint64_t identity = level.document->identity();
  if (current && std::exchange(scrolled_to_, identity) != identity && !ImGui::IsItemVisible()) {
    ImGui::SetScrollHereY();
  }
  if (!ImGui::IsItemVisible()) return;

  fill_item(current ? color::selected : ImGui::IsItemHovered() ? color::card : 0);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = {ImGui::GetItemRectMin().x + px(4), ImGui::GetItemRectMin().y + px(4)};
  list.AddRectFilled(min, {min.x + box.x, min.y + box.y}, color::canvas, px(3));
  const Texture& picture = thumbnail_of(*level.document);
  const ImVec2 size(static_cast<float>(picture.width()), static_cast<float>(picture.height()));
  const ImVec2 corner = {std::floor(min.x + (box.x - size.x) / 2), std::floor(min.y + (box.y - size.y) / 2)};
  list.AddImage(picture.id(), corner, {corner.x + size.x, corner.y + size.y});
  if (current) list.AddRect(min, {min.x + box.x, min.y + box.y}, color::accent, px(3));
  const float left = min.x + box.x + px(8);
  draw_level_caption(level, index, {left, min.y + px(4)}, ImGui::GetItemRectMax().x - left - px(22));
  const VerdictSign& sign = verdict_signs[static_cast<std::size_t>(editor::verdict_of(proof))];
  if (!level.unreadable) {
    draw_text(list, {ImGui::GetItemRectMax().x - px(20), min.y + px(12)}, sign.ink, sign.icon);
    if (mapping()) fact(fmt::format("verdict/{}", index + 1), json_string(lower_case(sign.word)));
  }
  tooltip(level.unreadable
              ? describe(*level.unreadable)
              : fmt::format(
                    "{}: {}\n{}\nDrag to reorder; right-click for more", level.title(), lower_case(sign.word),
                    level.document->path().empty() ? "No file yet" : to_utf8(level.document->path())));

  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(dragged_level, &index, sizeof index);
    text(level.title());
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(dragged_level)) {
      const std::size_t from = *static_cast<const std::size_t*>(dropped->Data);
      after_drawing_ = [&project, from, index] { project.move_level(from, index); };
    }
    ImGui::EndDragDropTarget();
  }
  if (ImGui::BeginPopupContextItem("menu")) {
    if (auto chosen = draw_level_menu(workspace, index)) after_drawing_ = std::move(chosen);
    if (key_pressed("Escape")) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
}

const Texture& CampaignList::thumbnail_of(const editor::Document& document) {
  Thumbnail& thumbnail = thumbnails_[document.identity()];
  const ImVec2 box = thumbnail_box();
  if (thumbnail.revision != document.committed_revision() || thumbnail.box_width != box.x) {
    const art::Image image = art::thumbnail(document.committed(), static_cast<int>(box.x),
                                            static_cast<int>(box.y), document.path().parent_path());
    thumbnail = {document.committed_revision(), box.x,
                 Texture(image.width, image.height, image.pixels.data())};
  }
  return thumbnail.texture;
}

}  // namespace waydown::ui
