#include "editor/art/figures.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/level/layout.hpp"
#include "core/level/vocabulary.hpp"
#include "editor/art/key_colors.hpp"

namespace waydown::art {
namespace {

constexpr float art_pixel = 1.0F / tile_pixels;
constexpr Color ink_color = rgb(0x11121b);
constexpr Color announcer_color = rgb(0xf2b134);
constexpr Color trigger_color = rgb(0xc79bf2);
constexpr Color ghost_color = rgb(0xff6b72);

/// Draws the layers of one figure, placed by pixels of the art and all with one tint.
struct Figure {
  Painter& painter;
  Sprites& sprites;
  Box box;
  Color tint = white;

  void put(const Sprite& sprite, Tile pixel = {}, Color color = white) const {
    const float unit = (box.max.x - box.min.x) * art_pixel;
    const Point min = box.min + corner_of(pixel) * unit;
    painter.sprite(sprite, {min, min + corner_of({sprite.area.w, sprite.area.h}) * unit},
                   multiply(color, tint));
  }
  void put(std::string_view name, Tile pixel = {}, Color color = white) const {
    put(builtin_sprite(name), pixel, color);
  }

  /// Any picture, as large as fits with its proportions kept.
  void fit(const Sprite& sprite) const {
    const float side = std::min(box.max.x - box.min.x, box.max.y - box.min.y);
    const auto longest = static_cast<float>(std::max(sprite.area.w, sprite.area.h));
    const Point half = corner_of({sprite.area.w, sprite.area.h}) * (side / longest / 2);
    painter.sprite(sprite, {box.centre() - half, box.centre() + half}, tint);
  }

  /// A key or a lock, with its colour's emblem at `emblem` within it.
  void put_colored(std::string_view name, std::string_view color, Tile pixel, Tile emblem) const {
    const Color shade = key_color(color);
    const bool dark = (shade & 0xFF) + 2 * (shade >> 8 & 0xFF) + (shade >> 16 & 0xFF) / 2 < 330;
    put(name, pixel, shade);
    put(sprites.emblem(color), pixel + emblem, dark ? white : ink_color);
  }
  void put_key(std::string_view color, bool kept) const {
    put_colored("key", color, {}, {2, 5});
    if (kept) put("kept");
  }
  void put_lock(std::string_view color, Tile pixel) const { put_colored("lock", color, pixel, {2, 4}); }

