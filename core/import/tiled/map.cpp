#include "core/import/tiled/map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/base/text.hpp"
#include "core/import/tiled/tile_data.hpp"

namespace waydown::import {
namespace {

/// What a layer takes from the groups around it.
struct LayerContext {
  Point offset;
  std::string words;
  std::string group;
  std::optional<bool> solid;
  std::uint32_t tint = 0xFFFFFF;
  double opacity = 1;  ///< 0 when it is switched off
  std::size_t depth = 0;
};

class TiledMapReader {
 public:
  explicit TiledMapReader(TiledProject& project) : project_(project), reading_(project.reading) {}

  SourceLevel read(const Path& file, const TiledNode& map) {
    if (!map.json() && std::string_view(map.xml().name()) != "map") map.refuse("this is not a Tiled map");
    const std::string orientation = map.text("orientation").value_or("orthogonal");
    isometric_ = orientation == "isometric";
    if (orientation != "orthogonal" && orientation != "oblique" && !isometric_) {
      map.refuse(fmt::format("the map is {}, and only orthogonal, isometric and oblique maps can be read",
                             orientation == "staggered" ? "staggered isometric" : orientation));
    }
    level_.name = to_utf8(file.stem());
    level_.file = file;
    level_.tile = {1.0 * map.integer("tilewidth", 1, 1 << 16), 1.0 * map.integer("tileheight", 1, 1 << 16)};
    // Along both axes of an isometric map, objects measure a cell by its height.
    if (isometric_) level_.tile.x = level_.tile.y;
    level_.fields = properties(map);
    const bool infinite = map.flag("infinite").value_or(false);
    if (!infinite) {
      level_.bounds = {0, 0, map.integer("width", 1, limits::max_side) * level_.tile.x,
                       map.integer("height", 1, limits::max_side) * level_.tile.y};
    }
    draws_ = reading_.options.pictures && orientation == "orthogonal";
    picture_ = {.background = parse_color(map.text("backgroundcolor").value_or("")), .tiles = {{}}};
    map.for_each("tileset", "tilesets",
                 [&](const TiledNode& entry) { project_.tilesets.add(entry, tilesets_); });
    layers(map, {});
    if (infinite) fit_bounds();
    if (draws_) level_.picture = std::make_shared<const MapPicture>(std::move(picture_));
    return std::move(level_);
  }

 private:
  SourceFields properties(const TiledNode& node) const {
    return project_.classes.with_defaults(project_.classes.properties(node), node.text("class").value_or(""));
  }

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
    // In an isometric map an offset lifts the picture, and moves nothing on the ground.
    if (!isometric_) {
      context.offset.x += node.number("offsetx").value_or(0);
      context.offset.y += node.number("offsety").value_or(0);
    }
    context.words += " " + node.text("class").value_or("");
    context.opacity *=
        node.flag("visible") == false ? 0 : std::clamp(node.number("opacity").value_or(1), 0.0, 1.0);
    context.tint = parse_color(node.text("tintcolor").value_or("")).value_or(context.tint);
    reading_.bytes.spend(context.words.size());
    reading_.fields.spend(1);
    keep_properties(node, name, context);
    const bool seen = draws_ && context.opacity > 0;
    MapPicture::Layer look{picture_area({context.offset.x, context.offset.y, level_.tile.x, level_.tile.y}),
                           context.tint, static_cast<float>(context.opacity)};
    if (type == "group") {
      context.words += " " + name;
      context.group = name;
      ++context.depth;
      layers(node, context);
    } else if (type == "objectgroup") {
      look.stamps = objects(node, name, context);
    } else if (type == "layer" || type == "tilelayer") {
      level_.grids.push_back({name, context.words, SourceGrid::Use::picture, level_.tile, context.offset,
                              patches(node), context.solid});
      if (seen) look.patches = level_.grids.back().patches;
    } else if (type == "imagelayer") {
      reading_.notes.add("Image layers are not carried over", name.empty() ? type : name);
      const TiledImage image = image_of(node);
      const Box box{context.offset.x + node.number("x").value_or(0),
                    context.offset.y + node.number("y").value_or(0)};
      if (image.sheet != nullptr) look.stamps = {{{.sheet = image.sheet, .box = picture_area(box)}}};
    } else {
      reading_.notes.add_loss("Layers of an unknown kind are not carried over", name.empty() ? type : name);
    }
    if (seen && type != "group") picture_.layers.push_back(std::move(look));
  }

