#include "editor/model/teaching/page_art.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/base/text.hpp"
#include "core/level/layout.hpp"
#include "core/play/rules/compiled_level.hpp"
#include "core/teaching/web/compiled_json.hpp"
#include "core/teaching/web/page.hpp"
#include "editor/art/figures.hpp"
#include "editor/art/own_art.hpp"
#include "editor/art/scenery.hpp"

namespace waydown::editor {
namespace {

using teaching::json_array;

/// The art draws every larger number alike.
constexpr int largest_drawn_number = 100;
/// A picture of the user's fills one tile, which no screen shows larger than this.
constexpr int largest_page_sprite = 256;
/// The size of a tile of the user's own floors and walls, which keeps art of 8, 16 and 32 pixels exact.
constexpr int own_ground_pixels = 32;

std::string css_color(art::Color color) {
  return fmt::format(R"("#{:02x}{:02x}{:02x}")", color & 0xFF, color >> 8 & 0xFF, color >> 16 & 0xFF);
}

std::string png_json(const art::Image& image) {
  return json_string(teaching::png_data_url(art::png_bytes(image)));
}

/// Writes down what is drawn with it.
class StrokeWriter final : public art::Painter {
 public:
  Rect visible() const override { return area_; }
  void fill(art::Box box, art::Color color) override { add(box, color, css_color(color)); }
  void sprite(const art::Sprite& sprite, art::Box box, art::Color tint) override {
    add(box, tint, std::to_string(sprite_number(sprite, tint | art::rgb(0))));
  }
  /// Only wires are lines, and a tester sees none.
  void line(std::span<const art::Point> /*points*/, art::Color /*color*/, float /*width*/) override {}

  /// The number of what `draw` draws, given a box of this size.
  template <class Draw>
  std::size_t record(Draw draw, int width = 1, int height = 1) {
    area_ = {0, 0, width, height};
    draw(art::box_of(area_));
    return drawings.number_of(json_array(std::exchange(strokes_, {})));
  }

  teaching::TextPool sprites;
  teaching::TextPool drawings;

 private:
  void add(art::Box box, art::Color color, std::string_view what) {
    strokes_.push_back(fmt::format("[{},{},{},{},{:.2g},{}]", box.min.x, box.min.y, box.max.x - box.min.x,
                                   box.max.y - box.min.y, art::opacity_of(color) / 255.0, what));
  }

  /// A canvas cannot tint, so each shade is a sprite of its own.
  std::size_t sprite_number(const art::Sprite& sprite, art::Color shade) {
    const Rect area = sprite.area;
    const auto [known, is_new] = numbers_.try_emplace({sprite.sheet, area.x, area.y, area.w, area.h, shade});
    if (!is_new) return known->second;
    art::Image image(area.w, area.h);
    for (int y = 0; y < area.h; ++y) {
      for (int x = 0; x < area.w; ++x)
        image.at(x, y) = art::multiply(sprite.sheet->at(area.x + x, area.y + y), shade);
    }
    if (const int longest = std::max(area.w, area.h); longest > largest_page_sprite) {
      image = art::resized(image, std::max(1, area.w * largest_page_sprite / longest),
                           std::max(1, area.h * largest_page_sprite / longest));
    }
    return known->second = sprites.number_of(png_json(image));
  }

  Rect area_;
  std::vector<std::string> strokes_;
  std::map<std::tuple<std::shared_ptr<const art::Image>, int, int, int, int, art::Color>, std::size_t>
      numbers_;
};

/// The different tiles of the levels' floors and walls.
class GroundTiles {
 public:
  explicit GroundTiles(int size) : size_(size) {}

  std::string ground_json(art::Sprites& sprites, const art::Scene& scene, Rect frame) {
    art::Terrain terrain(size_);
    std::vector<std::string> rows;
    for (int y = frame.y; y < frame.y + frame.h; ++y) {
      const art::Image strip = paint_ground(terrain, sprites, scene, {frame.x, y, frame.w, 1});
      std::vector<std::size_t> numbers;
      for (int x = 0; x < frame.w; ++x) {
        std::vector<art::Color> pixels;
        for (int row = 0; row < size_; ++row)
          pixels.insert(pixels.end(), &strip.at(x * size_, row), &strip.at(x * size_, row) + size_);
        numbers.push_back(numbers_.try_emplace(std::move(pixels), numbers_.size()).first->second);
      }
      rows.push_back(fmt::format("[{}]", fmt::join(numbers, ",")));
    }
    return json_array(rows);
  }

  std::string sheet_json(teaching::TextPool& sprites) const {
    const int columns = static_cast<int>(std::ceil(std::sqrt(numbers_.size())));
    art::Image sheet(columns * size_, columns * size_);
    for (const auto& [pixels, number] : numbers_) {
      const Tile place{static_cast<int>(number) % columns * size_,
                       static_cast<int>(number) / columns * size_};
      for (int row = 0; row < size_; ++row)
        std::copy_n(&pixels[row * size_], size_, &sheet.at(place.x, place.y + row));
    }
    return fmt::format(R"({{"sprite":{},"size":{},"columns":{}}})", sprites.number_of(png_json(sheet)), size_,
                       columns);
  }

 private:
  int size_;
  std::map<std::vector<art::Color>, std::size_t> numbers_;
};

/// Objects of one level with equal keys look alike.
std::string look_key(const Level& level, const play::Instance& instance) {
  const Object& object = *instance.object;
  std::string key = fmt::format("{} {} {} {} {}", object.type->name, instance.home.w, instance.home.h,
                                object.ring.empty(), json_string(object.sprite));
  for (const FieldDefinition& field : object.type->fields) {
    const auto* text = std::get_if<std::string>(&object.value(field));
    key += text != nullptr && field.kind != FieldKind::topic ? json_string(*text)
                                                             : fmt::format(" {}", number_of(object, field));
  }
  const MapArt* map = level.map_art.get();
  const bool drawn_by_id =
      map != nullptr && (map->objects.contains(object.id) || map->unseen.contains(object.id));
  return drawn_by_id ? key + json_string(object.id) : key;
}

/// Its drawing in every pose, and the rules that choose among them.
std::string look_json(StrokeWriter& writer, art::Sprites& sprites, const play::Instance& instance) {
  const Object& object = *instance.object;
  const TypeLook& look = object.type->look;
  std::vector<std::string> cases, drawings;
  for (const Case& each : look.sprites) cases.push_back(teaching::term_json(each.test));
  cases.emplace_back("1");
  for (int sprite = 0; sprite < std::ssize(cases); ++sprite) {
    for (int used = 0; used <= (look.used.is_nothing() ? 0 : 1); ++used) {
      for (int number = 0; number <= (look.number ? largest_drawn_number : 0); ++number) {
        const art::Pose pose{.used = used != 0, .number = number, .sprite = sprite};
        const auto draw = [&](art::Box box) { draw_object(writer, sprites, object, box, pose); };
        drawings.push_back(fmt::format(R"("{},{},{}":{})", sprite, used, number,
                                       writer.record(draw, instance.home.w, instance.home.h)));
      }
    }
    if (cases[sprite] == "1") break;
  }
  return fmt::format(R"({{"layer":{},"cases":{},"used":{},"number":{},"drawings":{{{}}}}})",
                     art::layer_of(object), json_array(cases), teaching::term_json(look.used),
                     teaching::term_json(look.number.value_or(Term())), fmt::join(drawings, ","));
}

std::string level_art_json(StrokeWriter& writer, teaching::TextPool& looks,
                           const teaching::CourseLevel& each) {
  art::Sprites sprites(each.file.parent_path());
  sprites.own().follow(each.level, sprites.folder());
  art::Scene scene;
  scene.follow(each.level);
  const play::CompiledLevel compiled(each.level);
  const bool has_own_art = !each.level.art.empty() || each.level.map_art != nullptr;
  Rect frame = art::drawn_area(each.level);
  if (has_own_art) frame = art::enclosing(frame, each.level.bounds());
  std::map<std::string, std::size_t> known;
  std::vector<std::string> objects, items;
  for (const play::Instance& instance : compiled.instances) {
    if (!instance.placed()) {
      objects.emplace_back("null");
      continue;
    }
    frame = art::enclosing(frame, instance.home);
    const auto [look, is_new] = known.try_emplace(look_key(each.level, instance));
    if (is_new) look->second = looks.number_of(look_json(writer, sprites, instance));
    objects.push_back(std::to_string(look->second));
  }
  for (const std::string_view item : compiled.items) {
    const auto key = [&](bool kept) {
      return writer.record([&](art::Box box) { draw_key(writer, sprites, item, kept, box); });
    };
    items.push_back(item.empty() ? "null" : fmt::format("[{},{}]", key(false), key(true)));
  }
  std::vector<std::size_t> player;
  for (const bool left : {false, true}) {
    for (const bool striding : {false, true})
      player.push_back(
          writer.record([&](art::Box box) { draw_player(writer, sprites, box, left, striding); }));
  }
  GroundTiles tiles(has_own_art ? own_ground_pixels : art::tile_pixels);
  const std::string ground = tiles.ground_json(sprites, scene, frame);
  return fmt::format(R"({{"frame":{},"ground":{},"tiles":{},"looks":{},"items":{},"player":[{}]}})",
                     teaching::rect_json(frame), ground, tiles.sheet_json(writer.sprites),
                     json_array(objects), json_array(items), fmt::join(player, ","));
}

}  // namespace

std::string page_art_json(const teaching::Course& course) {
  StrokeWriter writer;
  teaching::TextPool looks;
  std::vector<std::string> levels;
  for (const teaching::CourseLevel& each : course.levels)
    levels.push_back(level_art_json(writer, looks, each));
  const std::size_t treasure =
      writer.record([&](art::Box box) { writer.sprite(art::builtin_sprite("treasure"), box, art::white); });
  return fmt::format(
      R"({{"sprites":{},"drawings":{},"looks":{},"mostNumber":{},"rock":{},"treasure":{},"levels":{}}})",
      json_array(writer.sprites.texts()), json_array(writer.drawings.texts()), json_array(looks.texts()),
      largest_drawn_number, css_color(art::rock_color), treasure, json_array(levels));
}

}  // namespace waydown::editor