  void put_number(int number) const {
    const std::string digits = number > 99 ? "9+" : std::to_string(std::max(0, number));
    int x = digits.size() == 1 ? 6 : 4;
    for (const char digit : digits)
      put(std::string("digit-") + digit, {std::exchange(x, x + 4), 5}, rgb(0x8af0e0));
  }
};

std::string_view picture_name(const Object& object, bool used) {
  constexpr std::array<std::string_view, 3> monsters = {"slime", "guard", "bat"};
  switch (object.type) {
    case ObjectType::button:
      if (object.mode == ButtonMode::toggle) return used ? "lever-down" : "lever";
      if (object.mode == ButtonMode::repeat) return "plate";
      return used ? "button-down" : "button";
    case ObjectType::door:
      if (object.key.empty()) return used ? "gate-open" : "gate";
      return used ? "door-open" : "door";
    case ObjectType::chest: return used ? "chest-open" : "chest";
    case ObjectType::monster: return monsters.at(static_cast<std::size_t>(object.strategy));
    case ObjectType::decor: return "barrel";
    default: return name_of(object.type);
  }
}

bool casts_shadow(ObjectType type) {
  return type == ObjectType::key || type == ObjectType::treasure || type == ObjectType::monster ||
         type == ObjectType::chest;
}

void draw_on_tile(const Figure& figure, const Object& object, const Pose& pose) {
  if (!object.sprite.empty()) {
    // The user's picture has one state, so an open door fades to show that it no longer blocks.
    Figure own = figure;
    if (pose.used && !may_ring(object.type)) own.tint = faded(own.tint, 0.45F);
    own.fit(figure.sprites.named(object.sprite));
    if (object.type == ObjectType::key) figure.put_lock(object.color, {7, 5});
  } else {
    if (casts_shadow(object.type) && !pose.hidden) figure.put("shadow");
    if (object.type == ObjectType::key) return figure.put_key(object.color, object.kept);
    figure.put(picture_name(object, pose.used));
    if (object.type == ObjectType::counter) figure.put_number(pose.used ? 0 : object.count - pose.tally);
  }
  if (!object.key.empty() && !pose.used)
    figure.put_lock(object.key, {object.type == ObjectType::door ? 4 : 7, 5});
}

void frame(Painter& painter, Box box, float width, Color color) {
  painter.fill({box.min, {box.max.x, box.min.y + width}}, color);
  painter.fill({{box.min.x, box.max.y - width}, box.max}, color);
  painter.fill({{box.min.x, box.min.y + width}, {box.min.x + width, box.max.y - width}}, color);
  painter.fill({{box.max.x - width, box.min.y + width}, {box.max.x, box.max.y - width}}, color);
}

Box inset(Box box, float by) { return {box.min + Point{by, by}, box.max - Point{by, by}}; }

/// A band on the outermost tiles. A trigger's line and sign lie apart from an announcer's, as a room may have
/// both.
Box draw_ring(Painter& painter, const Object& object, Box box, Color tint) {
  const bool announces = object.type == ObjectType::announcer;
  const Color color = multiply(announces ? announcer_color : trigger_color, tint);
  const float narrowest = std::min(box.max.x - box.min.x, box.max.y - box.min.y);
  if (object.ring.empty() || narrowest <= 2) {
    painter.fill(box, faded(color, 0.13F));
  } else {
    frame(painter, box, 1, faded(color, 0.07F));
  }
  frame(painter, inset(box, (announces ? 2 : 4) * art_pixel), art_pixel, faded(color, 0.75F));
  const Point sign = announces ? box.min : Point{box.max.x - 1, box.min.y};
  return {sign, sign + Point{1, 1}};
}

Color tint_of(const Object& object, const Pose& pose) {
  float opacity = pose.opacity;
  if (pose.hidden) opacity *= 0.45F;
  if (pose.used && may_ring(object.type)) opacity *= 0.4F;
  return pose.ghost ? faded(rgb(0xffc4c8), opacity * 0.72F) : faded(white, opacity);
}

}  // namespace

Pose first_pose(const Object& object) {
  return {.hidden = object.hidden, .used = object.type == ObjectType::door && object.open};
}

void draw_object(Painter& painter, Sprites& sprites, const Object& object, Box box, const Pose& pose) {
  Figure figure{painter, sprites, box, tint_of(object, pose)};
  const bool wide = box.max.x - box.min.x > 1.5F || box.max.y - box.min.y > 1.5F;
  if (pose.ghost && !wide) {
    painter.fill(box, faded(ghost_color, 0.22F * pose.opacity));
    frame(painter, box, art_pixel / 2, faded(ghost_color, 0.6F * pose.opacity));
  }
  if (!wide) {
    draw_on_tile(figure, object, pose);
  } else if (may_ring(object.type)) {
    figure.box = draw_ring(painter, object, box, figure.tint);
    draw_on_tile(figure, object, pose);
  } else {
    const Tile corner{static_cast<int>(box.min.x), static_cast<int>(box.min.y)};
    const Rect area = span_of(corner, {static_cast<int>(box.max.x) - 1, static_cast<int>(box.max.y) - 1});
    const Rect seen = intersection(area, painter.visible());
    for (int y = seen.y; y < seen.y + seen.h; ++y) {
      for (int x = seen.x; x < seen.x + seen.w; ++x) {
        draw_on_tile({painter, sprites, box_of({x, y}), figure.tint}, object, pose);
      }
    }
    figure.box = box_of({corner.x, corner.y});
  }
  figure.tint = faded(white, pose.opacity);
  if (pose.ghost) {
    figure.put("mark-ghost", {9, 0});
  } else if (pose.hidden) {
    figure.put("mark-hidden", {7, 0});
  }
}

void draw_key(Painter& painter, Sprites& sprites, std::string_view color, bool kept, Box box) {
  Figure{painter, sprites, box}.put_key(color, kept);
}

void draw_player(Painter& painter, Box box, bool facing_left, bool mid_stride) {
  painter.sprite(builtin_sprite("shadow"), box, white);
  if (facing_left) std::swap(box.min.x, box.max.x);
  painter.sprite(builtin_sprite(mid_stride ? "player-stride" : "player"), box, white);
}

int layer_of(const Object& object) {
  if (object.type == ObjectType::decor) return 0;
  if (may_ring(object.type)) return 1;
  if (object.type == ObjectType::monster) return 4;
  return casts_shadow(object.type) ? 3 : 2;
}

Color dot_color(const Object& object) {
  switch (object.type) {
    case ObjectType::start: return rgb(0x93d975);
    case ObjectType::announcer: return announcer_color;
    case ObjectType::trigger: return trigger_color;
    case ObjectType::button: return rgb(0xd9434f);
    case ObjectType::key: return key_color(object.color);
    case ObjectType::treasure: return rgb(0x8af0e0);
    case ObjectType::door:
    case ObjectType::chest: return rgb(0xcf9558);
    case ObjectType::counter: return rgb(0x2fada2);
    case ObjectType::monster: return rgb(0x8a55c9);
    case ObjectType::waydown: return rgb(0xffe49a);
    case ObjectType::decor: break;
  }
  return rgb(0x74654e);
}

}  // namespace waydown::art