  /// Adds the layer's objects, and returns their pictures in the order of drawing.
  std::vector<MapPicture::Stamp> objects(const TiledNode& layer, const std::string& name,
                                         const LayerContext& context) {
    std::vector<MapPicture::Stamp> stamps;
    layer.for_each("object", "objects", [&](const TiledNode& node) {
      auto [entity, stamp] = project_.objects.read(
          node, {tilesets_, context.offset, isometric_ ? std::optional(level_.tile) : std::nullopt});
      entity.layer = name;
      entity.group = context.group;
      entity.layer_words = context.words;
      if (context.solid == true && entity.solid_parts.empty() && says_solid(entity.fields) != false)
        entity.solid_parts = {entity.box};
      reading_.admit(entity);
      if (stamp && entity.visible && draws_) {
        stamp->entity = static_cast<int>(level_.entities.size());
        stamps.push_back(std::move(*stamp));
      }
      level_.entities.push_back(std::move(entity));
    });
    if (layer.text("draworder") != "index") std::ranges::stable_sort(stamps, {}, &MapPicture::Stamp::pivot_y);
    return stamps;
  }

  /// A layer's properties go with the map's. One such as collides=true also says what the layer is.
  void keep_properties(const TiledNode& node, const std::string& name, LayerContext& context) {
    const SourceFields fields = properties(node);
    if (fields.empty()) return;
    level_.fields.push_back(
        {fmt::format("layer {} {}", node.text("id").value_or(std::to_string(level_.fields.size())), name),
         fields_json(fields)});
    if (const auto solid = says_solid(fields)) context.solid = solid;
    for (const SourceField& field : fields) {
      if (field.json == "true") context.words += " " + field.name;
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
    read_tile_ids(data, format, count, [&](std::uint32_t id) {
      if (draws_ && flips_of(id) != 0) {
        patch.flips.resize(count);
        patch.flips[patch.cells.size()] = flips_of(id);
      }
      patch.cells.push_back(kind_of(data, id & ~tile_flag_bits));
    });
    return patch;
  }

  std::uint16_t kind_of(const TiledNode& where, std::uint32_t id) {
    if (id == 0) return 0;
    const auto [found, fresh] = kinds_.try_emplace(id, level_.tile_kinds.size());
    if (!fresh) return found->second;
    if (level_.tile_kinds.size() > UINT16_MAX)
      where.refuse("more kinds of tile than the limit of 65,535", "limit");
    const TileLookup tile = tilesets_.find(id);
    reading_.bytes.spend(tile.tileset.name.size());
    reading_.admit(tile.details.fields);
    level_.tile_kinds.push_back(tile_kind(tile));
    if (draws_) picture_.tiles.push_back(cell_picture(tile));
    if (!tile.details.fields.empty())
      level_.fields.push_back({"tile " + tile.id(), fields_json(tile.details.fields)});
    return found->second;
  }

  TileKind tile_kind(const TileLookup& tile) const {
    const TileDetails& details = tile.details;
    const Point middle{level_.tile.x / 2, tile.size().y - level_.tile.y / 2};
    const auto covers_middle = [&](Box box) {
      return box.x < middle.x && middle.x < box.x + box.w && box.y < middle.y && middle.y < box.y + box.h;
    };
    const std::optional<bool> said = says_solid(details.fields);
    return {.id = tile.id(),
            .name = details.kind,
            .solid = details.solid(),
            .passable = said == false,
            .partly_solid = !said && !isometric_ && details.solid() &&
                            std::ranges::none_of(details.shapes, covers_middle),
            .tags = details.terrain,
            .fields = details.fields};
  }

  /// A tile that is larger than its cell grows up and to the right.
  MapPicture::Cutout cell_picture(const TileLookup& tile) const {
    MapPicture::Cutout cutout = tile.cutout();
    const Point size = tile.tileset.fits_grid || tile.size().x <= 0 ? level_.tile : tile.size();
    cutout.box =
        picture_area({tile.tileset.offset.x, tile.tileset.offset.y + level_.tile.y - size.y, size.x, size.y});
    return cutout;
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
      for (const auto& [area, cells, flips] : grid.patches) {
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

  TiledProject& project_;
  Reading& reading_;
  TilesetList tilesets_;
  std::unordered_map<std::uint32_t, std::uint16_t> kinds_;
  bool isometric_ = false;
  bool draws_ = false;
  SourceLevel level_;
  MapPicture picture_;
};

}  // namespace

SourceLevel TiledProject::read_map(const Path& file, std::string text) {
  return TiledMapReader(*this).read(file, TiledFile(file, std::move(text), reading).root());
}

}  // namespace waydown::import
