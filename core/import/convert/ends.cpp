// The start and the goal.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"

namespace waydown::import {
namespace {

Answer separate_levels() { return {"Each map is a level", {{{"layout"}, json_string("separate")}}}; }

/// A draft that only gives a name and a place to a part.
Draft bare_owner(const char* id, const Found& found) {
  return {.map = found.map, .object = {.id = id}, .covered = {found.tile->x, found.tile->y}};
}

Draft& add_end(Conversion& conversion, const Found& found, const char* type, const char* id) {
  Draft& end = conversion.add_part(bare_owner("the", found), type, id, Rect{found.tile->x, found.tile->y});
  Origin origin = conversion.dungeon.origins.extract(end.object.id).mapped();
  end.object.id = conversion.new_id(id);
  conversion.dungeon.origins[end.object.id] = std::move(origin);
  return end;
}

Draft* named_start(Conversion& conversion) {
  for (const Place& place : conversion.job.side.starts) {
    const Found found = find_place(conversion, place);
    if (!found.tile && found.drafts.empty()) continue;
    conversion.job.used.insert(&place);
    if (found.tile) return &add_end(conversion, found, "start", "start");
    Draft& picked = *found.drafts[0];
    for (const Selector::Term& term : place.objects.terms) picked.understood.insert(term.field);
    picked.meaning.known = true;
    if (found.drafts.size() > 1) {
      conversion.assume({"several-starts", place.text,
                         fmt::format("that the start is '{}', the first of the {} that '{}' picks",
                                     picked.object.id, count_of(found.drafts.size(), "object"), place.text)},
                        picked);
    }
    if (picked.type().starts) return &picked;
    const Tile at = floor_near(conversion, picked.covered, picked.drawn_at).value_or(picked.drawn_at);
    return &conversion.add_part(picked, "start", "start", Rect{at.x, at.y});
  }
  return nullptr;
}

void choose_start(Conversion& conversion) {
  Draft* start = named_start(conversion);
  const bool named = start != nullptr;
  for (Draft& draft : conversion.drafts) {
    if (!draft.type().starts || &draft == start) continue;
    if (start == nullptr) start = &draft;
    if (&draft == start || (draft.exported && !named)) continue;
    draft.object.retype("decor");
    draft.meaning.known = true;
    conversion.job.notes.add("A level has one start, so the others are decor", draft.object.id);
    if (named) continue;
    std::vector<Answer> answers = {{fmt::format("It is '{}'", draft.object.id),
                                    {{{"start"}, json_string(conversion.selector_of(draft)), true}}}};
    if (draft.map != start->map) answers.push_back(separate_levels());
    conversion.assume(
        {"several-starts", conversion.level.name,
         fmt::format("that of several starts the player takes '{}'", start->object.id), answers},
        *start);
  }
}

/// The goal is reached when this object has done its part, or else when the player gets to it.
void win_by(Conversion& conversion, Draft& draft) {
  draft.meaning.known = draft.linked = true;
  const Type& type = draft.type();
  const bool by_firing = type.can_fire && !is_door(type) && (!is_inert(type) || !draft.object.place);
  Draft* cause = &draft;
  if (!by_firing) {
    // Of a thing that stands in a wall, or is one, the player gets no nearer than the floor beside it.
    const std::optional<Tile> near = floor_near(conversion, draft.covered, draft.drawn_at);
    const bool beside = !is_door(type) && near && !draft.covered.contains(*near);
    if (beside) conversion.paint(*draft.map, {draft.drawn_at.x, draft.drawn_at.y}, '.');
    cause = &conversion.add_part(draft, "trigger", "reached", draft.covered);
    cause->object.publishes = draft.object.id + ".reached";
  }
  const std::string topic = own_topic(conversion, *cause);
  conversion.add_part(draft, "waydown", "goal", {})
      .object.on.push_back({.topic = topic, .action = "trigger"});
}

void stop_being_a_goal(Draft& draft) {
  const FieldDefinition* lock = lock_field(draft.type());
  const bool has_lock = draft.locked == true || (lock != nullptr && !draft.object.text(lock->name).empty());
  draft.object.retype(has_lock && draft.object.place ? "door" : "decor");
  std::erase_if(draft.object.on,
                [&](const Reaction& on) { return draft.type().action_index(on.action) < 0; });
  draft.meaning.known = true;
}

/// Says whether the side file names a goal in this dungeon.
bool choose_named_goals(Conversion& conversion) {
  std::vector<Found> goals;
  std::set<const Draft*> picked;
  for (const Place& place : conversion.job.side.goals) {
    Found found = find_place(conversion, place);
    if (!found.tile && found.drafts.empty()) continue;
    conversion.job.used.insert(&place);
    for (Draft* draft : found.drafts) {
      for (const Selector::Term& term : place.objects.terms) draft->understood.insert(term.field);
    }
    std::erase_if(found.drafts, [&](const Draft* draft) { return !picked.insert(draft).second; });
    goals.push_back(std::move(found));
  }
  if (goals.empty()) return false;
  for (Draft& draft : conversion.drafts) {
    if (is_goal(draft.type()) && !picked.contains(&draft) && !draft.added) stop_being_a_goal(draft);
  }
  for (const Found& found : goals) {
    if (found.tile) add_end(conversion, found, "waydown", "goal");
    for (Draft* draft : found.drafts) {
      draft->warp.reset();
      if (!is_goal(draft->type())) win_by(conversion, *draft);
    }
  }
  return true;
}

/// Stairs that lead nowhere are the way down, and a teleporter that does is scenery.
void settle_dead_end(Conversion& conversion, Draft& draft, bool has_named_goal) {
  const bool is_exit = !has_named_goal && !draft.linked && Words(draft.meaning.name).has("stair staircase") &&
                       !Words(draft.meaning.name).has("up");
  const std::string selector = conversion.selector_of(draft);
  if (!draft.linked && (!is_exit || conversion.maps.size() > 1)) {
    conversion.assume({"dead-end",
                       selector,
                       fmt::format("that '{}', which names no destination, {}", draft.object.id,
                                   is_exit ? "is the goal" : "leads nowhere"),
                       {is_exit ? rule_answer("It is scenery", selector, "type", json_string("decor"))
                                : Answer{"It is the goal", {{{"goal"}, json_string(selector), true}}}}},
                      draft);
  }
  draft.object.retype(is_exit ? "waydown" : "decor");
  if (is_exit) draft.object.place = draft.covered;
}

}  // namespace

void choose_ends(Conversion& conversion) {
  for (Draft& draft : conversion.drafts) {
    if (draft.warp && is_goal(draft.type()) && draft.is_guessed() && conversion.job.side.goals.empty())
      stop_being_a_goal(draft);
  }
  choose_start(conversion);
  const bool has_named_goal = choose_named_goals(conversion);
  const Draft* first = nullptr;
  for (Draft& draft : conversion.drafts) {
    if (draft.subject.entity == nullptr || draft.exported) continue;
    if (draft.warp && is_goal(draft.type())) stop_being_a_goal(draft);
    const FieldDefinition* destination = destination_field(draft.type());
    if (destination != nullptr && !draft.warp && draft.type().builtin && !draft.fires_wires)
      settle_dead_end(conversion, draft, has_named_goal);
    if (has_named_goal || !is_goal(draft.type()) || draft.meaning.mapped) continue;
    if (first == nullptr) first = &draft;
    if (draft.map == first->map) continue;
    conversion.assume(
        {"several-goals",
         conversion.level.name,
         fmt::format("that any exit wins, such as '{}' or '{}'", first->object.id, draft.object.id),
         {separate_levels()}},
        draft);
  }
}

}  // namespace waydown::import
