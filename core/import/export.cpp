#include "core/import/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/import.hpp"
#include "core/import/reading.hpp"
#include "core/level/fields.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/layout.hpp"
#include "core/level/level_file.hpp"
#include "core/level/types/type.hpp"

namespace waydown::import {
namespace {

/// XML has no way to write most control characters, and changes the others.
bool survives_xml(std::string_view text) {
  const bool noncharacter = text.find("\xEF\xBF\xBE") != std::string_view::npos ||
                            text.find("\xEF\xBF\xBF") != std::string_view::npos;
  return !noncharacter && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
}

struct TiledProperty {
  std::string name;
  std::string_view type;
  std::string json;
};

/// The fields of `item` as properties, but for the `shown` ones, which Tiled has in its own terms.
std::vector<TiledProperty> tiled_properties(JsonValue item, FieldNames known,
                                            const std::vector<std::string_view>& shown) {
  std::vector<TiledProperty> properties;
  SourceFields more;
  for (const auto& [name, value] : item.fields()) {
    const bool is_known = std::ranges::count(known, name) > 0;
    const bool exact = is_known && (!value.is_string() || survives_xml(value.string()));
    if (exact && std::ranges::count(shown, name) > 0) continue;
    if (is_known && exported::holds_json(name)) {
      properties.push_back({name, "string", json_string(value.json())});
    } else if (exact && !value.is_array()) {
      properties.push_back({name,
                            value.is_string()                         ? "string"
                            : value.kind() == JsonValue::Kind::number ? "int"
                                                                      : "bool",
                            value.json()});
    } else {
      more.push_back({name, value.json()});
    }
  }
  if (!more.empty())
    properties.push_back({std::string(exported::more), "string", json_string(fields_json(more))});
  return properties;
}

void write_properties(JsonWriter& owner, const std::vector<TiledProperty>& properties) {
  if (properties.empty()) return;
  owner.list("properties", properties, [](std::string& out, const TiledProperty& property) {
    JsonWriter json(out);
    json.text("name", property.name);
    json.text("type", property.type);
    json.json("value", property.json);
    json.close();
  });
}

std::vector<std::string> floor_rows(const Level& level) {
  const Floor floor(level);
  std::vector<std::string> rows(level.height, std::string(level.width, '#'));
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) rows[y][x] = floor.is_floor({x, y}) ? '.' : '#';
  }
  return rows;
}

std::vector<TiledProperty> not_solid(std::vector<TiledProperty> properties) {
  properties.push_back({std::string(exported::godot_node), "string", json_string(exported::area_class)});
  return properties;
}

class TiledWriter {
 public:
  TiledWriter(const Level& level, const ExportTileset& tileset)
      : level_(level),
        tileset_(tileset),
        rooms_(level),
        floor_(floor_rows(level)),
        version_(lowest_version(level)) {}

  /// `saved` is the level's own JSON, which has each field as the reader wants it back.
  std::string write(JsonValue saved) {
    std::string out;
    JsonWriter json(out, JsonWriter::Layout::file);
    json.text("type", "map");
    json.text("version", "1.8");
    json.text("orientation", "orthogonal");
    json.text("renderorder", "right-down");
    json.flag("infinite", false);
    json.number("width", level_.width);
    json.number("height", level_.height);
    json.number("tilewidth", tileset_.tile_pixels);
    json.number("tileheight", tileset_.tile_pixels);
    write_properties(json, map_properties(saved));
    json.json("tilesets", "[" + tileset() + "]");
    const std::array layers = {tile_layer(), object_layer(saved, "rooms", 2, level_.rooms),
                               object_layer(saved, "hallways", 3, level_.hallways),
                               object_layer(saved, "objects", 4, level_.objects)};
    json.list("layers", layers, [](std::string& to, const std::string& layer) { to += layer; });
    json.number("nextlayerid", layers.size() + 1);
    json.number("nextobjectid", next_id_);
    json.close();
    return out;
  }

 private:
  std::vector<TiledProperty> map_properties(JsonValue saved) const {
    std::vector<std::string_view> shown = {"format", "version",  "width",  "height",
                                           "rooms",  "hallways", "objects"};
    Level least = level_;
    least.tiles = {};
    exported::patch_tiles(least, floor_);
    const bool whole_rows = std::ranges::equal(level_.tiles, floor_);
    if (whole_rows || least.tiles == level_.tiles) shown.emplace_back("tiles");
    std::vector<TiledProperty> properties = tiled_properties(saved, level_fields(version_), shown);
    properties.push_back({std::string(exported::version), "int", std::to_string(version_)});
    if (whole_rows) properties.push_back({std::string(exported::whole_rows), "bool", "true"});
    return properties;
  }

  std::string tileset() const {
    return fmt::format(
        R"({{"firstgid": 1, "name": "waydown", "image": {0}, "imagewidth": {2}, "imageheight": {1}, )"
        R"("tilewidth": {1}, "tileheight": {1}, "margin": 0, "spacing": 0, "columns": 2, "tilecount": 2, )"
        R"("tiles": [{{"id": 0, "type": "floor"}}, {{"id": 1, "type": "wall", )"
        R"("properties": [{{"name": "collides", "type": "bool", "value": true}}], )"
        R"("objectgroup": {{"id": 2, "type": "objectgroup", "name": "", "draworder": "index", "x": 0, "y": 0, )"
        R"("opacity": 1, "visible": true, "objects": [{{"id": 1, "name": "", "type": "", "x": 0, "y": 0, )"
        R"("width": {1}, "height": {1}, "rotation": 0, "visible": true}}]}}}}]}})",
        json_string(tileset_.image), tileset_.tile_pixels, 2 * tileset_.tile_pixels);
  }

