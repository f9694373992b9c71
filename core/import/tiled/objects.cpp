#include "core/import/tiled/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_set>

#include "core/base/numbers.hpp"
#include "core/import/tiled/tile_data.hpp"

namespace waydown::import {
namespace {

/// `own`, then those of `inherited` that it does not override.
SourceFields inheriting(SourceFields own, const SourceFields& inherited) {
  if (inherited.empty()) return own;
  std::unordered_set<std::string> names;
  for (const SourceField& field : own) names.insert(field.name);
  for (const SourceField& field : inherited) {
    if (!names.contains(field.name)) own.push_back(field);
  }
  return own;
}

std::vector<Point> outline_points(const TiledNode& object, const char* shape) {
  std::vector<Point> points;
  if (object.json()) {
    object.for_each("", shape, [&](const TiledNode& at) {
      points.push_back({at.number("x").value_or(0), at.number("y").value_or(0)});
    });
    return points;
  }
  for (std::string_view rest = trim(object.xml().child(shape).attribute("points").value()); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(' '));
    const std::size_t comma = pair.find(',');
    const auto x = parse_number(pair.substr(0, comma));
    const auto y = comma == std::string_view::npos ? std::nullopt : parse_number(pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > longest_length)
      object.refuse("points must be pairs of x,y");
    points.push_back({*x, *y});
    rest = trim(rest.substr(pair.size()));
  }
  return points;
}

std::string outline_json(const std::vector<Point>& points) {
  std::string json = "[";
  for (const Point point : points)
    json += fmt::format("{}[{}, {}]", json.size() > 1 ? ", " : "", point.x, point.y);
  return json + "]";
}

/// The box around `points` once they are turned clockwise about `origin`, which they are relative to.
Box turned_bounds(const std::vector<Point>& points, Point origin, double degrees) {
  const double sine = std::sin(degrees * std::numbers::pi / 180);
  const double cosine = std::cos(degrees * std::numbers::pi / 180);
  Point least{HUGE_VAL, HUGE_VAL};
  Point most{-HUGE_VAL, -HUGE_VAL};
  for (const Point point : points) {
    const Point turned{point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
    least = {std::min(least.x, turned.x), std::min(least.y, turned.y)};
    most = {std::max(most.x, turned.x), std::max(most.y, turned.y)};
  }
  return {origin.x + least.x, origin.y + least.y, most.x - least.x, most.y - least.y};
}

}  // namespace

void TiledObjects::overlay(Traits& traits, const TiledNode& node, const TilesetList& tilesets) {
  SourceEntity& entity = traits.entity;
  entity.name = node.text("name").value_or(entity.name);
  if (std::string kind = node.object_class(); !kind.empty()) entity.kind = std::move(kind);
  entity.visible = node.flag("visible").value_or(entity.visible);
  traits.size = {node.number("width").value_or(traits.size.x), node.number("height").value_or(traits.size.y)};
  traits.rotation = node.number("rotation").value_or(traits.rotation);
  if (const auto tile = node.number("gid")) {
    traits.tile = to_tile_id(node, tile);
    traits.tilesets = &tilesets;
  }
  SourceFields own = node.properties();
  if (const auto text = node.child("text")) {
    if (entity.kind.empty()) entity.kind = "text";
    own = inheriting(
        own, {text_field("text", text->json() ? text->text("text").value_or("") : text->xml().text().get())});
  }
  entity.fields = inheriting(std::move(own), entity.fields);
  for (const char* shape : {"polygon", "polyline"}) {
    if (!node.child(shape)) continue;
    traits.outline = outline_points(node, shape);
    entity.looks = {{shape, outline_json(traits.outline)}};
  }
  for (const char* shape : {"ellipse", "capsule"}) {
    if (node.json() ? node.flag(shape) == true : node.child(shape).has_value())
      entity.looks = {{shape, "true"}};
  }
}

Point TiledObjects::apply_tile(Traits& traits) {
  if ((traits.tile & ~tile_flag_bits) == 0) return {};
  const TileLookup tile = traits.tilesets->find(traits.tile & ~tile_flag_bits);
  SourceEntity& entity = traits.entity;
  if (entity.kind.empty()) entity.kind = tile.details.kind;
  entity.fields = inheriting(std::move(entity.fields), tile.details.fields);
  entity.looks.push_back(text_field("tile", tile.id()));
  if (!tile.details.image.empty()) entity.looks.push_back(text_field("image", tile.details.image));
  if ((traits.tile & 0x80000000) != 0) entity.looks.push_back({"flip_x", "true"});
  if ((traits.tile & 0x40000000) != 0) entity.looks.push_back({"flip_y", "true"});
  if (traits.size.x == 0 && traits.size.y == 0) {
    traits.size = tile.details.size.x > 0 ? tile.details.size : tile.tileset.tile_size;
  }
  return {tile.tileset.offset.x - tile.tileset.alignment.x * traits.size.x,
          tile.tileset.offset.y - tile.tileset.alignment.y * traits.size.y};
}

const TiledObjects::Traits& TiledObjects::template_at(const Path& path) {
  const auto [entry, fresh] = templates_.try_emplace(path.lexically_normal());
  Template& found = entry->second;
  if (!fresh) return found.traits;
  auto text = reading_.read(path);
  if (!text) {
    reading_.notes.add("A template cannot be read, so its objects lack its class, size and fields",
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

SourceEntity TiledObjects::read(const TiledNode& node, const TilesetList& tilesets, const std::string& layer,
                                Point offset) {
  const auto from = node.text("template");
  Traits traits = from ? template_at(node.resolve(*from)) : Traits();
  overlay(traits, node, tilesets);
  const Point corner = apply_tile(traits);
  if (traits.outline.empty()) {
    const Point end{corner.x + traits.size.x, corner.y + traits.size.y};
    traits.outline = {corner, {end.x, corner.y}, {corner.x, end.y}, end};
  }
  SourceEntity& entity = traits.entity;
  entity.reference = node.text("id").value_or("");
  entity.layer = layer;
  const Point origin{node.number("x").value_or(0) + offset.x, node.number("y").value_or(0) + offset.y};
  entity.box = turned_bounds(traits.outline, origin, traits.rotation);
  entity.anchor = entity.box.centre();
  if (traits.rotation != 0) entity.looks.push_back({"rotation", fmt::format("{}", traits.rotation)});
  reading_.admit(entity);
  return std::move(entity);
}

}  // namespace waydown::import
