#include "editor/art/own_art.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/system.hpp"
#include "core/level/campaign.hpp"
#include "core/level/types/type.hpp"
#include "editor/art/stamps.hpp"
#include "editor/art/terrain.hpp"

namespace waydown::art {
namespace {

/// At this size and below, Waydown's flat colours say more than a picture.
constexpr int largest_flat_tile = 2;

void copy_pixels(Image& image, const Image& from, Rect area) {
  for (int y = area.y; area.w > 0 && y < area.y + area.h; ++y)
    std::copy_n(&from.at(area.x, y), area.w, &image.at(area.x, y));
}

void fill_pixels(Image& image, Rect area, Color color) {
  for (int y = area.y; area.w > 0 && y < area.y + area.h; ++y)
    std::fill_n(&image.at(area.x, y), area.w, color);
}

/// The part of the picture of `window` that shows `area`.
Rect pixels_in(Rect window, Rect area, int tile_size) {
  const Rect seen = intersection(area, window);
  return {(seen.x - window.x) * tile_size, (seen.y - window.y) * tile_size, seen.w * tile_size,
          seen.h * tile_size};
}

/// Calls `visit` with a stamp for each of the layer's cells that may show in `target`.
template <class Visit>
void for_each_cell_in(const StampTarget& target, const MapPicture& picture, const MapPicture::Layer& layer,
                      Visit visit) {
  const MapPicture::Area first = layer.first_cell;
  // A tile may reach beyond its cell.
  float reach = 0;
  for (const MapPicture::Cutout& tile : picture.tiles) {
    reach = std::max({reach, -tile.box.x, -tile.box.y, tile.box.x + tile.box.w - first.w,
                      tile.box.y + tile.box.h - first.h});
  }
  const auto cell_at = [&](int x, int y, float beyond) {
    const auto whole = [](float cells) {
      return static_cast<int>(std::clamp(std::floor(cells), -1e8F, 1e8F));
    };
    const Point at = corner_of({x, y}) - target.origin;
    return Tile{whole((at.x / target.scale.x + beyond - first.x) / first.w),
                whole((at.y / target.scale.y + beyond - first.y) / first.h)};
  };
  const Rect clip = target.clip;
  const Rect near =
      span_of(cell_at(clip.x, clip.y, -reach), cell_at(clip.x + clip.w, clip.y + clip.h, reach));
  for (const auto& [area, cells, flips] : layer.patches) {
    const Rect seen = intersection(area, near);
    for (int y = seen.y; y < seen.y + seen.h; ++y) {
      for (int x = seen.x; x < seen.x + seen.w; ++x) {
        const std::size_t i = static_cast<std::size_t>(y - area.y) * area.w + (x - area.x);
        if (cells[i] == 0) continue;
        MapPicture::Stamp stamp{picture.tiles[cells[i]], flips.empty() ? std::uint8_t{0} : flips[i]};
        MapPicture::Area& box = stamp.cutout.box;
        if (box.w == 0) box = {0, 0, first.w, first.h};
        if ((stamp.flips & MapPicture::diagonal) != 0) box = {box.x, box.y + box.h - box.w, box.h, box.w};
        box.x += first.x + static_cast<float>(x) * first.w;
        box.y += first.y + static_cast<float>(y) * first.h;
        visit(stamp);
      }
    }
  }
}

}  // namespace

bool OwnArt::follow(const Level& level, const Path& folder) {
  if (level.map_art == maps_ && level.art == art_ && folder.native() == folder_.native()) return false;
  maps_ = level.map_art;
  art_ = level.art;
  folder_ = folder;
  layout_ = art_.empty() ? SheetLayout() : parse_sheet_layout(art_);
  layout_sheet_ = {layout_ && !art_.empty() ? resolve_path(folder / "level", layout_->sheet) : Path()};
  recent_ = {};
  figures_.clear();
  return true;
}

bool OwnArt::refresh() {
  const auto changed = [](const auto& entry) {
    return system::time_written(entry.first.first) != entry.second.written;
  };
  if (std::erase_if(images_, changed) == 0) return false;
  recent_ = {};
  figures_.clear();
  return true;
}

const OwnArt::Loaded& OwnArt::load(const MapPicture::Sheet& sheet) {
  const auto [entry, fresh] = images_.try_emplace({sheet.file, sheet.clear});
  if (!fresh) return entry->second;
  entry->second.written = system::time_written(sheet.file);
  entry->second.image = read_png(sheet.file).map([&](Image image) {
    if (sheet.clear) std::ranges::replace(image.pixels, rgb(*sheet.clear), Color{0});
    return std::make_shared<const Image>(std::move(image));
  });
  return entry->second;
}

const Image* OwnArt::image_of(const MapPicture::Cutout& cutout) {
  if (cutout.sheet == nullptr) return nullptr;
  if (recent_.first != cutout.sheet.get())
    recent_ = {cutout.sheet.get(), load(*cutout.sheet).image.value_or(nullptr).get()};
  return recent_.second;
}

bool OwnArt::has_ground(const MapPicture& picture) {
  const auto is_there = [&](const MapPicture::Cutout& cutout) { return image_of(cutout) != nullptr; };
  return std::ranges::any_of(picture.layers, [&](const MapPicture::Layer& layer) {
    if (!layer.patches.empty()) return std::ranges::any_of(picture.tiles, is_there);
    return !layer.stamps.empty() && layer.stamps[0].entity < 0 && is_there(layer.stamps[0].cutout);
  });
}

void OwnArt::paint_map(Image& image, const Image& ours, const MapArt::Map& map, Rect window) {
  const int size = image.width / window.w;
  const Point scale{static_cast<float>(size) / map.first.w, static_cast<float>(size) / map.first.h};
  const Point corner = corner_of(map.area.corner() - window.corner()) * static_cast<float>(size);
  const StampTarget target{image, pixels_in(window, map.area, size),
                           corner - Point{map.first.x * scale.x, map.first.y * scale.y}, scale};
  const MapPicture& picture = *map.picture;
  if (has_ground(picture)) {
    fill_pixels(image, target.clip, picture.background ? rgb(*picture.background) : rock_color);
  } else {
    copy_pixels(image, ours, target.clip);
  }
  for (const MapPicture::Layer& layer : picture.layers) {
    const auto draw = [&](const MapPicture::Stamp& stamp) {
      const Image* sheet = image_of(stamp.cutout);
      if (sheet == nullptr) {
        if (stamp.entity < 0) copy_pixels(image, ours, target.pixels_of(stamp.cutout.box));
        return;
      }
      const Color tint = faded(rgb(layer.tint), layer.opacity);
      if (stamp.cutout.box.w > 0) return draw_stamp(target, stamp, *sheet, tint);
      MapPicture::Stamp sized = stamp;
      sized.cutout.box.w = static_cast<float>(sheet->width);
      sized.cutout.box.h = static_cast<float>(sheet->height);
      draw_stamp(target, sized, *sheet, tint);
    };
    if (!layer.patches.empty()) for_each_cell_in(target, picture, layer, draw);
    for (const MapPicture::Stamp& stamp : layer.stamps) {
      if (stamp.entity < 0 || !map.live[stamp.entity]) draw(stamp);
    }
  }
}

std::optional<Sprite> OwnArt::cell(const SheetLayout::Cells& cells, std::size_t index) {
  if (cells.empty()) return std::nullopt;
  const int number = cells[std::min(index, cells.size() - 1)];
  const auto& image = load(layout_sheet_).image;
  if (!image || !layout_->has(**image, number)) return std::nullopt;
  return Sprite{*image, layout_->area_of(**image, number)};
}

void OwnArt::paint_sheet(Image& image, const Scene& scene, Rect window) {
  const Floor floor = scene.floor(window);
  const auto size = static_cast<float>(image.width) / static_cast<float>(window.w);
  const StampTarget target{
      image, {0, 0, image.width, image.height}, corner_of(window.corner()) * -size, {size, size}};
  const Rect seen = intersection(window, scene.level().bounds());
  for (int y = seen.y; y < seen.y + seen.h; ++y) {
    for (int x = seen.x; x < seen.x + seen.w; ++x) {
      const SheetLayout::Cells& cells = floor.is_floor({x, y}) ? layout_->floor : layout_->wall;
      const unsigned mixed =
          (static_cast<unsigned>(x) * 0x9E3779B1U ^ static_cast<unsigned>(y) * 0x85EBCA77U) >> 16;
      const std::optional<Sprite> sprite = cell(cells, cells.empty() ? 0 : mixed % cells.size());
      if (!sprite) continue;
      const Point at = corner_of({x, y});
      draw_stamp(target, {{.part = sprite->area, .box = {at.x, at.y, 1, 1}}}, *sprite->sheet, white);
    }
  }
}

void OwnArt::paint_ground(Image& image, const Scene& scene, Rect window) {
  if (window.w <= 0 || image.width / window.w <= largest_flat_tile) return;
  if (layout_ && !art_.empty()) paint_sheet(image, scene, window);
  if (maps_ == nullptr) return;
  const Image ours = image;
  const int size = image.width / window.w;
  // Waydown's walls stand outside a map whose floor reaches its edge.
  for (const MapArt::Map& map : maps_->maps) {
    if (with_neighbours(map.area).overlaps(window) && has_ground(*map.picture))
      fill_pixels(image, pixels_in(window, with_neighbours(map.area), size), rock_color);
  }
  for (const MapArt::Map& map : maps_->maps) {
    if (map.area.overlaps(window)) paint_map(image, ours, map, window);
  }
}

bool OwnArt::draw_figure(Painter& painter, const MapArt::Figure& figure, Box box, Color tint) {
  const MapPicture::Stamp& stamp = figure.stamp;
  const Image* sheet = image_of(stamp.cutout);
  if (sheet == nullptr || !figure.live) return sheet != nullptr;
  const MapPicture::Area area = turned_area(stamp);
  if (area.w <= 0 || area.h <= 0) return false;
  const Rect part = stamp.cutout.part;
  Sprite& sprite = figures_[fmt::format("{} {} {} {} {} {} {} {} {}", fmt::ptr(sheet), part.x, part.y, part.w,
                                        part.h, stamp.flips, stamp.degrees, area.w, area.h)];
  if (sprite.sheet == nullptr) {
    constexpr float longest_side = 256;
    const auto pixels = [&](float length) { return std::clamp(std::round(length), 1.0F, longest_side); };
    Image image(static_cast<int>(pixels(area.w)), static_cast<int>(pixels(area.h)));
    const Point scale{pixels(area.w) / area.w, pixels(area.h) / area.h};
    sprite.area = {0, 0, image.width, image.height};
    draw_stamp({image, sprite.area, {-area.x * scale.x, -area.y * scale.y}, scale}, stamp, *sheet, white);
    sprite.sheet = std::make_shared<const Image>(std::move(image));
  }
  const MapPicture::Area first = figure.first;
  const Point corner = box.min + Point{(area.x - first.x) / first.w, (area.y - first.y) / first.h};
  painter.sprite(sprite, {corner, corner + Point{area.w / first.w, area.h / first.h}}, tint);
  return true;
}

bool OwnArt::draw_object(Painter& painter, const Object& object, Box box, Color tint, bool used) {
  if (!object.sprite.empty() || !object.ring.empty()) return false;
  // With one picture for both states, what is open or used is drawn faint.
  const Color faint = used ? faded(tint, 0.35F) : tint;
  if (maps_ != nullptr) {
    if (maps_->unseen.contains(object.id)) return true;
    const auto figure = maps_->objects.find(object.id);
    if (figure != maps_->objects.end() && draw_figure(painter, figure->second, box, faint)) return true;
  }
  if (!layout_ || layout_->types.empty()) return false;
  const auto cells = layout_->types.find(object.type->name);
  const std::optional<Sprite> sprite =
      cells == layout_->types.end() ? std::nullopt : cell(cells->second, used ? 1 : 0);
  if (!sprite) return false;
  const Point size = box.max - box.min;
  const Rect all{0, 0, std::max(1, static_cast<int>(std::lround(size.x))),
                 std::max(1, static_cast<int>(std::lround(size.y)))};
  const Rect view = painter.visible();
  const Rect seen = all == Rect() ? all
                                  : intersection(all, {view.x - static_cast<int>(box.min.x),
                                                       view.y - static_cast<int>(box.min.y), view.w, view.h});
  for (int y = seen.y; y < seen.y + seen.h; ++y) {
    for (int x = seen.x; x < seen.x + seen.w; ++x) {
      const Point corner = box.min + corner_of({x, y});
      painter.sprite(*sprite, {corner, corner + Point{1, 1}}, cells->second.size() > 1 ? tint : faint);
    }
  }
  return true;
}

bool OwnArt::draw_hero(Painter& painter, Box box, bool mid_stride) {
  const std::optional<Sprite> sprite = layout_ ? cell(layout_->hero, mid_stride ? 1 : 0) : std::nullopt;
  if (sprite) painter.sprite(*sprite, box, white);
  return sprite.has_value();
}

std::vector<Problem> OwnArt::problems() {
  std::vector<Problem> found;
  const auto warn = [&](const char* kind, std::string message) {
    found.push_back({.kind = kind, .severity = Severity::warning, .message = std::move(message)});
  };
  const auto usable = [&](const MapPicture::Sheet& sheet) {
    const auto& image = load(sheet).image;
    if (!image) {
      // A map has no folder to count from.
      const bool far_off = folder_.empty() && sheet.file.is_absolute();
      warn("missing-image",
           fmt::format("the image {} cannot be drawn, so Waydown's art stands in: {}",
                       to_utf8(far_off ? sheet.file.filename() : sheet.file.lexically_proximate(folder_)),
                       image.error().cause));
    }
    return image.value_or(nullptr);
  };
  for (std::size_t i = 0; maps_ != nullptr && i < maps_->sheets.size(); ++i) usable(*maps_->sheets[i]);
  if (!layout_) {
    const Error& error = layout_.error();
    warn("bad-art",
         fmt::format("in art{}{}: {}", error.json_path.empty() ? "" : ".", error.json_path, error.cause));
  }
  const auto image = layout_ && !art_.empty() ? usable(layout_sheet_) : nullptr;
  if (image == nullptr) return found;
  std::map<std::string, SheetLayout::Cells> uses = layout_->types;
  uses.insert({{"wall", layout_->wall}, {"floor", layout_->floor}, {"hero", layout_->hero}});
  for (const auto& [name, cells] : uses) {
    for (const int number : cells) {
      if (!layout_->has(*image, number))
        warn("bad-art", fmt::format("the sheet has no cell {}, which art gives for '{}'", number, name));
    }
  }
  return found;
}

}  // namespace waydown::art
