#include "editor/panels/edit/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "editor/model/edit/loose_paint.hpp"
#include "editor/panels/edit/overlays.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

/// The wires of a larger selection would hide the map.
constexpr std::size_t most_with_lit_wires = 32;

bool has_nothing_drawn(const Level& level) { return level.rooms.empty() && level.tiles.empty(); }

}  // namespace

void EditCanvas::draw(float covered, const std::function<void(ImDrawList&)>& draw_extra) {
  editor::LevelEditor& editor = context_.editor;
  Camera& camera = context_.camera;
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size = {std::max(1.F, ImGui::GetContentRegionAvail().x),
                       std::max(1.F, ImGui::GetContentRegionAvail().y)};
  follow_document(min, {min.x + size.x, min.y + size.y}, covered);

  ImGui::InvisibleButton("canvas", size);
  mark("canvas");
  const bool hovered = ImGui::IsItemHovered();
  const bool panning = camera.navigate(hovered);
  const ImGuiIO& io = ImGui::GetIO();
  const editor::Pointer pointer{camera.to_map(io.MousePos), handle_reach(camera), io.KeyShift || io.KeyCtrl};
  handle_mouse(pointer, hovered, panning);
  follow_document(camera.min(), camera.max(), covered);

  const editor::Document& document = editor.document();
  const std::span<const std::string> selected = document.selection();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  context_.map.sync(document.level(), document.path().parent_path());
  context_.map.draw(
      list, camera,
      {.grid = context_.shows_grid(),
       .wires = context_.shows_wires(),
       .selected = selected.first(selected.size() <= most_with_lit_wires ? selected.size() : 0)});
  draw_extra(list);
  draw_annotations(context_, list);
  draw_selection(context_, list);
  if (editor.in_gesture()) {
    draw_gesture(context_, list, pointer);
  } else {
    if (has_nothing_drawn(document.level())) draw_first_steps(list);
    if (hovered && !panning) draw_hover(context_, list, pointer);
  }
  mark_camera("edit_camera", camera);
  draw_wire_choices(context_);
  draw_menu();
}

void EditCanvas::follow_document(ImVec2 min, ImVec2 max, float covered) {
  editor::LevelEditor& editor = context_.editor;
  Camera& camera = context_.camera;
  const bool still_fitted = camera.centre() == fitted_.centre() && camera.tile_size() == fitted_.tile_size();
  const float lost = covered - std::exchange(covered_, covered);
  const bool resized = max.x - min.x != camera.max().x - camera.min().x ||
                       std::abs(max.y - min.y + lost - (camera.max().y - camera.min().y)) > 1;
  bool fit = resized && still_fitted;
  camera.centre_on(camera.centre() - art::Point{0, lost / 2 / camera.tile_size()});
  if (const std::uint64_t identity = editor.document().identity(); identity != shown_) {
    views_[std::exchange(shown_, identity)] = {camera, shift_};
    const auto known = views_.find(identity);
    fit = known == views_.end();
    if (!fit) camera = known->second.camera;
    shift_ = fit ? editor.shift() : known->second.shift;
    editor.use(has_nothing_drawn(editor.document().level()) ? editor::Tool::room : editor::Tool::select);
  }
  camera.set_viewport(min, max);
  if (fit) context_.fit_level();
  if (fit || still_fitted) fitted_ = camera;
  // When the level grows up or left its tiles get new numbers; what is on screen should stay put.
  const Tile shift = editor.shift();
  camera.centre_on(camera.centre() + art::corner_of(shift - std::exchange(shift_, shift)));
}

void EditCanvas::handle_mouse(const editor::Pointer& pointer, bool hovered, bool panning) {
  editor::LevelEditor& editor = context_.editor;
  if (!menu_open_) context_.cursor = hovered ? std::optional(pointer.tile()) : std::nullopt;
  if (ImGui::IsItemActivated() && !panning) editor.press(pointer);
  if (editor.in_gesture()) {
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      editor.drag(pointer);
      scroll_at_edges();
      return;
    }
    const std::size_t objects = editor.document().committed().objects.size();
    editor.release(pointer);
    if (editor.choice.tool == editor::Tool::object && editor.document().level().objects.size() > objects) {
      context_.begin_typing_in(*editor.choice.object_type);
    }
    request_frame();
  }
  const float dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right];
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right) && dragged < px(4) * px(4)) {
    open_menu(pointer.tile());
  }
}

void EditCanvas::scroll_at_edges() {
  Camera& camera = context_.camera;
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsMousePosValid()) return;
  const art::Point past{io.MousePos.x - std::clamp(io.MousePos.x, camera.min().x, camera.max().x),
                        io.MousePos.y - std::clamp(io.MousePos.y, camera.min().y, camera.max().y)};
  if (past == art::Point{}) return;
  constexpr float speed = 6;  // times the distance past the edge, each second
  camera.centre_on(camera.centre() + past * (speed * std::min(io.DeltaTime, 0.05F) / camera.tile_size()));
  request_frame();
}

void EditCanvas::open_menu(Tile tile) {
  editor::LevelEditor& editor = context_.editor;
  const std::optional<editor::Part> part = editor::pick(editor.index(), tile);
  const std::vector<editor::Part>& selected = editor.selected();
  const std::optional<Rect> paint = editor::selected_paint(editor.document().selection());
  if (!part) {
    if (!paint || !paint->contains(tile)) editor.select({});
  } else if (!std::binary_search(selected.begin(), selected.end(), *part)) {
    editor.select({editor.index().id_of(*part)});
  }
  context_.cursor = tile;
  ImGui::OpenPopup("map menu");
}

void EditCanvas::draw_menu() {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(8)});
  menu_open_ = ImGui::BeginPopup("map menu", ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!menu_open_) return;
  editor::Workspace& workspace = context_.workspace;
  const auto offer = [&](std::initializer_list<const char*> ids) {
    for (const char* id : ids) {
      if (workspace.actions.find(id)->available(workspace.mode)) action_menu_item(workspace, id);
    }
  };
  offer({"edit.play_from_cursor", "edit.add_ring", "edit.flip_bend", "edit.straighten", "edit.rename"});
  ImGui::Separator();
  offer({"edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete"});
  if (!context_.editor.has_selection()) offer({"edit.select_all", "view.fit", "level.resize"});
  if (key_pressed("Escape")) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void EditCanvas::draw_first_steps(ImDrawList& list) {
  const Camera& camera = context_.camera;
  const float wrap = std::min(px(400), camera.max().x - camera.min().x - px(20));
  float y = (camera.min().y + camera.max().y) / 2 - px(50);
  const auto centred = [&](std::string_view line, ImU32 ink, Font font) {
    const ImVec2 size = text_size(line, font, wrap);
    draw_text(list, {(camera.min().x + camera.max().x - size.x) / 2, y}, ink, line, font, wrap);
    y += size.y + px(8);
  };
  centred(icon::square_outline, color::faint, Font::heading);
  centred(context_.editor.choice.tool == editor::Tool::room ? "Drag here to draw your first room"
                                                            : "Choose Room (R), then drag here",
          color::text, Font::heading);
  centred("Or let Tools > Generate rooms make a start.", color::dim, Font::body);
}

}  // namespace waydown::ui
