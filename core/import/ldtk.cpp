// Reads an LDtk project, from format version 0.5 on.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.hpp"
#include "core/import/reading.hpp"
#include "core/level/campaign.hpp"

namespace waydown::import {
namespace {

double ldtk_length(JsonValue value) {
  const double length = value.number();
  if (std::abs(length) > longest_length) value.refuse("this number is too large", "limit");
  return length;
}

double ldtk_length(JsonValue owner, std::string_view name, double otherwise) {
  const auto value = owner.find(name);
  return value ? ldtk_length(*value) : otherwise;
}

Point ldtk_pair(JsonValue value) {
  std::vector<double> pair;
  for (const JsonValue item : value.items()) {
    if (pair.size() == 2) break;
    pair.push_back(ldtk_length(item));
  }
  if (pair.size() != 2) value.refuse("expected [x, y]");
  return {pair[0], pair[1]};
}

void for_each_of(JsonValue owner, std::string_view list, const std::function<void(JsonValue)>& visit) {
  if (const auto items = owner.find(list)) {
    for (const JsonValue item : items->items()) visit(item);
  }
}

/// Before version 0.8 an entity's size and pivot are only in its definition.
struct EntityShape {
  Point size;
  Point pivot;
};

class LdtkReader {
 public:
  LdtkReader(JsonValue project, Reading& reading) : reading_(reading) {
    const auto grid = project.find("defaultGridSize");
    default_grid_ = grid ? grid->integer(1, 1 << 16) : 16;
    const auto definitions = project.find("defs");
    if (!definitions) return;
    for_each_of(*definitions, "entities", [&](JsonValue entity) {
      shapes_[entity.at("identifier").string()] = {
          {ldtk_length(entity, "width", 0), ldtk_length(entity, "height", 0)},
          {ldtk_length(entity, "pivotX", 0), ldtk_length(entity, "pivotY", 0)}};
    });
    for_each_of(*definitions, "layers", [&](JsonValue layer) { read_value_names(layer); });
  }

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
  void read_value_names(JsonValue layer) {
    std::map<int, std::string>& names = value_names_[layer.at("identifier").string()];
    int position = 0;
    for_each_of(layer, "intGridValues", [&](JsonValue entry) {
      ++position;  // old versions number the values by their order
      const auto value = entry.find("value");
      if (const auto name = entry.find("identifier"))
        names[value ? value->integer() : position] = name->string();
    });
  }

  SourceLevel embedded_level(JsonValue value) {
    level_ = {.name = value.at("identifier").string(),
              .bounds = {0, 0, ldtk_length(value.at("pxWid")), ldtk_length(value.at("pxHei"))}};
    reading_.notes.begin_level(level_.name);
    level_.fields = fields(value, {.cell = {default_grid_, default_grid_}});
    if (const auto image = value.find("bgRelPath")) {
      reading_.notes.add("Background images are not carried over", image->string());
    }
    if (const auto neighbours = value.find("__neighbours"); neighbours && neighbours->json() != "[]") {
      reading_.notes.add("Walking off the edge into a neighbouring level is not carried over");
    }
    for_each_of(value, "layerInstances", [&](JsonValue instance) { layer(instance); });
    const auto is_logic = [](const SourceGrid& grid) { return grid.use == SourceGrid::Use::logic; };
    const auto logic = std::ranges::find_if(level_.grids, is_logic);
    if (logic != level_.grids.end()) {
      level_.tile = logic->cell;
      // Where an integer grid gives the rules, tiles are only looks.
      for (SourceGrid& grid : level_.grids) grid.use = is_logic(grid) ? grid.use : SourceGrid::Use::derived;
    }
    if (level_.tile.x == 0) level_.tile = {default_grid_, default_grid_};
    return std::move(level_);
  }

