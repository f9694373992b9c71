#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/problem.hpp"
#include "editor/art/image.hpp"

namespace waydown::art {

/// Built-in art has this many pixels to a tile.
constexpr int tile_pixels = 16;

/// A part of a sheet. The built-in sprites share one sheet, and each picture of the user's is another.
struct Sprite {
  std::shared_ptr<const Image> sheet;
  Rect area;
};

/// A sprite of assets/, or the placeholder when there is none of that name.
const Sprite& builtin_sprite(std::string_view name);
const Sprite* find_builtin_sprite(std::string_view name);
/// The built-in sprites that are meant for an object's `sprite` field, such as "barrel".
const std::vector<std::string_view>& decor_sprite_names();

class OwnArt;

/// The pictures that one level calls for, loaded when first asked for.
class Sprites {
 public:
  /// The user's PNGs are relative to `folder`.
  explicit Sprites(Path folder = {}) : folder_(std::move(folder)) {}
  const Path& folder() const { return folder_; }

  /// What a `sprite` field names: a built-in sprite or a PNG. The placeholder when it cannot be read.
  const Sprite& named(std::string_view name);
  /// The same for a type's PNG, which is relative to the file that defines the type.
  const Sprite& named(std::string_view name, const std::string& folder);
  /// The white shape that tells keys and locks of this colour from others.
  const Sprite& emblem(std::string_view color);
  /// Forgets the PNGs that have changed, come or gone on disk, and says whether there were any.
  bool refresh();
  /// The level's tilesets or sprite sheet.
  OwnArt& own();

 private:
  struct Picture {
    Sprite sprite;
    Path file;
    std::optional<std::filesystem::file_time_type> written;
  };

  const Sprite& picture(std::string_view key, const Path& folder, std::string_view name);

  Path folder_;
  std::map<std::string, Picture, std::less<>> pictures_;
  std::map<std::string, Sprite, std::less<>> emblems_;
  std::shared_ptr<OwnArt> own_;
};

/// A "missing-sprite" warning for each object whose `sprite` cannot be read, and for each such sprite of a
/// type in use; then OwnArt's. Safe on any thread.
std::vector<Problem> sprite_problems(const Level& level, const Path& folder);

}  // namespace waydown::art
