#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "editor/art/key_colors.hpp"
#include "editor/art/wires.hpp"
#include "editor/model/edit/links.hpp"
#include "editor/model/edit/route.hpp"
#include "editor/panels/edit/overlays.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

using editor::Part;

// More than these would be clutter, not help.
constexpr std::size_t most_annotated_rooms = 40;
constexpr std::size_t most_marked_problems = 100;
constexpr std::size_t most_drawn_route_steps = 400;
constexpr std::size_t most_quiet_links = 6;
constexpr std::size_t most_stacked_speakers = 3;

bool has_speech(const Object& object) { return !object.lines(object.type->lesson).empty(); }

std::string speech_of(const Object& announcer, float width, bool whole) {
  const std::vector<std::string>& messages = announcer.lines(announcer.type->lesson);
  if (messages.empty()) return "No message yet";
  const std::size_t shown = std::min<std::size_t>(messages.size(), whole ? 4 : 1);
  // Wrapping leaves part of each line unused.
  const float length = width * (whole ? 5.F : 1.5F);
  std::string speech;
  for (std::size_t i = 0; i < shown; ++i)
    speech += (i > 0 ? "\n" : "") + ellipsized(messages[i], length, Font::small);
  return shown < messages.size() ? fmt::format("{} +{}", speech, messages.size() - shown) : speech;
}

ImU32 link_ink(const editor::Effect& effect, const Object& target) {
  switch (effect.kind) {
    case editor::Effect::Kind::unlock: return art::key_color(target.text(effect.name));
    case editor::Effect::Kind::lead: return color::text;
    case editor::Effect::Kind::precede: return color::good;
    default: return color::info;
  }
}

class Annotator {
 public:
  Annotator(EditContext& context, ImDrawList& list)
      : context_(context), index_(context.editor.index()), camera_(context.camera), list_(list) {}

  void draw_in_view() {
    std::vector<Part> parts = index_.parts_in(editor::grown(camera_.visible(), 1));
    const auto rooms = std::count_if(parts.begin(), parts.end(), [](Part part) { return part.is_room(); });
    const bool with_text = context_.shows_text() && static_cast<std::size_t>(rooms) <= most_annotated_rooms;
    const bool with_wires = context_.shows_wires();
    for (const Part part : parts) {
      if (!part.is_object()) continue;
      draw_route(index_.object(part), 0.55F);
      if (!with_wires) continue;
      std::vector<editor::Link> links = editor::links_to(index_, part, most_quiet_links);
      // The emblems on keys and locks say as much, and selecting either still shows these.
      std::erase_if(links, [&](const editor::Link& link) { return is_one_of_many(index_, link); });
      draw_quiet_links(links, 0.5F);
    }
    if (!with_text) return;
    for (const Part part : parts) {
      if (part.is_room()) draw_room_text(index_.level().rooms[part.index]);
      if (part.is_object() && has_speech(index_.object(part))) draw_speech({part}, *index_.area_of(part));
    }
  }

  void draw_for_selected(Part part) {
    draw_route(index_.object(part), 1);
    draw_quiet_links(editor::links_to(index_, part, 4 * most_quiet_links), 1);
    draw_quiet_links(editor::links_from(index_, part, 4 * most_quiet_links), 1);
  }

  void draw_problem_marks() {
    const std::span<const Problem> problems = context_.problems.all();
    const Rect visible = camera_.visible();
    for (const Problem& problem : problems.first(std::min(problems.size(), most_marked_problems))) {
      if (!problem.at || !visible.contains(*problem.at)) continue;
      const bool is_error = problem.severity == Severity::error;
      const char* sign = is_error ? icon::error : icon::warning;
      const ImVec2 at = camera_.corner(*problem.at + Tile{0, 1});
      const ImVec2 size = text_size(sign, Font::small);
      list_.AddCircleFilled(at, px(9), color::canvas, 12);
      draw_text(list_, {at.x - size.x / 2, at.y - size.y / 2}, is_error ? color::error : color::warning, sign,
                Font::small);
    }
  }

 private:
  void draw_room_text(const Room& room) {
    const float width = static_cast<float>(room.area.w) * camera_.tile_size();
    const std::string label = ellipsized(room.id, width - px(12), Font::small);
    draw_plate(list_, label_place(room.area, {text_size(label, Font::small).x + px(12), px(22)}), label,
               color::dim);
    draw_speech(editor::rings_of(index_, room), room.area);
  }

  /// Under the room, unless it would read as the name of the next one down. Then it takes a corner inside,
  /// clear of objects and of what that other room says.
  ImVec2 label_place(Rect room, ImVec2 size) const {
    const int columns = std::min(room.w, static_cast<int>(std::ceil(size.x / camera_.tile_size())));
    const int rows = static_cast<int>(std::ceil(size.y / camera_.tile_size()));
    const ImVec2 min = camera_.corner(room.corner());
    const ImVec2 max = camera_.to_screen(art::box_of(room).max);
    const std::vector<Part> below = index_.parts_in({room.x, room.y + room.h, room.w, rows + 1});
    if (below.empty() || !below.front().is_room()) return {min.x, max.y + size.y};
    const bool spoken_over = !editor::rings_of(index_, index_.level().rooms[below.front().index]).empty();
    for (const Tile corner : {Tile{0, 1}, Tile{1, 1}, Tile{1, 0}, Tile{0, 0}}) {
      const Rect covered{room.x + corner.x * (room.w - columns), room.y + corner.y * (room.h - rows), columns,
                         rows};
      if ((corner.y == 1 && spoken_over) || std::ranges::any_of(index_.parts_in(covered), &Part::is_object))
        continue;
      return {corner.x == 0 ? min.x : max.x - size.x, corner.y == 0 ? min.y + size.y : max.y};
    }
    return {min.x, max.y};
  }

