#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/types/type.hpp"

namespace waydown::checks {
namespace {

std::string id_stem(const Room&) { return "room"; }
std::string id_stem(const Hallway&) { return "hallway"; }
std::string id_stem(const Object& object) { return object.type->name; }

template <class Item>
void check_ids(Survey& survey, SharedList<Item> Level::*list, IdIndex& seen) {
  for (std::size_t i = 0; i < (survey.level.*list).size(); ++i) {
    const Item& item = (survey.level.*list)[i];
    if (!item.id.empty() && seen.add(item.id)) continue;
    Problem& problem =
        item.id.empty()
            ? survey.error("empty-id", item, fmt::format("this {} has an empty id", id_stem(item)))
            : survey.error("duplicate-id", item, label(item) + " has an id that is already in use");
    problem.fix = {"Give it a new id",
                   [list, i, stem = item.id.empty() ? id_stem(item) : item.id](Level& level) {
                     if (i < (level.*list).size()) (level.*list).edit(i).id = unused_id(level, stem);
                   }};
  }
}

}  // namespace

void ids(Survey& survey) {
  IdIndex seen(survey.level.rooms.size() + survey.level.hallways.size() + survey.level.objects.size());
  check_ids(survey, &Level::rooms, seen);
  check_ids(survey, &Level::hallways, seen);
  check_ids(survey, &Level::objects, seen);
}

}  // namespace waydown::checks
