#pragma once

#include <map>
#include <string>
#include <vector>

#include "editor/art/image.hpp"

namespace waydown::art {

/// A level's `art`: which cells of the user's sprite sheet show what. Cells are numbered in rows, from 0.
struct SheetLayout {
  using Cells = std::vector<int>;

  std::string sheet;  ///< relative to the level
  int tile = 16;
  int margin = 0;
  int spacing = 0;
  Cells wall;                          ///< several are mixed
  Cells floor;                         ///< likewise
  Cells hero;                          ///< standing, then in mid-stride
  std::map<std::string, Cells> types;  ///< as placed, then open or used

  int columns(const Image& image) const { return (image.width - margin + spacing) / (tile + spacing); }
  int rows(const Image& image) const { return (image.height - margin + spacing) / (tile + spacing); }
  bool has(const Image& image, int cell) const;
  Rect area_of(const Image& image, int cell) const;
};

Result<SheetLayout> parse_sheet_layout(const std::string& json);
std::string sheet_layout_json(const SheetLayout& layout);

}  // namespace waydown::art
