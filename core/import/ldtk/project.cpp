// Reads an LDtk project, from format version 0.5 on.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "core/import/ldtk/definitions.hpp"
#include "core/level/campaign.hpp"

namespace waydown::import {
namespace {

void for_each_tile(JsonValue layer, const std::function<void(JsonValue)>& visit) {
  for_each_of(layer, "gridTiles", visit);
  for_each_of(layer, "autoLayerTiles", visit);
}

class LdtkReader {
 public:
  LdtkReader(JsonValue project, Reading& reading) : reading_(reading), defined_(project, reading) {}

  SourceLevel level(JsonValue listed) {
    const auto external = listed.find("externalRelPath");
    if (!external || listed.find("layerInstances")) return embedded_level(listed);
    const Path file = resolve_path(reading_.file, external->string());
    auto text = reading_.read(file);
    if (!text) external->refuse(describe(text.error()), text.error().kind);
    const JsonSource source = value_or_throw(JsonSource::parse(std::move(*text), to_utf8(file)));
    return embedded_level(root_of(source));
  }

 private:
  const LdtkTileset& tileset_of(JsonValue owner, std::string_view field) {
    const auto uid = owner.find(field);
    return defined_.tilesets[uid ? uid->integer() : -1];
  }

  SourceLevel embedded_level(JsonValue value) {
    level_ = {.name = value.at("identifier").string(),
              .file = reading_.file,
              .bounds = {0, 0, ldtk_length(value.at("pxWid")), ldtk_length(value.at("pxHei"))}};
    reading_.notes.begin_level(level_.name);
    level_.fields = fields(value, {.cell = {defined_.default_grid, defined_.default_grid}});
    picture_ = {};
    for_each_of(value, "layerInstances", [&](JsonValue instance) { layer(instance); });
    background(value);
    std::ranges::reverse(picture_.layers);
    picture_.tiles.resize(level_.tile_kinds.size());
    if (reading_.options.pictures) level_.picture = std::make_shared<const MapPicture>(std::move(picture_));

    const auto is_logic = [](const SourceGrid& grid) { return grid.use == SourceGrid::Use::logic; };
    const auto logic = std::ranges::find_if(level_.grids, [&](const SourceGrid& grid) {
      return is_logic(grid) && std::ranges::max(grid.patches[0].cells) > 0;
    });
    if (logic != level_.grids.end()) {
      level_.tile = logic->cell;
      // Where an integer grid gives the rules, tiles are only looks.
      for (SourceGrid& grid : level_.grids) grid.use = is_logic(grid) ? grid.use : SourceGrid::Use::derived;
    }
    if (level_.tile.x == 0) level_.tile = {defined_.default_grid, defined_.default_grid};
    return std::move(level_);
  }

  void background(JsonValue level) {
    if (const auto color = level.find("__bgColor")) picture_.background = parse_color(color->string());
    const auto image = level.find("bgRelPath");
    if (!image) return;
    reading_.notes.add("Background images are not carried over", image->string());
    const auto place = level.find("__bgPos");
    if (!place) return;
    std::vector<int> crop;
    for_each_of(*place, "cropRect", [&](JsonValue item) { crop.push_back(ldtk_pixels(ldtk_length(item))); });
    crop.resize(4);
    const Point at = ldtk_pair(place->at("topLeftPx"));
    const Point scale = ldtk_pair(place->at("scale"));
    picture_.layers.push_back(
        {.stamps = {{{defined_.sheet_at(*image),
                      {crop[0], crop[1], crop[2], crop[3]},
                      picture_area({at.x, at.y, crop[2] * scale.x, crop[3] * scale.y})}}}});
  }

