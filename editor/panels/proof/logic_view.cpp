#include "editor/panels/proof/logic_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/proof/background_proof.hpp"
#include "editor/model/proof/logic_words.hpp"
#include "editor/panels/widgets/drawing.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

/// Fork Awesome's "sitemap".
constexpr const char* logic_icon = "\uf0e8";

ImVec2 on_screen(art::Point point, ImVec2 origin, float zoom) {
  return {std::round(origin.x + point.x * zoom), std::round(origin.y + point.y * zoom)};
}

}  // namespace

LogicView::LogicView(EditContext& context) : context_(context), prover_(request_frame) {
  context.workspace.actions.add(
      {.id = "proof.graph",
       .label = "Lock-and-key graph",
       .menu = "View",
       .group = 40,
       .icon = logic_icon,
       .hint = "What opens the way to what, what is optional, and where there is no return.",
       .modes = {editor::Mode::edit},
       .run = [this] { open_ = true; }});
}

void LogicView::follow_level() {
  const editor::Document& document = context_.editor.document();
  if (std::exchange(revision_, document.committed_revision()) != document.committed_revision()) {
    graph_.reset();
    prover_.start([level = document.committed(), has_goal = document.has_goal()](const auto& go_on,
                                                                                 const auto& hand_in) {
      proof::Options options = editor::BackgroundProof::full.options([&](std::size_t) { return go_on(); });
      options.deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
      options.has_goal = has_goal;
      hand_in(proof::lock_graph(level, options));
    });
  }
  std::optional<proof::LockGraph> fresh = prover_.take();
  if (!fresh) return;
  graph_ = std::move(fresh);
  const float scale = font_size(Font::small) / editor::LogicDiagram::text_height;
  diagram_ = editor::logic_diagram(
      *graph_, [&](std::string_view text) { return text_size(text, Font::small).x / scale; });
  zoom_ = 0;
}

void LogicView::draw() {
  if (!open_) return;
  follow_level();
  const Dialog dialog("Lock-and-key graph", {4000, 4000});
  const bool closing = button("Close") || dialog.key_pressed("Escape");
  if (closing) open_ = false;
  if (closing && !graph_) {
    prover_.stop();
    revision_ = 0;
  }
  ImGui::SameLine();
  if (button("Fit")) zoom_ = 0;
  ImGui::SameLine(0, px(12));
  ImGui::AlignTextToFramePadding();
  const std::string caveat = graph_ && !graph_->regions.empty()
                                 ? editor::graph_caveat(*graph_, context_.workspace.project.map != nullptr)
                                 : "";
  clipped_text(caveat.empty() ? editor::logic_legend : caveat + " " + editor::logic_legend,
               caveat.empty() ? color::dim : color::warning, Font::small);
  const Panel panel("logic", {}, color::canvas, 0,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (!graph_) return empty_state(icon::hourglass_half, "Proving", "The graph comes from the proof.");
  if (graph_->regions.empty()) return empty_state(icon::warning, "This level has no graph", graph_->unknown);

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool released = blank_button("logic/canvas", {std::max(1.F, room.x), std::max(1.F, room.y)});
  const bool hovered = ImGui::IsItemHovered();
  steer(corner, room);
  const ImVec2 origin{corner.x + pan_.x, corner.y + pan_.y};
  paint(origin);
  offer_targets(origin, hovered, released && !dragged_);
}

void LogicView::steer(ImVec2 corner, ImVec2 room) {
  const float usual = px(100) / 100;
  if (zoom_ == 0) {
    // Smaller than this cannot be read, so a large graph opens at its start.
    zoom_ = std::clamp(std::min(room.x / diagram_.size.x, room.y / diagram_.size.y), 0.75F * usual, usual);
    const float spare = room.x - diagram_.size.x * zoom_;
    pan_ = {spare >= 0 ? spare / 2 : std::clamp(room.x / 2 - diagram_.start.x * zoom_, spare, 0.F), 0};
  }
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) dragged_ = false;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    dragged_ = true;
    pan_ = {pan_.x + io.MouseDelta.x, pan_.y + io.MouseDelta.y};
  }
  if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
  const float before =
      std::exchange(zoom_, std::clamp(zoom_ * std::pow(1.15F, io.MouseWheel), 0.15F * usual, 2 * usual));
  const ImVec2 mouse{io.MousePos.x - corner.x, io.MousePos.y - corner.y};
  pan_ = {mouse.x - (mouse.x - pan_.x) * zoom_ / before, mouse.y - (mouse.y - pan_.y) * zoom_ / before};
}

void LogicView::paint(ImVec2 origin) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](art::Point point) { return on_screen(point, origin, zoom_); };
  const auto is_seen = [&](art::Point a, art::Point b) {
    return ImGui::IsRectVisible(at({std::min(a.x, b.x) - 2, std::min(a.y, b.y) - 2}),
                                at({std::max(a.x, b.x) + 2, std::max(a.y, b.y) + 2}));
  };
  for (const auto& patch : diagram_.patches) {
    if (is_seen(patch.box.min, patch.box.max))
      list.AddRectFilled(at(patch.box.min), at(patch.box.max), patch.color);
  }
  for (const auto& line : diagram_.lines) {
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      if (!is_seen(line.points[i - 1], line.points[i])) continue;
      list.AddLine(at(line.points[i - 1]), at(line.points[i]), line.color,
                   std::max(1.F, std::floor(zoom_ * 1.5F)));
    }
  }
  for (const auto& text : diagram_.texts) {
    need_glyphs(text.text);
    list.AddText(imgui_font(Font::small), editor::LogicDiagram::text_height * zoom_, at(text.at), text.color,
                 text.text.c_str());
    if (mapping()) mark_text(text.text);
  }
}

void LogicView::offer_targets(ImVec2 origin, bool hovered, bool clicked) {
  const editor::LogicDiagram::Target* pointed = nullptr;
  for (const auto& target : diagram_.targets) {
    const ImVec2 min = on_screen(target.box.min, origin, zoom_);
    const ImVec2 max = on_screen(target.box.max, origin, zoom_);
    if (hovered && ImGui::IsMouseHoveringRect(min, max)) pointed = &target;
    if (mapping() && ImGui::IsRectVisible(min, max)) mark("logic/" + target.id, min, max);
  }
  if (pointed == nullptr) return;
  // A signpost and the region that it names light up together.
  for (const auto& target : diagram_.targets) {
    if (target.id != pointed->id || (target.id.empty() && target.at != pointed->at)) continue;
    ImGui::GetWindowDrawList()->AddRectFilled(on_screen(target.box.min, origin, zoom_),
                                              on_screen(target.box.max, origin, zoom_), color::selected,
                                              px(3));
  }
  tooltip(pointed->tip);
  if (!clicked) return;
  open_ = false;
  if (pointed->id.empty()) {
    context_.reveal({pointed->at.x, pointed->at.y});
  } else {
    context_.go_to(pointed->id);
  }
  request_frame();
}

}  // namespace waydown::ui
