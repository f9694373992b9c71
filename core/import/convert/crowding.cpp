// In pixels two things can be side by side that here would share a tile, which a level does not allow.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/import/convert/conversion.hpp"

namespace waydown::import {
namespace {

class Crowding {
 public:
  explicit Crowding(Conversion& conversion) : conversion_(conversion) {}

  void settle(Draft& draft) {
    if (!draft.object.place || draft.type().alone.empty()) return;
    if (const Draft* other = holder_of(draft, *draft.object.place); other != nullptr && !draft.exported)
      make_way(draft, *other);
    for_each_claim(draft, draft.object.place.value_or(Rect{0, 0, 0, 0}),
                   [&](const Claim& claim) { holders_.emplace(claim, &draft); });
  }

 private:
  using Claim = std::tuple<std::string_view, int, int>;

  template <class Visit>
  void for_each_claim(const Draft& draft, Rect area, Visit visit) {
    for (const Case& group : draft.type().alone) {
      if (!holds_at_first(group.test, draft.object)) continue;
      constexpr std::size_t cost_of_a_claim = 100;
      conversion_.job.work.spend(cost_of_a_claim * area.w * area.h);
      for_each_tile_of(area, [&](Tile tile) { visit(Claim{group.text, tile.x, tile.y}); });
    }
  }

  const Draft* holder_of(const Draft& draft, Rect area) {
    const Draft* holder = nullptr;
    for_each_claim(draft, area, [&](const Claim& claim) {
      if (const auto found = holders_.find(claim); found != holders_.end()) holder = found->second;
    });
    return holder;
  }

  /// An exit behind a door is reached by stepping in, as the door allows.
  void put_under(Draft& goal) {
    Draft& step = conversion_.add_part(goal, "trigger", "reached", goal.object.place);
    step.object.hidden = goal.object.hidden;
    std::ranges::copy_if(goal.object.on, std::back_inserter(step.object.on),
                         [](const Reaction& on) { return on.action == "show" || on.action == "hide"; });
    goal.object.on.push_back({.topic = own_topic(conversion_, step), .action = "trigger"});
    goal.object.place.reset();
  }

  void make_way(Draft& draft, const Draft& other) {
    Object& object = draft.object;
    const FieldDefinition* lock = lock_field(draft.type());
    if (is_goal(draft.type()) && draft.type().may_have_no_place &&
        (lock == nullptr || object.text(lock->name).empty()))
      return put_under(draft);
    const Tile from = object.place->corner();
    const auto* const step = std::ranges::find_if(four_steps, [&](Tile way) {
      return conversion_.is_floor(from + way) &&
             holder_of(draft, {from.x + way.x, from.y + way.y}) == nullptr;
    });
    const bool moves = !draft.type().may_be_wide && step != four_steps.end();
    const bool harmless = is_creature(draft.type()) && !object.flag("solid");
    const bool twin = is_door(draft.type()) && object.place == other.object.place &&
                      object.type == other.object.type && object.fields == other.object.fields &&
                      object.on == other.object.on && !draft.fires_wires;
    if (!harmless && !twin) {
      conversion_.assume({"shared-tile", object.id,
                          fmt::format("that '{}', which shares a tile with '{}', {}", object.id,
                                      other.object.id, moves ? "stands beside it" : "does nothing")},
                         draft);
    }
    if (moves) {
      object.place = Rect{from.x + step->x, from.y + step->y};
      return;
    }
    object.retype("decor");
    object.place = Rect{from.x, from.y};
    object.on.clear();
    draft.meaning.known = true;
  }

  Conversion& conversion_;
  std::map<Claim, const Draft*> holders_;
};

}  // namespace

void settle_crowding(Conversion& conversion) {
  Crowding crowding(conversion);
  // Doors keep their places first, since their place is their meaning.
  for (const bool doors : {true, false}) {
    for (std::size_t i = 0, count = conversion.drafts.size(); i < count; ++i) {
      if (is_door(conversion.drafts[i].type()) == doors) crowding.settle(conversion.drafts[i]);
    }
  }
}

}  // namespace waydown::import
