#include "core/import/tiled/tilesets.hpp"

#include "core/base/numbers.hpp"
#include "core/import/tiled/tile_data.hpp"
#include "core/import/words.hpp"

namespace waydown::import {
namespace {

Point alignment_of(std::string_view name) {
  if (name.empty() || name == "unspecified") return {0, 1};
  return {name.ends_with("left")    ? 0
          : name.ends_with("right") ? 1
                                    : 0.5,
          name.starts_with("top")      ? 0
          : name.starts_with("bottom") ? 1
                                       : 0.5};
}

bool says_solid(const SourceField& field) {
  const Words words(field.name);
  if (field.json == "false") return words.size() == 1 && words.has("walkable passable");
  return field.json == "true" && words.has(wall_words) && !words.has("no not non");
}

TileDetails tile_details(const TiledNode& tile) {
  TileDetails details{.kind = tile.object_class(), .fields = tile.properties()};
  if (tile.json()) {
    details.image = tile.text("image").value_or("");
    details.size = {tile.number("imagewidth").value_or(0), tile.number("imageheight").value_or(0)};
  } else if (const auto image = tile.child("image")) {
    details.image = image->text("source").value_or("");
    details.size = {image->number("width").value_or(0), image->number("height").value_or(0)};
  }
  if (const auto shapes = tile.child("objectgroup")) {
    shapes->for_each("object", "objects", [&](const TiledNode&) { details.solid = true; });
  }
  for (const SourceField& field : details.fields) details.solid |= says_solid(field);
  return details;
}

std::shared_ptr<const Tileset> read_tileset(const TiledNode& node) {
  Tileset tileset{.name = node.text("name").value_or(""),
                  .tile_size = {node.number("tilewidth").value_or(0), node.number("tileheight").value_or(0)},
                  .alignment = alignment_of(node.text("objectalignment").value_or(""))};
  if (const auto offset = node.child("tileoffset")) {
    tileset.offset = {offset->number("x").value_or(0), offset->number("y").value_or(0)};
  }
  if (const auto tiles = node.child("tiles"); tiles && tiles->json() && tiles->json()->is_object()) {
    for (const auto& [index, value] : tiles->json()->fields()) {  // before Tiled 1.2
      tileset.tiles[to_tile_id(node, parse_number(index))] = tile_details(node.with(value));
    }
  } else {
    node.for_each("tile", "tiles", [&](const TiledNode& tile) {
      tileset.tiles[to_tile_id(tile, tile.number("id"))] = tile_details(tile);
    });
  }
  return std::make_shared<const Tileset>(std::move(tileset));
}

}  // namespace

TileLookup TilesetList::find(std::uint32_t id) const {
  static const Tileset no_tileset{.name = "tile"};
  static const TileDetails plain;
  auto entry = list_.upper_bound(id);
  if (entry == list_.begin()) return {no_tileset, plain, id};
  const auto& [first_id, tileset] = *--entry;
  const auto details = tileset->tiles.find(id - first_id);
  return {*tileset, details == tileset->tiles.end() ? plain : details->second, id - first_id};
}

void TilesetReader::add(const TiledNode& entry, TilesetList& list) {
  const std::uint32_t first_id = to_tile_id(entry, entry.number("firstgid").value_or(1));
  const auto source = entry.text("source");
  if (!source) return list.add(first_id, read_tileset(entry));
  const Path path = entry.resolve(*source);
  std::shared_ptr<const Tileset>& tileset = files_[path.lexically_normal()];
  if (tileset == nullptr) {
    if (auto text = reading_.read(path)) {
      tileset = read_tileset(TiledFile(path, std::move(*text), reading_).root());
    } else {
      reading_.notes.add("A tileset cannot be read, so its tiles have no classes or fields",
                         describe(text.error()));
      tileset = std::make_shared<const Tileset>(Tileset{.name = to_utf8(path.stem())});
    }
  }
  list.add(first_id, tileset);
}

}  // namespace waydown::import