  /// The start of what these objects say, over the area that they cover; all of it for a selected one.
  void draw_speech(const std::vector<Part>& speakers, Rect area) {
    ImVec2 at = camera_.corner(area.corner());
    at.y -= px(3);
    const float width = std::max(px(90), static_cast<float>(area.w + 1) * camera_.tile_size() - px(14));
    for (const Part part : std::span(speakers).first(std::min(speakers.size(), most_stacked_speakers))) {
      const Object& object = index_.object(part);
      if (object.type->lesson.empty()) continue;
      const bool whole = context_.editor.selected().size() == 1 && context_.editor.selected().front() == part;
      const ImU32 ink = has_speech(object) ? color::text : color::faint;
      const std::string speech = speech_of(object, width, whole);
      if (whole) at.y = std::max(at.y, camera_.min().y + text_size(speech, Font::small, width).y + px(8));
      at.y -= draw_plate(list_, at, speech, ink, width) + px(2);
    }
  }

  void draw_route(const Object& monster, float opacity) {
    const FieldDefinition* field = editor::field_of_kind(*monster.type, FieldKind::route);
    if (field == nullptr || !monster.place || !holds_at_first(field->shown_if, monster)) return;
    const std::vector<Tile> tiles =
        editor::route_tiles(monster.place->corner(),
                            std::string_view(monster.text(field->name)).substr(0, most_drawn_route_steps));
    const ImU32 ink = color::faded(color::warning, opacity);
    const float size = camera_.tile_size() * 0.13F;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
      const ImVec2 from = camera_.middle(tiles[i - 1]);
      const ImVec2 to = camera_.middle(tiles[i]);
      // Each arrow keeps to its right, so that the way back shows beside the way out.
      const art::Point step = art::corner_of(tiles[i] - tiles[i - 1]) * size;
      const ImVec2 at = {(from.x + to.x) / 2 - step.y * 1.3F, (from.y + to.y) / 2 + step.x * 1.3F};
      if (tiles[i] == tiles[i - 1]) list_.AddCircle(at, size * 2, ink, 12, px(2));
      list_.AddTriangleFilled({at.x + step.x, at.y + step.y},
                              {at.x - step.x - step.y, at.y - step.y + step.x},
                              {at.x - step.x + step.y, at.y - step.y - step.x}, ink);
    }
  }

  /// Locks, lessons, claims and stairs use no topic, so they are dotted where wires are solid.
  void draw_quiet_links(const std::vector<editor::Link>& links, float opacity) {
    for (const editor::Link& link : links) {
      if (link.effect.kind == editor::Effect::Kind::action) continue;
      const std::optional<Rect> from = index_.area_of(link.source);
      const std::optional<Rect> to = index_.area_of(link.target);
      if (!from || !to) continue;
      const Object& target = index_.object(link.target);

      draw_dots(art::socket_of(index_.object(link.source), *from), art::socket_of(target, *to),
                color::faded(link_ink(link.effect, target), opacity));
    }
  }

  void draw_dots(art::Point from, art::Point to, ImU32 ink) {
    const float tiles = std::hypot(to.x - from.x, to.y - from.y);
    const int dots = std::clamp(static_cast<int>(tiles * camera_.tile_size() / px(9)), 2, 60);
    const float radius = px(3) / 2;
    for (int dot = 1; dot < dots; ++dot) {
      const float along = static_cast<float>(dot) / static_cast<float>(dots);
      if (std::min(along, 1 - along) * tiles < 0.4F) continue;
      const ImVec2 at = camera_.to_screen(art::point_on_wire(from, to, along));
      list_.AddRectFilled({at.x - radius, at.y - radius}, {at.x + radius, at.y + radius}, ink);
    }
  }

  EditContext& context_;
  const editor::LevelIndex& index_;
  const Camera& camera_;
  ImDrawList& list_;
};

}  // namespace

void draw_annotations(EditContext& context, ImDrawList& list) {
  Annotator annotator(context, list);
  const bool is_small = context.editor.document().level().objects.size() <= art::few_objects;
  if (context.camera.tile_size() >= px(is_small ? 10 : 20)) annotator.draw_in_view();
  const std::vector<Part>& selected = context.editor.selected();
  if (selected.size() == 1 && selected.front().is_object()) annotator.draw_for_selected(selected.front());
  if (!context.editor.document().previewing()) annotator.draw_problem_marks();
}

float draw_plate(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 ink, float wrap) {
  const ImVec2 size = text_size(text, Font::small, wrap);
  const ImVec2 min = {at.x, at.y - size.y - px(6)};
  list.AddRectFilled(min, {at.x + size.x + px(12), at.y}, color::faded(color::card, 0.9F), px(4));
  draw_text(list, {min.x + px(6), min.y + px(3)}, ink, text, Font::small, wrap);
  return at.y - min.y;
}

}  // namespace waydown::ui
