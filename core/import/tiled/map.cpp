// Reads a Tiled map, as XML or JSON.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/text.hpp"
#include "core/import/tiled/objects.hpp"
#include "core/import/tiled/tile_data.hpp"

namespace waydown::import {
namespace {

/// What a layer takes from the groups around it.
struct LayerContext {
  Point offset;
  std::string groups;
  std::size_t depth = 0;
};

class TiledMapReader {
 public:
  explicit TiledMapReader(Reading& reading)
      : reading_(reading), tileset_reader_(reading), objects_(reading, tileset_reader_) {}

  SourceLevel read(const TiledNode& map) {
    if (!map.json() && std::string_view(map.xml().name()) != "map") map.refuse("this is not a Tiled map");
    const std::string orientation = map.text("orientation").value_or("orthogonal");
    if (orientation != "orthogonal") {
      map.refuse(fmt::format(
          "the map is {}, and Waydown's levels are square grids: only orthogonal maps can be imported",
          orientation == "staggered" ? "staggered isometric" : orientation));
    }
    level_.name = to_utf8(reading_.file.stem());
    level_.tile = {1.0 * map.integer("tilewidth", 1, 1 << 16), 1.0 * map.integer("tileheight", 1, 1 << 16)};
    level_.fields = map.properties();
    const bool infinite = map.flag("infinite").value_or(false);
    if (!infinite) {
      level_.bounds = {0, 0, map.integer("width", 1, limits::max_side) * level_.tile.x,
                       map.integer("height", 1, limits::max_side) * level_.tile.y};
    }
    map.for_each("tileset", "tilesets",
                 [&](const TiledNode& entry) { tileset_reader_.add(entry, tilesets_); });
    layers(map, {});
    if (infinite) fit_bounds();
    return std::move(level_);
  }

 private:
  void layers(const TiledNode& parent, const LayerContext& context) {
    if (context.depth > limits::max_nesting) {
      parent.refuse(fmt::format("groups nest deeper than the limit of {}", limits::max_nesting), "limit");
    }
    parent.for_each(nullptr, "layers", [&](const TiledNode& node) { layer(node, context); });
  }

  void layer(const TiledNode& node, LayerContext context) {
    const std::string type = node.json() ? node.text("type").value_or("") : node.xml().name();
    if (type == "tileset" || type == "properties" || type == "editorsettings") return;
    const std::string name = node.text("name").value_or("");
    context.offset.x += node.number("offsetx").value_or(0);
    context.offset.y += node.number("offsety").value_or(0);
    context.groups += " " + node.text("class").value_or("");
    reading_.bytes.spend(context.groups.size());
    reading_.fields.spend(1);
    keep_properties(node, name, context);
    if (type == "group") {
      layers(node, {context.offset, context.groups + " " + name, context.depth + 1});
    } else if (type == "objectgroup") {
      node.for_each("object", "objects", [&](const TiledNode& object) {
        level_.entities.push_back(objects_.read(object, tilesets_, name, context.offset));
      });
    } else if (type == "layer" || type == "tilelayer") {
      level_.grids.push_back(
          {name, context.groups, SourceGrid::Use::picture, level_.tile, context.offset, patches(node)});
    } else {
      reading_.notes.add(type == "imagelayer" ? "Image layers are not carried over"
                                              : "Layers of an unknown kind are not carried over",
                         name.empty() ? type : name);
    }
  }

  /// A layer's properties go with the map's. One such as collides=true also says what the layer is.
  void keep_properties(const TiledNode& node, const std::string& name, LayerContext& context) {
    const SourceFields fields = node.properties();
    if (fields.empty()) return;
    level_.fields.push_back(
        {fmt::format("layer {} {}", node.text("id").value_or(std::to_string(level_.fields.size())), name),
         fields_json(fields)});
    for (const SourceField& field : fields) {
      if (field.json == "true") context.groups += " " + field.name;
    }
  }