  void layer(JsonValue value) {
    const double size = value.at("__gridSize").integer(1, 1 << 16);
    SourceGrid grid{.name = value.at("__identifier").string(),
                    .cell = {size, size},
                    .offset = {ldtk_length(value, "__pxTotalOffsetX", ldtk_length(value, "pxOffsetX", 0)),
                               ldtk_length(value, "__pxTotalOffsetY", ldtk_length(value, "pxOffsetY", 0))}};
    const auto visible = value.find("visible");
    seen_ = reading_.options.pictures && (!visible || visible->boolean());
    picture_.layers.push_back(
        {.first_cell = picture_area({grid.offset.x, grid.offset.y, size, size}),
         .opacity = static_cast<float>(std::clamp(ldtk_length(value, "__opacity", 1), 0.0, 1.0))});
    const std::string type = value.at("__type").string();
    if (type == "Entities") {
      return for_each_of(value, "entityInstances", [&](JsonValue item) {
        if (level_.tile.x == 0) level_.tile = grid.cell;
        level_.entities.push_back(entity(item, grid));
      });
    }
    constexpr int most = limits::max_coordinate;
    Patch patch{{0, 0, value.at("__cWid").integer(1, most), value.at("__cHei").integer(1, most)}};
    const std::size_t count = static_cast<std::size_t>(patch.area.w) * static_cast<std::size_t>(patch.area.h);
    reading_.cells.spend(count);
    patch.cells.resize(count);
    if (type == "IntGrid") {
      grid.use = SourceGrid::Use::logic;
      integer_cells(value, grid.name, patch);
    } else {
      grid.use = type == "Tiles" ? SourceGrid::Use::picture : SourceGrid::Use::derived;
      tile_cells(value, grid, patch);
    }
    if (seen_) draw_tiles(value, grid, patch);
    if (level_.tile.x == 0 && std::ranges::max(patch.cells) > 0) level_.tile = grid.cell;
    grid.patches.push_back(std::move(patch));
    level_.grids.push_back(std::move(grid));
  }

  std::uint16_t add_kind(JsonValue where, TileKind kind) {
    constexpr std::size_t cost_of_a_text = 32;
    if (level_.tile_kinds.size() > UINT16_MAX)
      where.refuse("more kinds of tile than the limit of 65,535", "limit");
    reading_.bytes.spend(kind.id.size() + kind.name.size() + kind.family.size());
    for (const std::string& tag : kind.tags) reading_.bytes.spend(cost_of_a_text + tag.size());
    reading_.admit(kind.fields);
    level_.tile_kinds.push_back(std::move(kind));
    return static_cast<std::uint16_t>(level_.tile_kinds.size() - 1);
  }

  void integer_cells(JsonValue layer, const std::string& name, Patch& patch) {
    std::map<int, std::uint16_t> kinds = {{0, 0}};
    const auto kind_of = [&](int value) {
      const auto [found, fresh] = kinds.try_emplace(value);
      if (!fresh) return found->second;
      TileKind kind = defined_.values[name][value];
      kind.id = fmt::format("{}:{}", name, value);
      return found->second = add_kind(layer, std::move(kind));
    };
    const auto csv = layer.find("intGridCsv");
    if (!csv) {
      // Before version 0.8 only the cells in use are listed, and values start at 0.
      return for_each_of(layer, "intGrid", [&](JsonValue cell) {
        const int index = cell.at("coordId").integer(0, static_cast<int>(patch.cells.size()) - 1);
        patch.cells[index] = kind_of(cell.at("v").integer(-1, UINT16_MAX) + 1);
      });
    }
    std::size_t count = 0;
    for (const JsonValue cell : csv->items()) {
      if (count++ < patch.cells.size()) patch.cells[count - 1] = kind_of(cell.integer(0));
    }
    if (count != patch.cells.size()) {
      csv->refuse(fmt::format("the layer is {} by {}, but has {}", patch.area.w, patch.area.h,
                              count_of(count, "cell")));
    }
  }

