#include "editor/art/sprites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/art/own_art.hpp"

namespace waydown::art {
namespace {

/// A tile is never drawn larger than this, so more pixels would only cost memory.
constexpr int max_picture_side = 128;

Sprite whole_sprite(Image image) {
  const Rect area{0, 0, image.width, image.height};
  return {std::make_shared<const Image>(std::move(image)), area};
}

Sprite load_picture(const Path& file) {
  Result<Image> image = read_png(file);
  if (!image) return builtin_sprite("missing");
  const int side = std::max(image->width, image->height);
  if (side <= max_picture_side) return whole_sprite(std::move(*image));
  const auto shrink = [&](int length) { return std::max(1, length * max_picture_side / side); };
  return whole_sprite(resized(*image, shrink(image->width), shrink(image->height)));
}

/// Empty when the sprite can be drawn.
std::string why_missing(const std::string& name, const Path& folder) {
  if (find_builtin_sprite(name) != nullptr) return {};
  const Result<Image> image = read_png(folder / to_path(name));
  return image ? std::string() : image.error().cause;
}

void check_type_sprites(const Object& object, std::vector<Problem>& problems) {
  const Type& type = *object.type;
  for (const Case& sprite : type.look.sprites) {
    const std::string cause = why_missing(sprite.text, to_path(type.look.folder));
    if (cause.empty()) continue;
    problems.push_back({.kind = "missing-sprite",
                        .severity = Severity::warning,
                        .object = object.id,
                        .message = fmt::format("the sprite '{}' of the type '{}' cannot be drawn: {}",
                                               sprite.text, type.name, cause)});
  }
}

QuickFix change_sprite(std::size_t index, const std::string& name) {
  return {name.empty() ? "Use the usual picture" : "Change to " + name,
          [index, name](Level& level) { level.objects.edit(index).sprite = name; }};
}

}  // namespace

const Sprite& Sprites::named(std::string_view name) {
  if (const Sprite* sprite = find_builtin_sprite(name)) return *sprite;
  return picture(name, folder_, name);
}

const Sprite& Sprites::named(std::string_view name, const std::string& folder) {
  return picture(fmt::format("{}\n{}", folder, name), to_path(folder), name);
}

const Sprite& Sprites::picture(std::string_view key, const Path& folder, std::string_view name) {
  auto found = pictures_.find(key);
  if (found == pictures_.end()) {
    const Path file = folder / to_path(name);
    const auto written = system::time_written(file);
    found = pictures_.emplace(key, Picture{load_picture(file), file, written}).first;
  }
  return found->second.sprite;
}

const Sprite& Sprites::emblem(std::string_view color) {
  auto found = emblems_.find(color);
  if (found == emblems_.end()) {
    const Sprite* set = find_builtin_sprite(fmt::format("emblem-{}", color));
    found = emblems_.emplace(color, set != nullptr ? *set : whole_sprite(made_up_emblem(color))).first;
  }
  return found->second;
}

OwnArt& Sprites::own() {
  if (own_ == nullptr) own_ = std::make_shared<OwnArt>();
  return *own_;
}

bool Sprites::refresh() {
  const bool new_sheets = own().refresh();
  return std::erase_if(pictures_,
                       [&](const auto& entry) {
                         return system::time_written(entry.second.file) != entry.second.written;
                       }) > 0 ||
         new_sheets;
}

std::vector<Problem> sprite_problems(const Level& level, const Path& folder) {
  std::vector<Problem> problems;
  std::map<std::string_view, std::string> causes;
  std::set<const Type*> types;
  const RoomIndex rooms(level);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const Object& object = level.objects[i];
    if (!object.type->builtin && types.insert(&*object.type).second) check_type_sprites(object, problems);
    if (object.sprite.empty()) continue;
    const auto [cause, is_new] = causes.try_emplace(object.sprite);
    if (is_new) cause->second = why_missing(object.sprite, folder);
    if (cause->second.empty()) continue;
    const std::optional<Rect> area = area_of(object, rooms);
    problems.push_back({.kind = "missing-sprite",
                        .severity = Severity::warning,
                        .object = object.id,
                        .message = fmt::format("the sprite '{}' of '{}' cannot be drawn: {}", object.sprite,
                                               object.id, cause->second),
                        .at = area ? std::optional(area->corner()) : std::nullopt,
                        .fix = change_sprite(i, nearest_name(object.sprite, decor_sprite_names()))});
  }
  OwnArt own;
  own.follow(level, folder);
  for (Problem& problem : own.problems()) problems.push_back(std::move(problem));
  return problems;
}

}  // namespace waydown::art