  std::vector<Patch> patches(const TiledNode& layer) {
    const auto data = layer.json() ? layer : layer.child("data");
    if (!data) return {};
    std::vector<Patch> all;
    constexpr int far = limits::max_coordinate;
    data->for_each("chunk", "chunks", [&](const TiledNode& chunk) {
      all.push_back(
          patch(chunk, *data, {chunk.integer("x", -far, far), chunk.integer("y", -far, far)}, chunk));
    });
    // An infinite map's empty layer has neither chunks nor tiles.
    const bool has_tiles = layer.json() ? layer.child("data").has_value()
                                        : data->child("tile") || !trim(data->xml().text().get()).empty();
    if (all.empty() && has_tiles) all.push_back(patch(*data, *data, {}, layer));
    return all;
  }

  Patch patch(const TiledNode& data, const TiledNode& format, Tile corner, const TiledNode& sized) {
    Patch patch{{corner.x, corner.y, sized.integer("width", 1, limits::max_side),
                 sized.integer("height", 1, limits::max_side)}};
    const std::size_t count = static_cast<std::size_t>(patch.area.w) * patch.area.h;
    reading_.cells.spend(count);
    patch.cells.reserve(count);
    read_tile_ids(data, format, count,
                  [&](std::uint32_t id) { patch.cells.push_back(kind_of(data, id & ~tile_flag_bits)); });
    return patch;
  }

  std::uint16_t kind_of(const TiledNode& where, std::uint32_t id) {
    if (id == 0) return 0;
    const auto [found, fresh] = kinds_.try_emplace(id, level_.tile_kinds.size());
    if (!fresh) return found->second;
    if (level_.tile_kinds.size() > UINT16_MAX)
      where.refuse("more kinds of tile than the limit of 65,535", "limit");
    const TileLookup tile = tilesets_.find(id);
    level_.tile_kinds.push_back({tile.id(), tile.details.kind, tile.details.solid});
    reading_.bytes.spend(tile.tileset.name.size());
    if (!tile.details.fields.empty())
      level_.fields.push_back({"tile " + tile.id(), fields_json(tile.details.fields)});
    return found->second;
  }

  /// An infinite map is as large as what is on it.
  void fit_bounds() {
    Point least{HUGE_VAL, HUGE_VAL};
    Point most{-HUGE_VAL, -HUGE_VAL};
    const auto include = [&](double x, double y) {  // in tiles
      least = {std::min(least.x, std::floor(x)), std::min(least.y, std::floor(y))};
      most = {std::max(most.x, std::floor(x)), std::max(most.y, std::floor(y))};
    };
    const Point tile = level_.tile;
    for (const SourceGrid& grid : level_.grids) {
      const Point shift{grid.offset.x / tile.x + 0.5, grid.offset.y / tile.y + 0.5};
      for (const auto& [area, cells] : grid.patches) {
        for (int i = 0; i < area.w * area.h; ++i) {
          const Tile cell{area.x + i % area.w, area.y + i / area.w};
          if (cells[i] != 0) include(cell.x + shift.x, cell.y + shift.y);
        }
      }
    }
    for (const SourceEntity& entity : level_.entities)
      include(entity.anchor.x / tile.x, entity.anchor.y / tile.y);
    if (least.x > most.x) include(0, 0);
    level_.bounds = {least.x * tile.x, least.y * tile.y, (most.x - least.x + 1) * tile.x,
                     (most.y - least.y + 1) * tile.y};
    reading_.notes.add(fmt::format(
        "The infinite map is cut to what is on it: its tile ({}, {}) is now (0, 0)", least.x, least.y));
  }

  Reading& reading_;
  TilesetReader tileset_reader_;
  TilesetList tilesets_;
  TiledObjects objects_;
  std::unordered_map<std::uint32_t, std::uint16_t> kinds_;
  SourceLevel level_;
};

}  // namespace

SourceLevel read_tiled(std::string text, Reading& reading) {
  return TiledMapReader(reading).read(TiledFile(reading.file, std::move(text), reading).root());
}

}  // namespace waydown::import