  static void begin_layer(JsonWriter& json, std::string_view type, std::string_view name, int id) {
    json.number("id", id);
    json.text("type", type);
    json.text("name", name);
    json.number("x", 0);
    json.number("y", 0);
    json.number("opacity", 1);
    json.flag("visible", true);
  }

  std::string tile_layer() const {
    std::string out;
    JsonWriter json(out);
    begin_layer(json, "tilelayer", "floor", 1);
    json.number("width", level_.width);
    json.number("height", level_.height);
    json.key("data") += '[';
    for (const std::string& row : floor_) {
      out += "\n      ";
      for (const char tile : row) out += tile == '.' ? "1," : "2,";
    }
    out.back() = ']';
    json.close();
    return out;
  }

  template <class Item>
  std::string object_layer(JsonValue saved, std::string_view name, int id, const SharedList<Item>& items) {
    std::string out;
    JsonWriter layer(out);
    begin_layer(layer, "objectgroup", name, id);
    layer.text("draworder", "index");
    layer.key("objects") += '[';
    if (!items.empty()) {
      std::size_t index = 0;
      for (const JsonValue fields : saved.at(name).items()) {
        JsonWriter json(out += index == 0 ? "\n      " : ",\n      ");
        json.number("id", next_id_++);
        json.text("name", survives_xml(items[index].id) ? items[index].id : printable(items[index].id));
        write_item(json, items[index++], fields);
        json.close();
      }
    }
    out += ']';
    layer.close();
    return out;
  }

  /// Tiled 1.8 reads `type` and drops `class`; later versions read both.
  void write_shape(JsonWriter& json, std::string_view type, Rect area) const {
    const long long pixels = tileset_.tile_pixels;
    json.text("type", type);
    json.number("x", area.x * pixels);
    json.number("y", area.y * pixels);
    json.number("width", area.w * pixels);
    json.number("height", area.h * pixels);
    json.number("rotation", 0);
    json.flag("visible", true);
  }

  /// A side below 1 is an error that only a property can keep.
  static std::vector<std::string_view> shown_fields(Rect area) {
    if (area.w < 1 || area.h < 1) return {"id", "type"};
    return {"id", "type", "x", "y", "w", "h"};
  }

  void write_item(JsonWriter& json, const Room& room, JsonValue fields) const {
    write_shape(json, tileset_.for_godot_3 ? exported::area_class : "room", room.area);
    write_properties(json, not_solid(tiled_properties(fields, room_fields, shown_fields(room.area))));
  }

  void write_item(JsonWriter& json, const Hallway& hallway, JsonValue fields) const {
    std::vector<Tile> corners = hallway_corners(hallway, rooms_);
    corners.resize(std::max<std::size_t>(corners.size(), 2), corners.empty() ? Tile{} : corners[0]);
    write_shape(json, tileset_.for_godot_3 ? exported::area_class : "hallway",
                {corners[0].x, corners[0].y, 0, 0});
    json.list("polyline", corners, [&](std::string& out, Tile corner) {
      const Tile way = corner - corners[0];
      out += fmt::format(R"({{"x": {}, "y": {}}})", (way.x + 0.5) * tileset_.tile_pixels,
                         (way.y + 0.5) * tileset_.tile_pixels);
    });
    write_properties(json, not_solid(tiled_properties(fields, hallway_fields, {"id"})));
  }

  void write_item(JsonWriter& json, const Object& object, JsonValue fields) {
    const auto area = area_of(object, rooms_);
    // Objects with no place stand in a row above the map, where they can be picked.
    write_shape(json, object.type->name, area ? *area : Rect{placeless_++, -1});
    const Rect own = object.ring.empty() ? object.place.value_or(Rect()) : Rect{0, 0, 0, 0};
    std::vector<TiledProperty> properties =
        tiled_properties(fields, object_fields(object, version_), shown_fields(own));
    if (!object.place && object.ring.empty())
      properties.push_back({std::string(exported::placeless), "bool", "true"});
    // A ring would otherwise fill its room with a solid body in the importer for Godot 3.
    if (tileset_.for_godot_3 && !object.ring.empty()) json.flag("point", true);
    write_properties(json, not_solid(std::move(properties)));
  }

  const Level& level_;
  const ExportTileset& tileset_;
  RoomIndex rooms_;
  std::vector<std::string> floor_;
  int version_;
  int next_id_ = 1;
  int placeless_ = 0;
};

Result<std::string> unchecked_map_text(const Level& level, const ExportTileset& tileset) {
  const auto saved = JsonSource::parse(level_text(level));
  if (!saved) return fail(saved.error());
  std::string text;
  return saved->read([&](JsonValue root) { text = TiledWriter(level, tileset).write(root); }).map([&] {
    return std::move(text);
  });
}

}  // namespace

void exported::patch_tiles(Level& level, const std::vector<std::string>& floor) {
  const Floor before(level);
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) {
      if (before.is_floor({x, y}) == (floor[y][x] == '.')) continue;
      while (static_cast<int>(level.tiles.size()) <= y) level.tiles.push_back("");
      std::string& row = level.tiles.edit(y);
      row.resize(std::max<std::size_t>(row.size(), x + 1), ' ');
      row[x] = floor[y][x];
    }
  }
}

Result<std::string> tiled_map_text(const Level& level, const ExportTileset& tileset, const Path& map) {
  Result<std::string> text = unchecked_map_text(level, tileset);
  if (!text) return text;
  // A map spells a level out at length, so a level within its own limits can pass those of an import.
  const Result<Source> source = read_source(map, {.reader = [&](const Path&) { return text; }});
  const Result<Import> back = source ? convert(*source) : fail(source.error());
  if (back) return text;
  return fail({.kind = back.error().kind,
               .cause = "not exported, since the map would not import again: " + back.error().cause});
}

}  // namespace waydown::import
