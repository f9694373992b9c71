#include "core/import/tiled/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/import/tiled/shapes.hpp"
#include "core/import/tiled/tile_data.hpp"

namespace waydown::import {
namespace {

std::string outline_json(const std::vector<Point>& points) {
  std::string json = "[";
  for (const Point point : points)
    json += fmt::format("{}[{}, {}]", json.size() > 1 ? ", " : "", point.x, point.y);
  return json + "]";
}

std::vector<Point> ellipse_in(Box box) {
  constexpr int corners = 24;
  std::vector<Point> points;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::numbers::pi * i / corners;
    points.push_back({box.x + box.w * (1 + std::cos(angle)) / 2, box.y + box.h * (1 + std::sin(angle)) / 2});
  }
  return points;
}

/// A tile's collision shape, on a picture of it that is stretched to `picture` and perhaps flipped.
Box shape_on(Box picture, Box shape, Point tile_size, std::uint8_t flips) {
  if (tile_size.x <= 0 || tile_size.y <= 0) return picture;
  if ((flips & MapPicture::horizontal) != 0) shape.x = tile_size.x - shape.x - shape.w;
  if ((flips & MapPicture::vertical) != 0) shape.y = tile_size.y - shape.y - shape.h;
  const Point scale{picture.w / std::max(1.0, tile_size.x), picture.h / std::max(1.0, tile_size.y)};
  return {picture.x + shape.x * scale.x, picture.y + shape.y * scale.y, shape.w * scale.x, shape.h * scale.y};
}

}  // namespace

void TiledObjects::overlay(Traits& traits, const TiledNode& node, const TilesetList& tilesets) const {
  SourceEntity& entity = traits.entity;
  entity.name = node.text("name").value_or(entity.name);
  if (std::string kind = node.object_class(); !kind.empty()) entity.kind = std::move(kind);
  entity.visible = node.flag("visible").value_or(entity.visible);
  traits.size = {node.number("width").value_or(traits.size.x), node.number("height").value_or(traits.size.y)};
  traits.rotation = node.number("rotation").value_or(traits.rotation);
  traits.opacity = node.number("opacity").value_or(traits.opacity);
  if (const auto tile = node.number("gid")) {
    traits.tile = to_tile_id(node, tile);
    traits.tilesets = &tilesets;
  }
  SourceFields own = classes_.properties(node);
  if (const auto text = node.child("text")) {
    if (entity.kind.empty()) entity.kind = "text";
    own = inheriting(
        own, {text_field("text", text->json() ? text->text("text").value_or("") : text->xml().text().get())});
  }
  entity.fields = inheriting(std::move(own), entity.fields);
  for (const char* shape : {"polygon", "polyline"}) {
    if (!node.child(shape)) continue;
    traits.outline = outline_points(node, shape);
    entity.is_line = std::string_view(shape) == "polyline";
    entity.looks = {{shape, outline_json(traits.outline)}};
  }
  for (const char* shape : {"ellipse", "capsule"}) {
    if (node.json() ? node.flag(shape) != true : !node.child(shape)) continue;
    entity.looks = {{shape, "true"}};
    traits.round = std::string_view(shape) == "ellipse";
  }
}

Box TiledObjects::apply_tile(Traits& traits, const TileLookup& tile) {
  SourceEntity& entity = traits.entity;
  if (entity.kind.empty()) entity.kind = tile.details.kind;
  entity.fields = inheriting(std::move(entity.fields), tile.details.fields);
  entity.tile = tile.id();
  entity.looks.push_back(text_field("tile", tile.id()));
  if (!tile.details.image.empty()) entity.looks.push_back(text_field("image", tile.details.image));
  if ((traits.tile & 0x80000000) != 0) entity.looks.push_back({"flip_x", "true"});
  if ((traits.tile & 0x40000000) != 0) entity.looks.push_back({"flip_y", "true"});
  if (traits.size.x == 0 && traits.size.y == 0) traits.size = tile.size();
  return {tile.tileset.offset.x - tile.tileset.alignment.x * traits.size.x,
          tile.tileset.offset.y - tile.tileset.alignment.y * traits.size.y, traits.size.x, traits.size.y};
}

const TiledObjects::Traits& TiledObjects::template_at(const Path& path) {
  const auto [entry, fresh] = templates_.try_emplace(path.lexically_normal());
  Template& found = entry->second;
  if (!fresh) return found.traits;
  auto text = reading_.read(path);
  if (!text) {
    reading_.notes.add_loss("A template cannot be read, so its objects lack its class, size and fields",
                            describe(text.error()));
    found.traits.entity.name = to_utf8(path.stem());
    return found.traits;
  }
  const TiledFile file(path, std::move(*text), reading_);
  const auto object = file.root().child("object");
  if (!object) file.root().refuse("the template has no object");
  if (const auto tileset = file.root().child("tileset")) tileset_reader_.add(*tileset, found.tilesets);
  overlay(found.traits, *object, found.tilesets);
  return found.traits;
}

TiledObjects::Object TiledObjects::read(const TiledNode& node, const Setting& setting) {
  const auto from = node.text("template");
  Traits traits = from ? template_at(node.resolve(*from)) : Traits();
  overlay(traits, node, setting.tilesets);
  SourceEntity& entity = traits.entity;
  entity.reference = node.text("id").value_or("");
  const Point origin{node.number("x").value_or(0) + setting.offset.x,
                     node.number("y").value_or(0) + setting.offset.y};
  const auto turned = [&](Box box) { return bounds_of(placed(corners_of(box), origin, traits.rotation)); };

  Box body{0, 0, traits.size.x, traits.size.y};
  std::optional<MapPicture::Stamp> stamp;
  if (const std::uint32_t id = traits.tile & ~tile_flag_bits; id != 0) {
    const TileLookup tile = traits.tilesets->find(id);
    body = apply_tile(traits, tile);
    if (const auto cell = setting.isometric_cell) {
      // Its picture stands upright, on the cell whose lowest corner it is placed at.
      body = {-cell->x, -cell->y, cell->x, cell->y};
      if (!tile.details.shapes.empty()) entity.solid_parts = {turned(body)};
    } else {
      for (const Box shape : tile.details.shapes)
        entity.solid_parts.push_back(turned(shape_on(body, shape, tile.size(), flips_of(traits.tile))));
    }
    stamp = {tile.cutout(),
             flips_of(traits.tile),
             static_cast<float>(traits.opacity),
             static_cast<float>(traits.rotation),
             static_cast<float>(origin.x),
             static_cast<float>(origin.y)};
    stamp->cutout.box = picture_area({origin.x + body.x, origin.y + body.y, body.w, body.h});
  }
  entity.fields = classes_.with_defaults(std::move(entity.fields), entity.kind);

  if (traits.outline.empty() && traits.round) traits.outline = ellipse_in(body);
  if (traits.outline.empty() && std::fmod(traits.rotation, 90) != 0) traits.outline = corners_of(body);
  entity.outline = placed(traits.outline, origin, traits.rotation);
  entity.box = entity.outline.empty() || traits.round ? turned(body) : bounds_of(entity.outline);
  entity.anchor = entity.box.centre();
  if (const std::optional<bool> solid = says_solid(entity.fields); solid == false) {
    entity.solid_parts.clear();
  } else if (solid && entity.solid_parts.empty()) {
    entity.solid_parts = {entity.box};
  }
  if (traits.rotation != 0) entity.looks.push_back({"rotation", fmt::format("{}", traits.rotation)});
  return {std::move(entity), std::move(stamp)};
}

}  // namespace waydown::import
