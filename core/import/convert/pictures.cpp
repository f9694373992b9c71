#include <algorithm>

#include "core/import/convert/conversion.hpp"

namespace waydown::import {

std::shared_ptr<const MapArt> art_of(const Conversion& conversion) {
  MapArt art;
  std::map<Path, std::shared_ptr<const MapPicture::Sheet>> sheets;
  const MapPicture::Sheet* last = nullptr;
  const auto use = [&](const MapPicture::Cutout& cutout) {
    if (cutout.sheet == nullptr || cutout.sheet.get() == last) return;
    last = cutout.sheet.get();
    sheets.emplace(last->file, cutout.sheet);
  };
  const Point size = conversion.dungeon.tile_size;
  for (const MapPart& map : conversion.maps) {
    const SourceLevel& source = map.source;
    if (source.picture == nullptr) continue;
    const auto pixels_of = [&](Tile tile) {
      const Tile inside = tile - map.area.corner();
      return picture_area(
          {source.bounds.x + inside.x * size.x, source.bounds.y + inside.y * size.y, size.x, size.y});
    };
    MapArt::Map& shown = art.maps.emplace_back(MapArt::Map{
        source.picture, map.area, pixels_of(map.area.corner()), std::vector<bool>(source.entities.size())});
    std::unordered_map<const SourceEntity*, const Draft*> drafts;
    for (const Draft* draft : map.drafts) drafts.emplace(draft->subject.entity, draft);
    for (const MapPicture::Layer& layer : source.picture->layers) {
      for (const Patch& patch : layer.patches) {
        for (const std::uint16_t cell : patch.cells) use(source.picture->tiles[cell]);
      }
      for (const MapPicture::Stamp& stamp : layer.stamps) {
        use(stamp.cutout);
        const auto found = stamp.entity < 0 ? drafts.end() : drafts.find(&source.entities[stamp.entity]);
        if (found == drafts.end() || !found->second->object.place) continue;
        const Draft& draft = *found->second;
        const bool live = !is_inert(draft.type()) || draft.object.hidden || !draft.object.on.empty();
        shown.live[stamp.entity] = live;
        art.objects[draft.object.id] = {stamp, pixels_of(draft.object.place->corner()), live};
      }
    }
  }
  for (auto& [file, sheet] : sheets) art.sheets.push_back(std::move(sheet));
  for (const Draft& draft : conversion.drafts) {
    const bool is_zone = draft.covered.w > 3 && draft.covered.h > 3;
    const bool is_blank =
        is_inert(draft.type()) && draft.is_guessed() && !art.objects.contains(draft.object.id);
    if (draft.unseen || (is_blank && (is_zone || draft.meaning.known))) art.unseen.insert(draft.object.id);
  }
  return std::make_shared<const MapArt>(std::move(art));
}

}  // namespace waydown::import
