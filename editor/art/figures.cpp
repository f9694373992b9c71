#include "editor/art/figures.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/art/own_art.hpp"

namespace waydown::art {
namespace {

constexpr float art_pixel = 1.0F / tile_pixels;
constexpr Color ink_color = rgb(0x11121b);
constexpr Color ghost_color = rgb(0xff6b72);

Color ink_on(Color shade) {
  return (shade & 0xFF) + 2 * (shade >> 8 & 0xFF) + (shade >> 16 & 0xFF) / 2 < 330 ? white : ink_color;
}

/// A type that chooses no colour gets one from its name.
Color type_color(const Type& type) {
  return type.builtin || type.look.color != TypeLook().color ? rgb(type.look.color) : key_color(type.name);
}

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
    put(name, pixel, shade);
    put(sprites.emblem(color), pixel + emblem, ink_on(shade));
  }
  void put_key(std::string_view color, bool kept) const {
    put_colored("key", color, {}, {2, 5});
    if (kept) put("kept");
  }
  void put_lock(std::string_view color, Tile pixel) const { put_colored("lock", color, pixel, {2, 4}); }

  /// For a type with no sprite: a token in its colour, with the first letters of its name.
  void put_token(const Type& type) const {
    const Color shade = type_color(type);
    put("token", {}, shade);
    std::string letters;
    for (const char letter : type.name) {
      if (letters.size() < 3 && letter >= 'a' && letter <= 'z') letters += letter;
    }
    if (letters.empty()) return put(sprites.emblem(type.name), {5, 5}, ink_on(shade));
    int x = 8 - 2 * static_cast<int>(letters.size());
    for (const char letter : letters)
      put(std::string("letter-") + letter, {std::exchange(x, x + 4), 5}, ink_on(shade));
  }

  void put_number(int number) const {
    const std::string digits = number > 99 ? "9+" : std::to_string(std::max(0, number));
    int x = digits.size() == 1 ? 6 : 4;
    const float unit = (box.max.x - box.min.x) * art_pixel;
    painter.fill({box.min + corner_of({x - 1, 4}) * unit, box.min + corner_of({16 - x, 11}) * unit},
                 multiply(rgb(0x1d2031), tint));
    for (const char digit : digits)
      put(std::string("digit-") + digit, {std::exchange(x, x + 4), 5}, rgb(0x8af0e0));
  }
};

void draw_picture(Figure figure, const Object& object, const Pose& pose) {
  const Type& type = *object.type;
  const bool has_sprite = pose.sprite >= 0 && pose.sprite < std::ssize(type.look.sprites);
  const Case* chosen = has_sprite ? &type.look.sprites[pose.sprite] : nullptr;
  const Sprite* builtin =
      object.sprite.empty() && chosen != nullptr ? find_builtin_sprite(chosen->text) : nullptr;
  // The user's picture has one state, so an open door fades to show that it no longer blocks.
  const bool one_state = !object.sprite.empty() || (!type.builtin && type.look.sprites.size() < 2);
  if (one_state && !type.may_ring && pose.used) figure.tint = faded(figure.tint, 0.45F);
  const std::string& item = object.text(type.look.tint);
  if (object.sprite.empty() && type.look.shadow && !pose.hidden) figure.put("shadow");
  if (!object.sprite.empty()) {
    figure.fit(figure.sprites.named(object.sprite));
  } else if (chosen == nullptr) {
    figure.put_token(type);
  } else if (builtin == nullptr) {
    figure.fit(figure.sprites.named(chosen->text, type.look.folder));
  } else if (chosen->text == "key" && !item.empty()) {
    return figure.put_key(item, object.flag("kept"));
  } else {
    figure.put(*builtin);
  }
  if (!item.empty()) figure.put_lock(item, {7, 5});
}

void draw_on_tile(const Figure& figure, const Object& object, const Pose& pose, bool with_lock = true) {
  const TypeLook& look = object.type->look;
  draw_picture(figure, object, pose);
  if (look.number && object.sprite.empty()) figure.put_number(pose.number);
  if (!with_lock || look.lock.empty()) return;
  if (const std::string& item = object.text(look.lock); !item.empty() && !pose.used) {
    figure.put_lock(item, {object.type->doorway ? 4 : 7, 5});
  }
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
  const bool announces = !object.type->lesson.empty();
  const Color color = multiply(type_color(*object.type), tint);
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
  if (object.type->may_ring && pose.used) opacity *= 0.4F;
  return pose.ghost ? faded(rgb(0xffc4c8), opacity * 0.72F) : faded(white, opacity);
}

}  // namespace

Pose pose_of(const Object& object, const VariableValues& values) {
  const TypeLook& look = object.type->look;
  const Case* sprite = first_case(look.sprites, object, values);
  return {.hidden = values[hidden_variable] != 0,
          .used = value_of(look.used, object, values) != 0,
          .number = look.number ? value_of(*look.number, object, values) : 0,
          .sprite = sprite == nullptr ? -1 : static_cast<int>(sprite - look.sprites.data())};
}

Pose first_pose(const Object& object) { return pose_of(object, first_values(object)); }

void draw_object(Painter& painter, Sprites& sprites, const Object& object, Box box, const Pose& pose) {
  Figure figure{painter, sprites, box, tint_of(object, pose)};
  const bool wide = box.max.x - box.min.x > 1.5F || box.max.y - box.min.y > 1.5F;
  if (pose.ghost && !wide) {
    painter.fill(box, faded(ghost_color, 0.22F * pose.opacity));
    frame(painter, box, art_pixel / 2, faded(ghost_color, 0.6F * pose.opacity));
  }
  if (sprites.own().draw_object(painter, object, box, figure.tint, pose.used)) {
    figure.box.max = box.min + Point{1, 1};
  } else if (!wide) {
    draw_on_tile(figure, object, pose);
  } else if (object.type->may_ring) {
    figure.box = draw_ring(painter, object, box, figure.tint);
    draw_on_tile(figure, object, pose);
  } else {
    const Tile corner{static_cast<int>(box.min.x), static_cast<int>(box.min.y)};
    const Rect area = span_of(corner, {static_cast<int>(box.max.x) - 1, static_cast<int>(box.max.y) - 1});
    const Rect seen = intersection(area, painter.visible());
    for (int y = seen.y; y < seen.y + seen.h; ++y) {
      for (int x = seen.x; x < seen.x + seen.w; ++x) {
        draw_on_tile({painter, sprites, box_of({x, y}), figure.tint}, object, pose,
                     Tile{x, y} == area.centre());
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

void draw_player(Painter& painter, Sprites& sprites, Box box, bool facing_left, bool mid_stride) {
  painter.sprite(builtin_sprite("shadow"), box, white);
  if (facing_left) std::swap(box.min.x, box.max.x);
  if (sprites.own().draw_hero(painter, box, mid_stride)) return;
  painter.sprite(builtin_sprite(mid_stride ? "player-stride" : "player"), box, white);
}

int layer_of(const Object& object) { return object.type->look.layer; }

Color dot_color(const Object& object) {
  const std::string& item = object.text(object.type->look.tint);
  return item.empty() ? type_color(*object.type) : key_color(item);
}

}  // namespace waydown::art
