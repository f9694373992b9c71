#include "editor/art/sheet_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::art {
namespace {

constexpr auto layout_fields =
    std::to_array<std::string_view>({"sheet", "tile", "margin", "spacing", "wall", "floor", "hero", "types"});

SheetLayout::Cells read_cells(const std::optional<JsonValue>& value) {
  if (!value || value->is_null()) return {};
  if (!value->is_array()) return {value->integer(0)};
  SheetLayout::Cells cells;
  for (const JsonValue item : value->items()) cells.push_back(item.integer(0));
  return cells;
}

void write_cells(JsonWriter& json, std::string_view name, const SheetLayout::Cells& cells) {
  if (cells.size() == 1) json.number(name, cells[0]);
  if (cells.size() > 1) json.json(name, fmt::format("[{}]", fmt::join(cells, ", ")));
}

}  // namespace

bool SheetLayout::has(const Image& image, int cell) const {
  return columns(image) > 0 && cell / columns(image) < rows(image);
}

Rect SheetLayout::area_of(const Image& image, int cell) const {
  const int across = columns(image);
  return {margin + cell % across * (tile + spacing), margin + cell / across * (tile + spacing), tile, tile};
}

Result<SheetLayout> parse_sheet_layout(const std::string& json) {
  SheetLayout layout;
  const auto read = [&](JsonValue root) {
    for (const auto& [name, value] : root.fields()) {
      if (std::ranges::count(layout_fields, name) == 0)
        value.refuse(unknown_field_message(name, layout_fields));
    }
    layout.sheet = root.at("sheet").string();
    if (const auto tile = root.find("tile")) layout.tile = tile->integer(1, 1024);
    if (const auto margin = root.find("margin")) layout.margin = margin->integer(0, 1024);
    if (const auto spacing = root.find("spacing")) layout.spacing = spacing->integer(0, 1024);
    layout.wall = read_cells(root.find("wall"));
    layout.floor = read_cells(root.find("floor"));
    layout.hero = read_cells(root.find("hero"));
    if (const auto types = root.find("types")) {
      for (const auto& [name, value] : types->fields()) layout.types[name] = read_cells(value);
    }
  };
  return JsonSource::parse(json)
      .and_then([&](const JsonSource& source) { return source.read(read); })
      .map([&] { return layout; });
}

std::string sheet_layout_json(const SheetLayout& layout) {
  std::string out;
  JsonWriter json(out);
  json.text("sheet", layout.sheet);
  json.number("tile", layout.tile);
  if (layout.margin != 0) json.number("margin", layout.margin);
  if (layout.spacing != 0) json.number("spacing", layout.spacing);
  write_cells(json, "wall", layout.wall);
  write_cells(json, "floor", layout.floor);
  write_cells(json, "hero", layout.hero);
  if (!layout.types.empty()) {
    JsonWriter types(json.key("types"));
    for (const auto& [name, cells] : layout.types) write_cells(types, name, cells);
    types.close();
  }
  json.close();
  return out;
}

}  // namespace waydown::art