  void tile_cells(JsonValue layer, const SourceGrid& grid, Patch& patch) {
    const LdtkTileset& tileset = tileset_of(layer, "__tilesetDefUid");
    std::map<int, std::uint16_t> kinds;
    for_each_tile(layer, [&](JsonValue tile) {
      const Point at = ldtk_pair(tile.at("px"));
      const Tile cell{static_cast<int>(std::floor(at.x / grid.cell.x)),
                      static_cast<int>(std::floor(at.y / grid.cell.y))};
      if (!patch.area.contains(cell)) return;
      const int id = static_cast<int>(ldtk_length(tile, "t", 0));
      const auto described = tileset.tiles.find(id);
      std::uint16_t& kind = kinds[id];
      if (kind == 0) {
        TileKind added = described == tileset.tiles.end() ? TileKind() : described->second;
        added.id = fmt::format("{}:{}", tileset.name, id);
        added.family = grid.name + ":tile";
        kind = add_kind(layer, std::move(added));
      }
      // Tiles may be stacked in a cell, and a plain one does not hide what another means.
      std::uint16_t& there = patch.cells[cell.y * patch.area.w + cell.x];
      if (there == 0 || described != tileset.tiles.end()) there = kind;
    });
  }

  void draw_tiles(JsonValue layer, const SourceGrid& grid, const Patch& patch) {
    const LdtkTileset& tileset = tileset_of(layer, "__tilesetDefUid");
    const int side = tileset.tile_size > 0 ? tileset.tile_size : ldtk_pixels(grid.cell.x);
    MapPicture::Layer& look = picture_.layers.back();
    for_each_tile(layer, [&](JsonValue tile) {
      const Point at = ldtk_pair(tile.at("px"));
      const Point from = tile.find("src") ? ldtk_pair(tile.at("src")) : Point();
      const int flips = static_cast<int>(ldtk_length(tile, "f", 0));
      look.stamps.push_back(
          {{tileset.sheet,
            {ldtk_pixels(from.x), ldtk_pixels(from.y), side, side},
            picture_area({at.x + grid.offset.x, at.y + grid.offset.y, 1.0 * side, 1.0 * side})},
           static_cast<std::uint8_t>((flips & 1) * MapPicture::horizontal +
                                     (flips >> 1 & 1) * MapPicture::vertical),
           static_cast<float>(ldtk_length(tile, "a", 1))});
    });
    // An integer grid that no tiles follow has no look but Waydown's.
    const bool followed = defined_.followed.contains(static_cast<int>(ldtk_length(layer, "layerDefUid", -1)));
    if (look.stamps.empty() && tileset.name.empty() && !followed && look.opacity > 0.5F)
      look.patches = {patch};
  }

  SourceEntity entity(JsonValue value, const SourceGrid& layer) {
    SourceEntity entity{.kind = value.at("__identifier").string(), .layer = layer.name};
    if (const auto iid = value.find("iid")) entity.reference = iid->string();
    const EntityShape& shape = defined_.shapes[entity.kind];
    const auto own_pivot = value.find("__pivot");
    const Point pivot = own_pivot ? ldtk_pair(*own_pivot) : shape.pivot;
    const Point size{ldtk_length(value, "width", shape.size.x), ldtk_length(value, "height", shape.size.y)};
    const Point at = ldtk_pair(value.at("px"));
    entity.box = {at.x + layer.offset.x - pivot.x * size.x, at.y + layer.offset.y - pivot.y * size.y, size.x,
                  size.y};
    // A pivot on the entity's edge lies between two cells; it stands in the inner one.
    const auto inward = [](double share, double length, double cell) {
      const double margin = std::min(length, cell) / 2;
      return std::max(margin, std::min(share * length, length - margin));
    };
    entity.anchor = {entity.box.x + inward(pivot.x, size.x, layer.cell.x),
                     entity.box.y + inward(pivot.y, size.y, layer.cell.y)};
    entity.fields = fields(value, layer);
    if (const auto tags = value.find("__tags"); tags && tags->json() != "[]")
      entity.looks.push_back({"tags", tags->json()});
    for_each_of(value, "__tags", [&](JsonValue tag) { entity.tags.push_back(tag.string()); });
    if (says_solid(entity.fields) == true) entity.solid_parts = {entity.box};
    if (const auto tile = value.find("__tile"); tile && seen_ && tile->find("w"))
      draw_entity(*tile, entity, pivot);
    reading_.admit(entity);
    return entity;
  }

