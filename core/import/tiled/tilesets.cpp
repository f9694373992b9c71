#include "core/import/tiled/tilesets.hpp"

#include <algorithm>
#include <set>

#include "core/base/numbers.hpp"
#include "core/import/tiled/shapes.hpp"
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

int image_pixels(std::optional<double> number) {
  return static_cast<int>(std::clamp(number.value_or(0), 0.0, 65536.0));
}

std::vector<Box> collision_shapes(const TiledNode& group) {
  std::vector<Box> boxes;
  group.for_each("object", "objects", [&](const TiledNode& shape) {
    // A point marks a place on the tile, such as a hand or a muzzle, and blocks nothing.
    if (shape.json() ? shape.flag("point") == true : shape.child("point").has_value()) return;
    std::vector<Point> points = outline_points(shape, shape.child("polyline") ? "polyline" : "polygon");
    if (points.empty())
      points = corners_of({0, 0, shape.number("width").value_or(0), shape.number("height").value_or(0)});
    boxes.push_back(bounds_of(placed(points, {shape.number("x").value_or(0), shape.number("y").value_or(0)},
                                     shape.number("rotation").value_or(0))));
  });
  return boxes;
}

/// A tile that is all of one terrain gets that terrain's name.
void read_terrains(const TiledNode& set, Tileset& tileset) {
  std::vector<std::string> names;
  set.for_each("wangcolor", "colors",
               [&](const TiledNode& color) { names.push_back(color.text("name").value_or("")); });
  set.for_each("wangtile", "wangtiles", [&](const TiledNode& tile) {
    std::set<double> colors;
    for (const std::string& color : tile.json() ? json_field("", tile.json()->at("wangid")).texts
                                                : split(tile.text("wangid").value_or(""), ','))
      colors.insert(parse_number(color).value_or(0));
    colors.erase(0);
    if (colors.size() != 1 || *colors.begin() < 1 || *colors.begin() > static_cast<double>(names.size()))
      return;
    tileset.tiles[to_tile_id(tile, tile.number("tileid"))].terrain = {
        names[static_cast<std::size_t>(*colors.begin()) - 1]};
  });
}

}  // namespace

TiledImage image_of(const TiledNode& owner) {
  const bool json = owner.json().has_value();
  const auto node = json ? owner : owner.child("image");
  if (!node) return {};
  TiledImage image{node->text(json ? "image" : "source").value_or(""),
                   {node->number(json ? "imagewidth" : "width").value_or(0),
                    node->number(json ? "imageheight" : "height").value_or(0)}};
  if (image.written.empty()) return image;
  image.sheet = std::make_shared<const MapPicture::Sheet>(
      MapPicture::Sheet{node->resolve(image.written).lexically_normal(),
                        parse_color(node->text(json ? "transparentcolor" : "trans").value_or(""))});
  return image;
}

MapPicture::Cutout TileLookup::cutout() const {
  if (details.cutout.sheet != nullptr) return details.cutout;
  if (tileset.columns == 0) return {};
  const int w = image_pixels(tileset.tile_size.x);
  const int h = image_pixels(tileset.tile_size.y);
  const std::uint32_t column = index % tileset.columns;
  const std::uint32_t row = index / tileset.columns;
  return {tileset.sheet,
          {image_pixels(tileset.margin + 1.0 * column * (w + tileset.spacing)),
           image_pixels(tileset.margin + 1.0 * row * (h + tileset.spacing)), w, h}};
}

TileDetails TilesetReader::tile_details(const TiledNode& tile) const {
  const TiledImage image = image_of(tile);
  TileDetails details{
      .kind = tile.object_class(),
      .image = image.written,
      .size = {tile.number("width").value_or(image.size.x), tile.number("height").value_or(image.size.y)}};
  details.cutout = {image.sheet,
                    {image_pixels(tile.number("x")), image_pixels(tile.number("y")),
                     image_pixels(details.size.x), image_pixels(details.size.y)}};
  details.fields = classes_.with_defaults(classes_.properties(tile), details.kind);
  if (const auto shapes = tile.child("objectgroup")) details.shapes = collision_shapes(*shapes);
  return details;
}

std::shared_ptr<const Tileset> TilesetReader::read_tileset(const TiledNode& node) const {
  const TiledImage image = image_of(node);
  Tileset tileset{.name = node.text("name").value_or(""),
                  .tile_size = {node.number("tilewidth").value_or(0), node.number("tileheight").value_or(0)},
                  .alignment = alignment_of(node.text("objectalignment").value_or("")),
                  .sheet = image.sheet,
                  .columns = image_pixels(node.number("columns")),
                  .margin = image_pixels(node.number("margin")),
                  .spacing = image_pixels(node.number("spacing")),
                  .fits_grid = node.text("tilerendersize") == "grid"};
  if (tileset.columns == 0 && tileset.tile_size.x >= 1) {  // before Tiled 0.15
    tileset.columns = image_pixels((image.size.x - tileset.margin + tileset.spacing) /
                                   (tileset.tile_size.x + tileset.spacing));
  }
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
  if (const auto old =
          node.json() ? node.json()->find("tileproperties") : std::nullopt) {  // before Tiled 1.2
    for (const auto& [index, value] : old->fields()) {
      SourceFields& fields = tileset.tiles[to_tile_id(node, parse_number(index))].fields;
      fields = inheriting(json_field("", value).members, fields);
    }
  }
  if (const auto sets = node.json() ? node : node.child("wangsets"))
    sets->for_each("wangset", "wangsets", [&](const TiledNode& set) { read_terrains(set, tileset); });
  return std::make_shared<const Tileset>(std::move(tileset));
}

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
      reading_.notes.add_loss("A tileset cannot be read, so its tiles have no classes or fields",
                              describe(text.error()));
      tileset = std::make_shared<const Tileset>(Tileset{.name = to_utf8(path.stem())});
    }
  }
  list.add(first_id, tileset);
}

}  // namespace waydown::import
