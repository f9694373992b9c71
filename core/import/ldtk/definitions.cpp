#include "core/import/ldtk/definitions.hpp"

#include <algorithm>
#include <cmath>

#include "core/level/campaign.hpp"

namespace waydown::import {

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

int ldtk_pixels(double length) { return static_cast<int>(std::clamp(length, 0.0, 65536.0)); }

LdtkDefinitions::LdtkDefinitions(JsonValue project, Reading& reading) : reading_(reading) {
  const auto grid = project.find("defaultGridSize");
  default_grid = grid ? grid->integer(1, 1 << 16) : 16;
  const auto definitions = project.find("defs");
  if (!definitions) return;
  for_each_of(*definitions, "entities", [&](JsonValue entity) {
    const auto mode = entity.find("tileRenderMode");
    shapes[entity.at("identifier").string()] = {
        {ldtk_length(entity, "width", 0), ldtk_length(entity, "height", 0)},
        {ldtk_length(entity, "pivotX", 0), ldtk_length(entity, "pivotY", 0)},
        !mode || mode->string() == "FitInside"};
  });
  for_each_of(*definitions, "layers", [&](JsonValue layer) { read_values(layer); });
  for_each_of(*definitions, "tilesets", [&](JsonValue tileset) { read_tileset(tileset); });
}

void LdtkDefinitions::read_values(JsonValue layer) {
  if (const auto source = layer.find("autoSourceLayerDefUid")) followed.insert(source->integer());
  std::map<int, std::string> groups;
  for_each_of(layer, "intGridValuesGroups", [&](JsonValue group) {
    if (const auto name = group.find("identifier")) groups[group.at("uid").integer()] = name->string();
  });
  std::map<int, TileKind>& kinds = values[layer.at("identifier").string()];
  int position = 0;
  for_each_of(layer, "intGridValues", [&](JsonValue entry) {
    ++position;  // old versions number the values by their order
    const auto value = entry.find("value");
    TileKind& kind = kinds[value ? value->integer() : position];
    if (const auto name = entry.find("identifier")) kind.name = name->string();
    if (const auto group = entry.find("groupUid"); group && groups.contains(group->integer())) {
      kind.tags = {groups[group->integer()]};
      reading_.bytes.spend(kind.tags[0].size());
    }
  });
}

std::shared_ptr<const MapPicture::Sheet> LdtkDefinitions::sheet_at(JsonValue path) const {
  return std::make_shared<const MapPicture::Sheet>(
      MapPicture::Sheet{resolve_path(reading_.file, path.string()).lexically_normal()});
}

void LdtkDefinitions::read_tileset(JsonValue value) {
  LdtkTileset& tileset = tilesets[value.at("uid").integer()];
  tileset.name = value.at("identifier").string();
  tileset.tile_size = ldtk_pixels(ldtk_length(value, "tileGridSize", 0));
  if (const auto path = value.find("relPath")) tileset.sheet = sheet_at(*path);
  for_each_of(value, "enumTags", [&](JsonValue tag) {
    const std::string name = tag.at("enumValueId").string();
    for_each_of(tag, "tileIds", [&](JsonValue id) {
      reading_.bytes.spend(sizeof(TileKind) + name.size());
      tileset.tiles[id.integer()].tags.push_back(name);
    });
  });
  for_each_of(value, "customData", [&](JsonValue entry) {
    // The data is free text, in which many teams write a JSON object.
    const std::string text = entry.at("data").string();
    const auto json = JsonSource::parse(text);
    TileKind& kind = tileset.tiles[entry.at("tileId").integer()];
    kind.fields = json && root_of(*json).is_object() ? json_field("", root_of(*json)).members
                                                     : SourceFields{text_field("data", text)};
    kind.solid = says_solid(kind.fields) == true;
    kind.passable = says_solid(kind.fields) == false;
  });
}

}  // namespace waydown::import