  void draw_entity(JsonValue tile, const SourceEntity& entity, Point pivot) {
    const auto side = [&](std::string_view name) { return ldtk_pixels(ldtk_length(tile, name, 0)); };
    const Rect part{side("x"), side("y"), std::max(1, side("w")), std::max(1, side("h"))};
    Box box = entity.box;
    if (defined_.shapes[entity.kind].keeps_proportions) {
      const double scale = std::min(box.w / part.w, box.h / part.h);
      box = {box.x + (box.w - part.w * scale) * pivot.x, box.y + (box.h - part.h * scale) * pivot.y,
             part.w * scale, part.h * scale};
    }
    picture_.layers.back().stamps.push_back(
        {.cutout = {tileset_of(tile, "tilesetUid").sheet, part, picture_area(box)},
         .entity = static_cast<int>(level_.entities.size())});
  }

  SourceFields fields(JsonValue owner, const SourceGrid& layer) {
    SourceFields all;
    for_each_of(owner, "fieldInstances", [&](JsonValue instance) {
      const std::string name = instance.at("__identifier").string();
      const auto value = instance.find("__value");
      SourceField& field = all.emplace_back(value ? json_field(name, *value) : SourceField{name, "null"});
      field.members.clear();  // LDtk has no classes: an object is a reference, a point or a tile
      const auto add = [&](JsonValue item) {
        if (!item.is_object()) return;
        if (const auto iid = item.find("entityIid")) field.references.push_back(iid->string());
        if (const auto column = item.find("cx")) {
          field.points.push_back({(ldtk_length(*column) + 0.5) * layer.cell.x + layer.offset.x,
                                  (ldtk_length(item.at("cy")) + 0.5) * layer.cell.y + layer.offset.y});
        }
      };
      if (value) value->is_array() ? for_each_of(instance, "__value", add) : add(*value);
      reading_.fields.spend(field.texts.size() / 2 + field.points.size());
    });
    return all;
  }

  Reading& reading_;
  LdtkDefinitions defined_;
  SourceLevel level_;
  MapPicture picture_;
  bool seen_ = false;  ///< the layer being read is to be drawn
};

}  // namespace

void read_ldtk(JsonValue project, Reading& reading, Source& source) {
  std::vector<std::pair<JsonValue, std::optional<std::size_t>>> listed;  // each with its world
  const auto list_world = [&](JsonValue world, const std::string& name) {
    const auto layout = world.find("worldLayout");
    const bool joined = layout && (layout->string() == "Free" || layout->string() == "GridVania");
    for_each_of(world, "levels", [&](JsonValue level) {
      if (listed.size() == limits::max_campaign_levels) {
        level.refuse("more levels than the limit of " + with_commas(limits::max_campaign_levels), "limit");
      }
      listed.emplace_back(level, joined ? std::optional(source.worlds.size()) : std::nullopt);
    });
    source.worlds.push_back(name);
  };
  list_world(project, to_utf8(reading.file.stem()));
  for_each_of(project, "worlds", [&](JsonValue world) {
    const auto name = world.find("identifier");
    list_world(world, name ? name->string() : "");
  });
  if (listed.empty()) project.refuse("the project has no levels");
  source.shared_references = source.top_layer_first = true;
  LdtkReader reader(project, reading);
  for (const auto& [value, world] : listed) {
    reading.progress(source.levels.size(), listed.size());
    SourceLevel& level = source.levels.emplace_back(reader.level(value));
    if (!world) continue;
    level.place = {*world,
                   static_cast<int>(ldtk_length(value, "worldDepth", 0)),
                   {ldtk_length(value, "worldX", 0), ldtk_length(value, "worldY", 0)}};
  }
}

}  // namespace waydown::import