  void layer(JsonValue value) {
    const double size = value.at("__gridSize").integer(1, 1 << 16);
    SourceGrid grid{.name = value.at("__identifier").string(),
                    .cell = {size, size},
                    .offset = {ldtk_length(value, "__pxTotalOffsetX", ldtk_length(value, "pxOffsetX", 0)),
                               ldtk_length(value, "__pxTotalOffsetY", ldtk_length(value, "pxOffsetY", 0))}};
    if (level_.tile.x == 0) level_.tile = grid.cell;
    const std::string type = value.at("__type").string();
    if (type == "Entities") {
      return for_each_of(value, "entityInstances",
                         [&](JsonValue item) { level_.entities.push_back(entity(item, grid)); });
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
    grid.patches.push_back(std::move(patch));
    level_.grids.push_back(std::move(grid));
  }

  std::uint16_t add_kind(JsonValue where, TileKind kind) {
    if (level_.tile_kinds.size() > UINT16_MAX)
      where.refuse("more kinds of tile than the limit of 65,535", "limit");
    reading_.bytes.spend(kind.id.size() + kind.name.size());
    level_.tile_kinds.push_back(std::move(kind));
    return static_cast<std::uint16_t>(level_.tile_kinds.size() - 1);
  }

  void integer_cells(JsonValue layer, const std::string& name, Patch& patch) {
    std::map<int, std::uint16_t> kinds = {{0, 0}};
    const auto kind_of = [&](int value) {
      const auto [found, fresh] = kinds.try_emplace(value);
      if (fresh)
        found->second = add_kind(layer, {fmt::format("{}:{}", name, value), value_names_[name][value]});
      return found->second;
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
    const std::uint16_t kind = add_kind(layer, {grid.name + ":tile"});
    for (const std::string_view list : {"gridTiles", "autoLayerTiles"}) {
      for_each_of(layer, list, [&](JsonValue tile) {
        const Point at = ldtk_pair(tile.at("px"));
        const Tile cell{static_cast<int>(std::floor(at.x / grid.cell.x)),
                        static_cast<int>(std::floor(at.y / grid.cell.y))};
        if (patch.area.contains(cell)) patch.cells[cell.y * patch.area.w + cell.x] = kind;
      });
    }
  }

  SourceEntity entity(JsonValue value, const SourceGrid& layer) {
    SourceEntity entity{.kind = value.at("__identifier").string(), .layer = layer.name};
    if (const auto iid = value.find("iid")) entity.reference = iid->string();
    const EntityShape& shape = shapes_[entity.kind];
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
    reading_.admit(entity);
    return entity;
  }

  SourceFields fields(JsonValue owner, const SourceGrid& layer) {
    SourceFields all;
    for_each_of(owner, "fieldInstances", [&](JsonValue instance) {
      const std::string name = instance.at("__identifier").string();
      const auto value = instance.find("__value");
      SourceField& field = all.emplace_back(value ? json_field(name, *value) : SourceField{name, "null"});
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
  double default_grid_ = 0;
  std::map<std::string, EntityShape> shapes_;
  std::map<std::string, std::map<int, std::string>> value_names_;
  SourceLevel level_;
};

}  // namespace

std::vector<SourceLevel> read_ldtk(JsonValue project, Reading& reading) {
  LdtkReader reader(project, reading);
  std::vector<SourceLevel> levels;
  const auto read_world = [&](JsonValue world) {
    for_each_of(world, "levels", [&](JsonValue level) {
      if (levels.size() == limits::max_campaign_levels) {
        level.refuse("more levels than the limit of " + with_commas(limits::max_campaign_levels), "limit");
      }
      levels.push_back(reader.level(level));
    });
  };
  read_world(project);
  for_each_of(project, "worlds", read_world);
  if (levels.empty()) project.refuse("the project has no levels");
  reading.notes.begin_level("");
  if (levels.size() > 1)
    reading.notes.add("The world map is not carried over: the campaign has the levels in file order");
  return levels;
}

}  // namespace waydown::import
