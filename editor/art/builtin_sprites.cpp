// Reads the text grids of assets/ into one sheet. assets/palette.txt describes the form.
#include <array>
#include <sstream>
#include <unordered_map>

#include "core/base/builtin.hpp"
#include "editor/art/sprites.hpp"

namespace waydown::art {
namespace {

using Palette = std::array<Color, 128>;

/// The lines that are neither empty nor comments.
std::vector<std::string_view> art_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!line.empty() && line[0] != ';') lines.push_back(line);
  }
  return lines;
}

Palette read_palette() {
  Palette palette{};
  for (const BuiltinFile& file : builtin_files()) {
    if (file.name != "assets/palette.txt") continue;
    for (const std::string_view line : art_lines(file.bytes)) {
      const std::string digits = (std::string(line.substr(2)) + "ff").substr(0, 8);
      const auto rgba = static_cast<unsigned>(std::stoul(digits, nullptr, 16));
      palette.at(line[0]) = rgb(rgba >> 8, rgba & 0xFF);
    }
  }
  return palette;
}

class BuiltinSheet {
 public:
  BuiltinSheet() {
    for (const BuiltinFile& file : builtin_files()) {
      if (!file.name.starts_with("assets/") || !file.name.ends_with(".txt")) continue;
      const std::vector<std::string_view> lines = art_lines(file.bytes);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i][0] != '[') continue;
        const std::string_view name = lines[i].substr(1, lines[i].find(']') - 1);
        add(name, lines[i].substr(name.size() + 2), std::span(lines).subspan(i + 1));
        if (file.name == "assets/decor.txt") decor.push_back(name);
      }
    }
  }

  std::unordered_map<std::string_view, Sprite> sprites;
  std::vector<std::string_view> decor;

 private:
  // A clear pixel round each cell keeps a scaled sprite from showing its neighbour.
  static constexpr int cell = tile_pixels + 2;
  static constexpr int columns = 14;

  void add(std::string_view name, std::string_view options, std::span<const std::string_view> rows) {
    const auto slot = static_cast<int>(sprites.size());
    Rect area{slot % columns * cell + 1, slot / columns * cell + 1, tile_pixels, tile_pixels};
    if (char times = 0; options.find('x') != std::string_view::npos) {
      std::istringstream(std::string(options)) >> area.w >> times >> area.h;
    }
    for (int y = 0; y < area.h && y < std::ssize(rows) && rows[y][0] != '['; ++y) {
      for (int x = 0; x < area.w && x < std::ssize(rows[y]); ++x) {
        sheet_->at(area.x + x, area.y + y) = palette_.at(rows[y][x]);
      }
    }
    if (options.ends_with("outline")) outline(area);
    sprites[name] = {sheet_, area};
  }

  void outline(Rect area) {
    const Color ink = palette_['k'];
    const auto drawn = [&](int x, int y) { return sheet_->at(x, y) != 0 && sheet_->at(x, y) != ink; };
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) {
        const bool beside = drawn(x - 1, y) || drawn(x + 1, y) || drawn(x, y - 1) || drawn(x, y + 1);
        if (beside && sheet_->at(x, y) == 0) sheet_->at(x, y) = ink;
      }
    }
  }

  Palette palette_ = read_palette();
  std::shared_ptr<Image> sheet_ = std::make_shared<Image>(256, 256);
};

const BuiltinSheet& builtin_sheet() {
  static const BuiltinSheet sheet;
  return sheet;
}

}  // namespace

const Sprite* find_builtin_sprite(std::string_view name) {
  const auto found = builtin_sheet().sprites.find(name);
  return found == builtin_sheet().sprites.end() ? nullptr : &found->second;
}

const Sprite& builtin_sprite(std::string_view name) {
  const Sprite* sprite = find_builtin_sprite(name);
  return sprite != nullptr ? *sprite : builtin_sheet().sprites.at("missing");
}

const std::vector<std::string_view>& decor_sprite_names() { return builtin_sheet().decor; }

}  // namespace waydown::art
