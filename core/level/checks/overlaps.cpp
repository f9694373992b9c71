#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

namespace waydown::checks {
namespace {

struct Occupant {
  Rect area;
  std::size_t index;
};

/// Two objects may be in two groups together, and are reported once.
using ReportedPairs = std::set<std::pair<std::size_t, std::size_t>>;

void report_overlap(Survey& survey, const Occupant& a, const Occupant& b, ReportedPairs& reported) {
  const auto [first, second] = std::minmax(a.index, b.index);
  if (!reported.emplace(first, second).second) return;
  const Object& object = survey.level.objects[second];
  const Tile shared = intersection(a.area, b.area).corner();
  Problem& problem = survey.error("overlap", object,
                                  fmt::format("{} shares the tile ({}, {}) with {}", label(object), shared.x,
                                              shared.y, label(survey.level.objects[first])));
  problem.at = shared;
  problem.fix = move_to_floor_fix(survey, second);
}

/// Sweeps down the map, so that the cost does not depend on how large the objects are.
void sweep_occupants(Survey& survey, std::vector<Occupant> occupants, ReportedPairs& reported) {
  std::ranges::stable_sort(occupants, {}, [](const Occupant& occupant) { return occupant.area.y; });
  std::map<int, Occupant> by_last_column;  // no two of them share a column
  for (const Occupant& occupant : occupants) {
    const Rect area = occupant.area;
    auto other = by_last_column.lower_bound(area.x);
    const auto shares_columns = [&] {
      return other != by_last_column.end() && other->second.area.x < area.x + area.w;
    };
    while (shares_columns() && !other->second.area.overlaps(area)) other = by_last_column.erase(other);
    if (shares_columns()) {
      report_overlap(survey, other->second, occupant, reported);
    } else {
      by_last_column.emplace_hint(other, area.x + area.w - 1, occupant);
    }
  }
}

}  // namespace

ObjectCheck overlaps(Survey& survey) {
  const auto groups = std::make_shared<std::map<std::string_view, std::vector<Occupant>>>();
  const auto gather = [&survey, groups](std::size_t i) {
    const Object& object = survey.level.objects[i];
    if (!object.place || object.place->w < 1 || object.place->h < 1) return;
    for (const Case& group : object.type->alone) {
      if (holds_at_first(group.test, object)) (*groups)[group.text].push_back({*object.place, i});
    }
  };
  const auto sweep = [&survey, groups] {
    ReportedPairs reported;
    for (auto& [name, occupants] : *groups) sweep_occupants(survey, std::move(occupants), reported);
  };
  return {gather, sweep};
}

}  // namespace waydown::checks
