#include <memory>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/prefetch.hpp"
#include "core/level/types/type.hpp"

namespace waydown::checks {
namespace {

std::string id_stem(const Room&) { return "room"; }
std::string id_stem(const Hallway&) { return "hallway"; }
std::string id_stem(const Object& object) { return object.type->name; }

template <class Item>
void report_id(Survey& survey, SharedList<Item> Level::*list, std::size_t i) {
  const Item& item = (survey.level.*list)[i];
  Problem& problem =
      item.id.empty() ? survey.error("empty-id", item, fmt::format("this {} has an empty id", id_stem(item)))
                      : survey.error("duplicate-id", item, label(item) + " has an id that is already in use");
  problem.fix = {"Give it a new id",
                 [list, i, stem = item.id.empty() ? id_stem(item) : item.id](Level& level) {
                   if (i < (level.*list).size()) (level.*list).edit(i).id = unused_id(level, stem);
                 }};
}

/// `number` counts the rooms, then the hallways, then the objects.
void report_id(Survey& survey, std::size_t number) {
  const std::size_t rooms = survey.level.rooms.size();
  const std::size_t hallways = survey.level.hallways.size();
  if (number < rooms) return report_id(survey, &Level::rooms, number);
  if (number < rooms + hallways) return report_id(survey, &Level::hallways, number - rooms);
  report_id(survey, &Level::objects, number - rooms - hallways);
}

}  // namespace

ObjectCheck ids(Survey& survey) {
  const Level& level = survey.level;
  const auto all =
      std::make_shared<IdIndex>(level.rooms.size() + level.hallways.size() + level.objects.size());
  for_each_prefetched(level.rooms, [&](const Room& room) { all->add(room.id); });
  for_each_prefetched(level.hallways, [&](const Hallway& hallway) { all->add(hallway.id); });
  const auto gather = [&level, all](std::size_t i) { all->add(level.objects[i].id); };
  const auto judge = [&survey, all] {
    for (const std::uint32_t number : all->file()) report_id(survey, number);
  };
  return {gather, judge};
}

}  // namespace waydown::checks
